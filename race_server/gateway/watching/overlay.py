"""Stream overlays: sockets that the server moves from race to race, and commentators' links."""

import asyncio
from contextlib import suppress

from race_server.gateway.gateway import Gateway
from race_server.gateway.racing.finding import find_race
from race_server.gateway.routes import Call, PageTitle
from race_server.gateway.session import Session
from race_server.live.watching.overlay_links import OverlayLinks, Show
from race_server.live.watching.trail import Scene, Trail, load_tournament
from race_server.store.contract import Unavailable
from race_server.wire.codes import canonical_code
from race_server.wire.errors import Refusal
from race_server.wire.frames import Fields
from race_server.wire.watching import (
    AboutShow,
    LeaveOverlay,
    OverlayLink,
    RevokeOverlayLinks,
    WatchOverlay,
)

SUBSCRIPTION = "overlay"
GAP_S = 0.1
RETRY_S = 0.5
RECHECK_S = 5.0
"""A link is read again this often, in case the signal of its revocation was lost."""


def install(gateway: Gateway) -> None:
    links = OverlayLinks(gateway.node)
    overlays = _Overlays(gateway, links)
    gateway.handle(OverlayLink, overlays.link)
    gateway.handle(RevokeOverlayLinks, overlays.revoke)
    gateway.handle(WatchOverlay, overlays.watch)
    gateway.handle(LeaveOverlay, overlays.leave)
    gateway.pages.add("/overlay/r/{race}", overlays.title)
    gateway.pages.add("/overlay/t/{tournament}", overlays.title)
    gateway.node.players.on_forget.append(links.revoke_all)


def _show_of(request: AboutShow) -> Show:
    if request.race is not None and request.tournament is None:
        return Show("race", canonical_code(request.race))
    if request.tournament is not None and request.race is None:
        return Show("tournament", canonical_code(request.tournament))
    raise Refusal("bad_message", "An overlay needs either a race or a tournament.")


class _Overlays:
    def __init__(self, gateway: Gateway, links: OverlayLinks) -> None:
        self._gateway, self._links = gateway, links

    async def link(self, session: Session, request: OverlayLink) -> Fields:
        show, player = _show_of(request), session.player.id
        if player not in await self._commentators(show, session.address):
            raise Refusal("not_allowed", "Only a commentator can make a link that shows boards.")
        return {"secret": await self._links.grant(player, show)}

    async def revoke(self, session: Session, request: RevokeOverlayLinks) -> None:
        await self._links.revoke_all(session.player.id)

    async def watch(self, session: Session, request: WatchOverlay) -> None:
        gateway = self._gateway
        session.check_room_for(SUBSCRIPTION)
        show = _show_of(request)
        if show.kind == "race":
            # The trail reads the race too, but not within the limit on history.
            await find_race(gateway, session.address, show.code, None)
        trail = Trail(gateway.node, self._links, show, request.secret)
        try:
            scene = await gateway.by_code(session.address, trail.scene())
        except BaseException:
            trail.close()
            raise
        screen = _Screen(gateway, session, trail, rechecks=request.secret is not None)
        session.subscribe(SUBSCRIPTION, screen.close)
        try:
            await screen.begin(scene)
        except Exception:
            session.unsubscribe(SUBSCRIPTION)
            raise

    async def leave(self, session: Session, request: LeaveOverlay) -> None:
        session.unsubscribe(SUBSCRIPTION)

    async def title(self, call: Call) -> PageTitle:
        await self._commentators(_show_of(AboutShow(id=0, **call.params)), call.address)
        return PageTitle("Stream overlay", "A live race on a transparent background, for OBS.")

    async def _commentators(self, show: Show, address: str) -> list[str]:
        gateway = self._gateway
        if show.kind == "race":
            return sorted((await find_race(gateway, address, show.code, None)).commentators)
        tournament = await gateway.by_code(address, load_tournament(gateway.node, show.code))
        return tournament.staff["commentator"]


class _Screen:
    """One socket's overlay."""

    def __init__(self, gateway: Gateway, session: Session, trail: Trail, *, rechecks: bool) -> None:
        self._rooms, self._background = gateway.rooms, gateway.node.background
        self._session, self._trail = session, trail
        self._patience_s = RECHECK_S if rechecks else None
        self._scene: Scene | None = None
        self._following: asyncio.Task[None] | None = None

    async def begin(self, scene: Scene) -> None:
        await self._show(scene)
        self._following = self._background.run(self._follow())

    def close(self) -> None:
        if self._following is not None:
            self._following.cancel()
        self._trail.close()
        self._leave_race()

    async def _follow(self) -> None:
        settled = self._scene is not None
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._patience_s if settled else RETRY_S):
                    await self._trail.changed.wait()
            try:
                settled = await self._show(await self._trail.scene())
            except Unavailable:
                settled = False
            except Refusal as why:
                self._session.unsubscribe(SUBSCRIPTION)
                self._session.push("overlay_ended", {"code": why.code, "message": why.message})
                return
            await asyncio.sleep(GAP_S)

    async def _show(self, scene: Scene) -> bool:
        """False if the race is not there yet: a tournament names a race before it opens it."""
        if scene == self._scene:
            return True
        if scene.race is not None:
            async with self._rooms.visit(scene.race) as room:
                await room.replica.catch_up()
                if room.replica.state is None:
                    return False
                if not self._is_playing(scene.race):
                    await self._rooms.admit(room, self._session, by_link=scene.viewer)
        if self._scene is not None and self._scene.race != scene.race:
            self._leave_race()
        self._scene = scene
        self._session.push("overlay", {"race": scene.race})
        return True

    def _leave_race(self) -> None:
        code = self._scene.race if self._scene else None
        member = self._rooms.member(self._session, code) if code else None
        if code and member is not None and member.by_link:
            self._rooms.dismiss(self._session, code)

    def _is_playing(self, code: str) -> bool:
        member = self._rooms.member(self._session, code)
        return member is not None and member.holding
