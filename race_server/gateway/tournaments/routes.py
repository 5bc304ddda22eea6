"""Tournaments over HTTP."""

from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakKeyDictionary

from race_server.gateway.greeting import plain_page
from race_server.gateway.routes import Call, PageTitle, Reply, json_reply
from race_server.gateway.tournaments.office import Office
from race_server.live.tournaments.listing import PUBLIC, own_index
from race_server.tournaments.views import exports, pages
from race_server.tournaments.views.picture import Picture
from race_server.tournaments.views.summary import summary
from race_server.wire.errors import Refusal

PAGE = 50
LONGEST_PAGE = 200
WHOLE_BRACKET = 4096

_ONE = "/api/tournaments/{code}"
_TABLES = {"standings": exports.standings_table, "results": exports.results_table}


def install(office: Office) -> None:
    routes, answers = office.gateway.routes, _Answers(office)
    now = office.node.store.now

    def add(path: str, view: Callable[[Picture, Call], object]) -> None:
        routes.add(_ONE + path, answers.paged(view))

    routes.add("/api/tournaments", answers.listing)
    routes.add(_ONE, answers.kept(lambda picture: json_reply(pages.whole(picture, now()))))
    routes.add(f"{_ONE}/summary", answers.kept(lambda picture: json_reply(summary(picture, now()))))
    add("/standings", lambda picture, call: pages.standings_page(picture, _page(call)))
    add("/entrants", _roll)
    add("/entrants/{id}", lambda picture, call: pages.entrant_view(picture, call.params["id"]))
    add("/rounds/{number}", _round)
    add("/bracket", lambda picture, call: pages.bracket_page(picture, _page(call, WHOLE_BRACKET)))
    for name in _TABLES:
        for kind in ("csv", "json"):
            routes.add(f"{_ONE}/{name}.{kind}", answers.kept(partial(_download, name, kind)))
    office.gateway.pages.add("/t/{code}/*", answers.title)
    office.gateway.pages.add("/tournaments/*", plain_page)


class _Answers:
    def __init__(self, office: Office) -> None:
        self._office = office

    def paged(self, view: Callable[[Picture, Call], object]) -> Callable[[Call], Awaitable[Reply]]:
        async def answer(call: Call) -> Reply:
            return json_reply(view(await self._picture(call), call))

        return answer

    def kept(self, make: Callable[[Picture], Reply]) -> Callable[[Call], Awaitable[Reply]]:
        """For a reply that grows with the field: it is made once for each picture."""
        made: WeakKeyDictionary[Picture, Reply] = WeakKeyDictionary()

        async def answer(call: Call) -> Reply:
            picture = await self._picture(call)
            if picture not in made:
                made[picture] = make(picture)
            return made[picture]

        return answer

    async def listing(self, call: Call) -> Reply:
        index, page = PUBLIC, _page(call)
        if call.number("mine", 0, high=1):
            if call.player is None:
                raise Refusal("bad_token", "Your own tournaments need your token as the bearer.")
            index = own_index(call.player)
        listing = self._office.tournaments.listing
        return json_reply(await listing.page(index, page.start, page.count))

    async def title(self, call: Call) -> PageTitle:
        picture = await self._picture(call)
        tournament = picture.tournament
        stage = {"open": "Open for entries", "running": "Under way", "ended": "Final standings"}
        kind = tournament.settings.format.replace("_", " ").capitalize()
        return PageTitle(
            picture.text(tournament.title_id) or "",
            f"{kind} tournament on Solitaire Race. {stage[tournament.phase]}.",
        )

    async def _picture(self, call: Call) -> Picture:
        venue = await self._office.find(call.address, call.params["code"], call.player)
        return await venue.picture()


def _page(call: Call, whole: int | None = None) -> pages.Page:
    count = call.number("count", whole or PAGE, 1, whole or LONGEST_PAGE)
    return pages.Page(call.number("start", 0), count, call.query.get("q", "").strip())


def _roll(picture: Picture, call: Call) -> object:
    return pages.roll_page(
        picture, _page(call), unclaimed=bool(call.number("unclaimed", 0, high=1))
    )


def _round(picture: Picture, call: Call) -> object:
    numbers = {str(number): number for number in picture.tournament.rounds}
    return pages.round_page(picture, numbers.get(call.params["number"], 0), _page(call))


def _download(name: str, kind: str, picture: Picture) -> Reply:
    tournament, table = picture.tournament, _TABLES[name](picture)
    headers = {"Content-Disposition": f'attachment; filename="{tournament.code}-{name}.{kind}"'}
    if kind == "csv":
        return Reply(exports.as_csv(table), "text/csv; charset=utf-8", headers=headers)
    about = {"tournament": tournament.code, "name": picture.text(tournament.title_id)}
    return Reply(json_reply(about | {name: table.rows}).body, headers=headers)
