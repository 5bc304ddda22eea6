"""Which socket is in which tournament's hall."""

from functools import partial

from race_server.gateway.session import Session
from race_server.gateway.tournaments.hall import Guest, Hall
from race_server.live.node import Node
from race_server.live.tournaments.listing import RECENT
from race_server.live.tournaments.tournaments import Tournaments
from race_server.live.tournaments.venue import Venue
from race_server.wire.errors import Refusal

_ANY_TOURNAMENT = "tournaments"


class Halls:
    def __init__(self, node: Node, tournaments: Tournaments) -> None:
        self._node, self._tournaments = node, tournaments
        self._halls: dict[str, Hall] = {}
        self._attended: dict[str, dict[str, Hall]] = {}
        """By socket, then by code."""

    async def welcome(self, session: Session) -> None:
        for code in await self._tournaments.listing.current(session.player.id):
            await self._attend_if_entered(session, code)

    def attend(self, session: Session, venue: Venue) -> None:
        """From now on the socket is called to its player's races."""
        hall, guest = self._admit(session, venue)
        hall.call(guest)

    async def watch(self, session: Session, venue: Venue) -> None:
        subscription = _watching(venue.code)
        session.check_room_for(subscription)
        session.unsubscribe(subscription)
        hall, guest = self._admit(session, venue)
        guest.watching, guest.shown, guest.told = True, b"", b""
        session.subscribe(subscription, partial(self._stop_watching, hall, guest))
        await hall.show(guest)
        hall.call(guest)

    def leave(self, session: Session, code: str) -> None:
        session.unsubscribe(_watching(code))

    async def _attend_if_entered(self, session: Session, code: str) -> None:
        try:
            venue = await self._tournaments.find(code)
        except Refusal:
            return
        if session.player_id in venue.tournament.by_player:
            self.attend(session, venue)

    def _follow_to_final(self, session: Session, code: str) -> None:
        self._node.background.insist(partial(self._attend_if_entered, session, code))

    def _admit(self, session: Session, venue: Venue) -> tuple[Hall, Guest]:
        is_first = session.id not in self._attended
        attended = self._attended.setdefault(session.id, {})
        if len(attended) > RECENT:
            self._dismiss_from_ended(session)
        if venue.code not in self._halls:
            self._halls[venue.code] = Hall(self._node, venue, self._follow_to_final)
        hall = attended[venue.code] = self._halls[venue.code]
        guest = hall.guests.setdefault(session.id, Guest(session))
        if is_first:
            session.subscribe(_ANY_TOURNAMENT, partial(self._dismiss_from_all, session))
        return hall, guest

    def _stop_watching(self, hall: Hall, guest: Guest) -> None:
        guest.watching = False
        tournament = hall.venue.replica.state
        if tournament is None or guest.session.player_id not in tournament.by_player:
            self._dismiss(guest.session, hall.venue.code)

    def _dismiss_from_ended(self, session: Session) -> None:
        for code, hall in list(self._attended[session.id].items()):
            tournament = hall.venue.replica.state
            over = tournament is None or tournament.phase == "ended"
            if over and not hall.guests[session.id].watching:
                self._dismiss(session, code)

    def _dismiss_from_all(self, session: Session) -> None:
        for code in list(self._attended[session.id]):
            self._dismiss(session, code)
        del self._attended[session.id]

    def _dismiss(self, session: Session, code: str) -> None:
        if hall := self._attended.get(session.id, {}).pop(code, None):
            del hall.guests[session.id]
            if not hall.guests:
                self._halls.pop(code).close()


def _watching(code: str) -> str:
    return f"tournament:{code}"
