"""Decisions about who has a seat, and on which socket."""

from dataclasses import dataclass

from msgspec import structs

from race_server.decision import MAIN_LANE, Decision
from race_server.races import events as e
from race_server.races.state import Race, Seat
from race_server.races.terms import MAX_SEATS
from race_server.wire.errors import Refusal

RaceDecision = Decision[e.RaceEvent]

_PHASE_ONLY = (MAIN_LANE,)


@dataclass(frozen=True, slots=True)
class Caller:
    """A player on one socket."""

    player: str
    socket: str
    program: bool = False
    round_trip_ms: int | None = None


def on_seat(
    seat: Seat,
    event: e.SeatEvent,
    *,
    not_before: int | None = None,
    deadline: int | None = None,
    due: int | None = None,
) -> RaceDecision:
    """An append on the seat's own lane, so that rivals never conflict with it."""
    return Decision((event,), seat.lane, _PHASE_ONLY, not_before, deadline, due)


def held_seat(race: Race, caller: Caller) -> Seat:
    seat = race.seat_of(caller.player)
    if seat is None:
        raise Refusal("not_allowed", "You have no seat in this race.")
    if seat.socket != caller.socket:
        raise Refusal("not_allowed", "Your seat is not on this connection. Join to take it.")
    return seat


def join(
    race: Race, caller: Caller, hold: str | None, fresh_hold: str, now: int, *, grow: bool = False
) -> RaceDecision:
    """Take a seat or return to one. `grow` adds a seat to a full race, as a rematch promises."""
    seat = race.seat_of(caller.player)
    if seat is not None and hold is not None and hold != seat.hold:
        raise Refusal("not_allowed", "Your seat is in use somewhere else.", reason="replaced")
    seat_id = race.next_seat if seat is None else seat.id
    kept_hold = hold if seat is not None and hold is not None else fresh_hold
    connected = e.Connected(seat_id, caller.socket, kept_hold, caller.round_trip_ms, caller.program)
    if seat is not None:
        if seat.came or race.phase(now) not in ("lobby", "countdown"):
            return on_seat(seat, connected)
        return on_seat(seat, connected, deadline=race.starts_at, due=now)
    events: list[e.RaceEvent] = []
    grows = grow and race.options.seats == len(race.seats) < MAX_SEATS
    if refusal := why_no_seat(race, caller.player, program=caller.program, grows=grows):
        raise refusal
    if grows:
        options = structs.replace(race.options, seats=race.options.seats + 1)
        events.append(e.Configured(structs.replace(race.terms, options=options)))
    return Decision([*events, e.Seated(seat_id, caller.player), connected])


def why_no_seat(
    race: Race, player: str | None, *, program: bool = False, grows: bool = False
) -> Refusal | None:
    if player in race.banned:
        return Refusal("not_allowed", "The host removed you from this race.", reason="removed")
    if race.origin is not None:
        return Refusal("not_allowed", "The seats of this race are reserved. You can watch it.")
    if race.starts_at is not None or race.ended_at is not None:
        stage = "already started" if race.ended_at is None else "ended"
        return Refusal("wrong_phase", f"This race has {stage}. You can watch it.")
    if race.options.practice and player != race.creator:
        return Refusal("not_allowed", "This is somebody's practice game. You can watch it.")
    if race.options.rated and program:
        return Refusal("not_allowed", "A rated race is for people only.")
    if len(race.seats) >= race.options.seats and not grows:
        return Refusal("race_full", f"All {race.options.seats} seats are taken. You can watch.")
    return None


def leave(race: Race, caller: Caller, now: int) -> RaceDecision | None:
    seat = race.seat_of(caller.player)
    if seat is None or seat.socket != caller.socket:
        return None
    if race.phase(now) == "lobby" and race.origin is None:
        return Decision([e.Unseated(seat.id)], due=now)
    return disconnect(race, caller.socket, now)


def disconnect(race: Race, socket: str, now: int) -> RaceDecision | None:
    seat = next((seat for seat in race.seats.values() if seat.socket == socket), None)
    if seat is None or not seat.online:
        return None
    return on_seat(seat, e.Disconnected(seat.id), due=now if race.ended_at is None else None)


def reconnect(race: Race, caller: Caller) -> RaceDecision | None:
    """Correct a seat that was marked offline while its socket lived."""
    seat = race.seat_of(caller.player)
    if seat is None or seat.socket != caller.socket or seat.hold is None or seat.online:
        return None
    return on_seat(seat, e.Connected(seat.id, caller.socket, seat.hold))


def reseat(race: Race, seat_id: int, player: str) -> RaceDecision | None:
    if race.ended_at is not None or race.seat_of(player) is not None:
        return None
    return Decision([e.Reseated(seat_id, player)], relies_on=())
