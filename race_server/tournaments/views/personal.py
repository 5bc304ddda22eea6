"""The `tournament_you` and `assigned` pushes: what a tournament means for one player."""

from race_server.tournaments.formats.arena import rested_at
from race_server.tournaments.formats.catalog import format_of
from race_server.tournaments.formats.format import Card
from race_server.tournaments.permissions import allowed_requests
from race_server.tournaments.standings import Standing
from race_server.tournaments.state import Entrant, Pairing, Tournament
from race_server.tournaments.views.picture import Picture, View


def assignment(tournament: Tournament, player: str) -> View | None:
    entrant = tournament.by_player.get(player)
    race = entrant and _called_to(tournament, entrant)
    if not race:
        return None
    return {"tournament": tournament.code, "round": race.call.round, "race": race.code}


def personal(picture: Picture, awaited: View, player: str | None, now: int) -> View:
    """`awaited` is the `next` that everyone sees."""
    tournament = picture.tournament
    view: View = {
        "tournament": tournament.code,
        "organiser": player in tournament.staff["organiser"],
        "commentator": player in tournament.staff["commentator"],
        "entrant": None,
        "next": None,
        "can": allowed_requests(tournament, player, now),
    }
    if entrant := tournament.by_player.get(player or ""):
        rank = picture.ranks.get(entrant.id)
        standing = Standing(None, Card(entrant)) if rank is None else picture.standings[rank]
        view["entrant"] = picture.row(standing) | {"arrived": entrant.arrived, "rank": rank}
        view["next"] = _next_for(tournament, standing.card, awaited | {"race": None}, now)
    return view


def _called_to(tournament: Tournament, entrant: Entrant) -> Pairing | None:
    """Their race, once it is open and its seat is theirs to join."""
    race = entrant.racing
    if race is None or race.call.opened_at is None or entrant.status != "active":
        return None
    return None if entrant.reseated_by > tournament.chores_done_through else race


def _next_for(tournament: Tournament, card: Card, awaited: View, now: int) -> View:
    entrant, rules = card.entrant, format_of(tournament)
    if race := _called_to(tournament, entrant):
        call = race.call
        at = None if call.held else call.starts_at or call.check_in_closes_at
        return {"kind": "race", "at": at, "round": call.round, "race": race.code}
    if tournament.phase == "ended":
        return awaited
    if entrant.status != "active" or card.out:
        return awaited | {"kind": "out", "at": None}
    between_rounds = not (rules.continuous or tournament.live_calls)
    if tournament.phase == "open" or between_rounds or awaited["kind"] == "organiser":
        return awaited
    if rules.continuous and rules.upcoming(tournament, now) is not None:
        return awaited | {"kind": "pairing", "at": rested_at(tournament, entrant)}
    played = any(race.call.round == awaited["round"] for race in entrant.races[-1:])
    return awaited if played or rules.continuous else awaited | {"kind": "bye"}
