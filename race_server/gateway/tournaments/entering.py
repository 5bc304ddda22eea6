"""The requests that anyone may send: watching, entering, withdrawing and opening a link."""

from functools import partial

from race_server.gateway.session import Session
from race_server.gateway.tournaments.office import Office
from race_server.live.players import secret_hash
from race_server.live.tournaments.venue import Decider, Venue
from race_server.players.names import name_key
from race_server.tournaments import entries, organising
from race_server.tournaments.decisions import TournamentDecision
from race_server.tournaments.state import Entrant, Tournament
from race_server.wire.codes import canonical_code
from race_server.wire.errors import Refusal
from race_server.wire.frames import Fields
from race_server.wire.tournaments import (
    Enter,
    LeaveTournament,
    OpenLink,
    StaffRole,
    WatchTournament,
    Withdraw,
)


def install(office: Office) -> None:
    gateway, entering = office.gateway, _Entering(office)
    gateway.on_hello.append(office.halls.welcome)
    gateway.handle(WatchTournament, entering.watch)
    gateway.handle(LeaveTournament, entering.leave)
    gateway.handle(Enter, entering.enter)
    gateway.handle(Withdraw, entering.withdraw)
    gateway.handle(OpenLink, entering.open_link)


class _Entering:
    def __init__(self, office: Office) -> None:
        self._office, self._halls = office, office.halls

    async def watch(self, session: Session, request: WatchTournament) -> None:
        await self._halls.watch(session, await self._office.venue(session, request))

    async def leave(self, session: Session, request: LeaveTournament) -> None:
        self._halls.leave(session, canonical_code(request.tournament))

    async def enter(self, session: Session, request: Enter) -> Fields:
        venue, player = await self._office.venue(session, request), session.player.id
        namesake = None if request.entrant else await _listed_namesake(venue, session)
        new_id = self._office.new_id()

        def decide(tournament: Tournament, now: int) -> TournamentDecision | None:
            claiming = tournament.entrant(request.entrant) if request.entrant else None
            listed = tournament.entrants.get(namesake or "")
            if listed and listed.player is None and player not in tournament.by_player:
                claiming = listed
            return entries.enter(
                tournament, player, claiming=claiming, new_id=new_id, lane=venue.lane, now=now
            )

        return {"entrant": await self._take_part(session, venue, decide)}

    async def withdraw(self, session: Session, request: Withdraw) -> None:
        venue = await self._office.venue(session, request)
        await venue.commit(lambda state, now: entries.withdraw(state, session.player.id, now))

    async def open_link(self, session: Session, request: OpenLink) -> Fields:
        venue, player = await self._office.venue(session, request), session.player.id
        link_hash = secret_hash(request.secret.strip())

        def decide(tournament: Tournament, now: int) -> TournamentDecision | None:
            holder = _holder(tournament, link_hash)
            if isinstance(holder, Entrant):
                return entries.follow_link(tournament, player, holder, now)
            return organising.appoint(tournament, holder, player, True, now)

        holder = _holder(venue.tournament, link_hash)
        entrant_id = await self._take_part(session, venue, decide)
        if isinstance(holder, Entrant):
            return {"role": "entrant", "entrant": entrant_id}
        return {"role": holder, "entrant": None}

    async def _take_part(self, session: Session, venue: Venue, decide: Decider) -> str | None:
        """Gives the id of the player's entrant, if they have one."""
        office, player = self._office, session.player.id
        decide(venue.tournament, office.node.store.now())  # A refusal must leave no trace.
        await office.tournaments.listing.enrol(player, venue.code)
        await venue.commit(decide)
        entrant = venue.tournament.by_player.get(player)
        if entrant is None:
            return None
        session.after_reply(partial(self._halls.attend, session, venue))
        return entrant.id


async def _listed_namesake(venue: Venue, session: Session) -> str | None:
    unclaimed = [each for each in venue.tournament.entrants.values() if each.player is None]
    wanted = {entrant.id: entrant.name_id for entrant in unclaimed}
    texts, key = await venue.texts(wanted.values()), name_key(session.player.name)
    return next((each for each, name_id in wanted.items() if name_key(texts[name_id]) == key), None)


def _holder(tournament: Tournament, link_hash: str) -> Entrant | StaffRole:
    for role, staff_hash in tournament.staff_links.items():
        if staff_hash == link_hash:
            return role
    for entrant in tournament.entrants.values():
        if entrant.link_hash == link_hash:
            return entrant
    raise Refusal("not_found", "This link is unknown, or was replaced. Ask the organiser for one.")
