"""Profiles and leaderboards over HTTP."""

from race_server.games.catalog import GAMES
from race_server.games.game import Game
from race_server.gateway.gateway import Gateway
from race_server.gateway.racing.finding import find_race
from race_server.gateway.routes import Call, PageTitle, Reply, json_reply
from race_server.live.profiles.views import ProfileViews
from race_server.wire.errors import Refusal

DEFAULT_PAGE = 20


def install(gateway: Gateway) -> None:
    views = ProfileViews(gateway.node)

    def paging(call: Call) -> tuple[int, int]:
        count = call.number("count", DEFAULT_PAGE, 1, gateway.limits.page_size)
        return call.number("start", 0), count

    async def profile(call: Call) -> Reply:
        return json_reply(await views.profile(call.params["player"], call.player))

    async def history(call: Call) -> Reply:
        return json_reply(await views.history(call.params["player"], call.player, *paging(call)))

    async def leaderboard(call: Call) -> Reply:
        board = {"rating": views.strongest, "time": views.fastest}.get(
            call.query.get("by", "rating")
        )
        if board is None:
            raise Refusal("bad_option", 'by must be "rating" or "time".')
        return json_reply(await board(_game(call).name, call.player, *paging(call)))

    async def rating_changes(call: Call) -> Reply:
        race = await find_race(gateway, call.address, call.params["code"], call.player)
        return json_reply(await views.rating_changes(race))

    async def profile_title(call: Call) -> PageTitle:
        _, name = await views.identify(call.params["player"])
        return PageTitle(f"{name} on Solitaire Race", "Ratings, best times and replays.")

    async def leaderboard_title(call: Call) -> PageTitle:
        return PageTitle("Leaderboards", "The strongest and the fastest players.")

    async def own_title(call: Call) -> PageTitle:
        return PageTitle("Your profile")

    gateway.routes.add("/api/players/{player}", profile)
    gateway.routes.add("/api/players/{player}/races", history)
    gateway.routes.add("/api/leaderboards/{game}", leaderboard)
    gateway.routes.add("/api/races/{code}/ratings", rating_changes)
    gateway.pages.add("/p/{player}", profile_title)
    gateway.pages.add("/leaderboards", leaderboard_title)
    for path in ("/me", "/me/settings", "/link"):
        gateway.pages.add(path, own_title)


def _game(call: Call) -> Game:
    if game := GAMES.get(call.params["game"]):
        return game
    raise Refusal("not_found", f"There is no such game. The games are {', '.join(GAMES)}.")
