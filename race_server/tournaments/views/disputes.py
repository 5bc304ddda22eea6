"""What an organiser looks at to settle a dispute."""

from itertools import zip_longest

from race_server.races.state import Race, Seat
from race_server.tournaments.rulings import Ruling
from race_server.tournaments.standings import standings
from race_server.tournaments.state import Pairing
from race_server.tournaments.views.picture import Picture, View, plain

MAX_CHANGES = 50


def race_report(picture: Picture, pairing: Pairing, race: Race, now: int) -> View:
    seats = [
        {"entrant": entrant_id, "name": picture.name(entrant_id)} | _seat_report(race, seat, now)
        for entrant_id, seat in zip(pairing.entrants, race.seats.values(), strict=True)
    ]
    return {
        "race": race.code,
        "starts_at": race.starts_at,
        "interrupted": race.interrupted,
        "seats": seats,
    }


def effect(picture: Picture, ruling: Ruling) -> View:
    before = {row.card.entrant.id: row for row in picture.standings}
    changes = [
        {
            "entrant": new.card.entrant.id,
            "name": picture.name(new.card.entrant.id),
            "place": old.place,
            "points": plain(old.card.points),
            "new_place": new.place,
            "new_points": plain(new.card.points),
        }
        for new in standings(ruling.after)
        if (old := before.get(new.card.entrant.id))
        and (old.place, old.card.points) != (new.place, new.card.points)
    ]
    changes.sort(key=lambda change: change["points"] == change["new_points"])
    return {
        "changes": changes[:MAX_CHANGES],
        "annulled": list(ruling.annulled),
        "reopens": ruling.reopens,
    }


def _seat_report(race: Race, seat: Seat, now: int) -> View:
    changes = [
        at
        for (_, was_online), (at, online) in zip(
            [(0, False), *seat.presence], seat.presence, strict=False
        )
        if online != was_online and (race.ended_at is None or at <= race.ended_at)
    ]
    absences = zip_longest(changes[1::2], changes[2::2])
    last_ms = seat.history[-1].at_ms if seat.history else None
    return {
        "status": race.status(seat, now),
        "arrived_at": seat.presence[0][0] if seat.presence else None,
        "disconnections": [{"left_at": left, "back_at": back} for left, back in absences],
        "actions": seat.n,
        "last_action_at": None if last_ms is None else (race.starts_at or 0) + last_ms,
        "raw_ms": seat.raw_ms,
        "credit_ms": None if seat.raw_ms is None else seat.credit_ms,
        "time_ms": seat.time_ms,
    }
