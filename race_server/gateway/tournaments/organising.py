"""The requests that set a tournament up and steer it."""

from dataclasses import asdict

from race_server.gateway.session import Session
from race_server.gateway.tournaments.office import Office
from race_server.live.request_keys import first_choice
from race_server.tournaments import events as ev
from race_server.tournaments import organising
from race_server.tournaments.decisions import decided
from race_server.tournaments.planning import plan
from race_server.tournaments.settings import chosen
from race_server.tournaments.texts import MAX_ANNOUNCEMENT, MAX_TITLE, clean_text
from race_server.wire import tournaments as asked
from race_server.wire.errors import Refusal
from race_server.wire.frames import Fields

_FINAL = ": final"


def install(office: Office) -> None:
    gateway, steering = office.gateway, _Steering(office)
    gateway.handle(asked.CreateTournament, steering.create)
    gateway.handle(asked.PlanTournament, steering.plan)
    gateway.handle(asked.ConfigureTournament, steering.configure)
    gateway.handle(asked.StaffLink, steering.staff_link)
    gateway.handle(asked.Appoint, steering.appoint)
    gateway.handle(asked.StartTournament, steering.start)
    gateway.handle(asked.PauseTournament, steering.pause)
    gateway.handle(asked.NextRound, steering.next_round)
    gateway.handle(asked.Announce, steering.announce)
    gateway.handle(asked.ReleaseRace, steering.release)
    gateway.handle(asked.FeatureRace, steering.feature)
    gateway.handle(asked.EndTournament, steering.end)
    gateway.handle(asked.CreateFinal, steering.create_final)


class _Steering:
    def __init__(self, office: Office) -> None:
        self._office, self._node, self._tournaments = office, office.node, office.tournaments

    async def create(self, session: Session, request: asked.CreateTournament) -> Fields:
        office, player = self._office, session.player.id
        settings, title = chosen(request.choices()), clean_text(request.name, "name", MAX_TITLE)
        office.gateway.new_tournaments.spend(session.address)
        code, link = await self._tournaments.fresh_code(), office.new_link()
        code = await first_choice(self._node.store, f"tournament:{player}", request.key, code)
        staff: dict[asked.StaffRole, tuple[str, ...]] = {"organiser": (player,), "commentator": ()}
        title_id = await office.write(title)
        created = ev.Created(code, title_id, settings, staff, {"organiser": link.hash})
        if not await self._tournaments.open(code, [created], [player]):
            # The first reply was lost, and its secret with it.
            await self._node.players.set_name(title_id, None)
            errand = await office.errand(session, asked.StaffLink(code, "organiser", id=request.id))
            await errand.commit(lambda _, now: decided(now, ev.StaffLinked("organiser", link.hash)))
        return {"tournament": code, "secret": link.secret}

    async def plan(self, session: Session, request: asked.PlanTournament) -> Fields:
        return asdict(plan(chosen(request.choices()), request.entrants))

    async def configure(self, session: Session, request: asked.ConfigureTournament) -> None:
        errand, choices = await self._office.errand(session, request), request.choices()
        organising.configure(errand.venue.tournament, choices, None, self._node.store.now())
        title_id = None if request.name is None else await self._title(request.name)
        await errand.commit(lambda state, now: organising.configure(state, choices, title_id, now))

    async def staff_link(self, session: Session, request: asked.StaffLink) -> Fields:
        errand, link = await self._office.errand(session, request), self._office.new_link()
        await errand.commit(lambda _, now: decided(now, ev.StaffLinked(request.role, link.hash)))
        return {"secret": link.secret}

    async def appoint(self, session: Session, request: asked.Appoint) -> None:
        errand = await self._office.errand(session, request)
        role, player, appointed = request.role, request.player, request.appointed
        if appointed and await self._node.players.account(player) is None:
            raise Refusal("not_found", "There is no such player. An entrant must arrive first.")
        await errand.commit(
            lambda state, now: organising.appoint(state, role, player, appointed, now)
        )
        if appointed:
            await self._tournaments.listing.enrol(player, errand.venue.code)

    async def start(self, session: Session, request: asked.StartTournament) -> None:
        errand, random = await self._office.errand(session, request), self._node.random
        ratings = await self._tournaments.director.ratings_for(errand.venue.tournament)
        await errand.commit(
            lambda state, now: organising.start(state, request.present_only, ratings, random, now)
        )

    async def pause(self, session: Session, request: asked.PauseTournament) -> None:
        errand = await self._office.errand(session, request)
        await errand.commit(lambda state, now: organising.pause(state, request.paused, now))

    async def next_round(self, session: Session, request: asked.NextRound) -> None:
        errand = await self._office.errand(session, request)
        await errand.commit(lambda _, now: decided(now, ev.RoundRequested()))

    async def announce(self, session: Session, request: asked.Announce) -> None:
        errand = await self._office.errand(session, request)
        text_id = await self._office.write(clean_text(request.text, "text", MAX_ANNOUNCEMENT))
        await errand.commit(lambda _, now: decided(now, ev.Announced(text_id)))

    async def release(self, session: Session, request: asked.ReleaseRace) -> None:
        errand = await self._office.errand(session, request)
        await errand.commit(lambda state, now: organising.release(state, request.race, now))

    async def feature(self, session: Session, request: asked.FeatureRace) -> None:
        errand = await self._office.errand(session, request)
        await errand.commit(lambda state, now: organising.feature(state, request.race, now))

    async def end(self, session: Session, request: asked.EndTournament) -> None:
        errand = await self._office.errand(session, request)
        await errand.commit(lambda _, now: decided(now, ev.Ended(early=True)))

    async def create_final(self, session: Session, request: asked.CreateFinal) -> Fields:
        errand = await self._office.errand(session, request)
        venue, code = errand.venue, await self._tournaments.fresh_code()
        if organising.seed_final(venue.tournament, request, code, "", self._node.store.now()):
            self._office.gateway.new_tournaments.spend(session.address)
            parent_id = venue.tournament.title_id
            parent_title = (await venue.texts([parent_id]))[parent_id]
            title_id = await self._title(
                request.name or parent_title[: MAX_TITLE - len(_FINAL)] + _FINAL
            )
            await errand.commit(
                lambda state, now: organising.seed_final(state, request, code, title_id, now)
            )
        return {"tournament": await self._tournaments.open_final(venue.tournament)}

    async def _title(self, name: str) -> str:
        return await self._office.write(clean_text(name, "name", MAX_TITLE))
