"""The live list and TV."""

from race_server.gateway.gateway import Gateway
from race_server.gateway.routes import Call, PageTitle, Reply, json_reply
from race_server.live.watching.crowds import Crowds
from race_server.live.watching.live_list import LiveList
from race_server.wire.errors import Refusal

PAGE = 20

_STARTED = {None: None, "lobby": False, "running": True}


def install(gateway: Gateway, crowds: Crowds) -> None:
    live = LiveList(gateway.node, crowds)

    async def races(call: Call) -> Reply:
        phase = call.query.get("phase")
        if phase not in _STARTED:
            raise Refusal("bad_option", 'phase must be "lobby" or "running".')
        count = call.number("count", PAGE, 1, gateway.limits.page_size)
        return json_reply(await live.page(call.number("start", 0), count, _STARTED[phase]))

    async def best(_: Call) -> Reply:
        return json_reply({"best": await live.best()})

    async def list_title(_: Call) -> PageTitle:
        return PageTitle("Live races", "Watch a race, or take a seat in one.")

    async def tv_title(_: Call) -> PageTitle:
        return PageTitle("Solitaire Race TV", "The best public race, live.")

    gateway.node.races.on_milestone.append(live.note)
    gateway.routes.add("/api/live", races)
    gateway.routes.add("/api/tv", best)
    gateway.pages.add("/watch", list_title)
    gateway.pages.add("/tv", tv_title)
