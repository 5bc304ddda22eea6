"""A race over HTTP."""

from race_server.gateway.gateway import Gateway
from race_server.gateway.racing.finding import find_race
from race_server.gateway.routes import Call, PageTitle, Reply, json_reply


def install(gateway: Gateway) -> None:
    races = gateway.node.races

    async def view(call: Call) -> Reply:
        race = await find_race(gateway, call.address, call.params["code"], call.player)
        return json_reply({"t": "race", **await races.view(race, call.player)})

    async def title(call: Call) -> PageTitle:
        race = await find_race(gateway, call.address, call.params["code"], None)
        now = gateway.node.store.now()
        names = await races.seat_names(race)
        host = race.seat_of(race.host(now))
        if race.phase(now) == "lobby" and host is not None:
            invitation = f"{names[host.id]} invites you to race {race.game.title}"
            return PageTitle(invitation, "Same deal, same start. Take a seat: no account needed.")
        return PageTitle(f"{race.game.title} race {race.code}", ", ".join(names.values())[:200])

    gateway.routes.add("/api/races/{code}", view)
    gateway.pages.add("/r/{code}/*", title)
