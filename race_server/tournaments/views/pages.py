"""The parts of a tournament that grow with its field, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import TypeVar

from race_server.tournaments.formats.bracket import Match
from race_server.tournaments.formats.bracket_shape import Feed
from race_server.tournaments.formats.catalog import format_of
from race_server.tournaments.formats.format import Card
from race_server.tournaments.formats.knockout import Knockout
from race_server.tournaments.standings import Standing
from race_server.tournaments.state import Entrant, Pairing, Round
from race_server.tournaments.views.picture import Picture, View
from race_server.tournaments.views.summary import round_heading, summary, tiebreaks
from race_server.wire.errors import Refusal

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Page:
    start: int
    count: int
    query: str = ""

    def of(self, key: str, items: Sequence[Item], show: Callable[[Item], View]) -> View:
        shown = [show(item) for item in items[self.start : self.start + self.count]]
        return {key: shown, "start": self.start, "total": len(items)}


def whole(picture: Picture, now: int) -> View:
    tournament = picture.tournament
    rounds = [
        round_heading(tournament, played)
        | {
            "races": [picture.race(race) for race in opened_races(played)],
            "byes": [tournament.entrants[entrant_id].public_id for entrant_id in played.byes],
            "walkovers": _walkovers(picture, played),
        }
        for _, played in sorted(tournament.rounds.items())
    ]
    rows = [picture.row(standing) for standing in picture.standings]
    return summary(picture, now) | {"standings": rows, "rounds": rounds}


def standings_page(picture: Picture, page: Page) -> View:
    rows = [row for row in picture.standings if picture.matches(row.card.entrant.id, page.query)]
    paged = page.of("standings", rows, picture.row_with_results)
    return paged | {"tiebreaks": tiebreaks(picture.tournament)}


def roll_page(picture: Picture, page: Page, *, unclaimed: bool) -> View:
    def show(entrant: Entrant) -> View:
        return picture.who(entrant) | {
            "seed": entrant.seed,
            "status": entrant.status,
            "arrived": entrant.arrived,
            "claimed": entrant.player is not None,
        }

    listed = [
        entrant
        for entrant in picture.tournament.entrants.values()
        if picture.matches(entrant.id, page.query) and not (unclaimed and entrant.player)
    ]
    listed.sort(key=lambda entrant: entrant.seed or float("inf"))
    return page.of("entrants", listed, show)


def entrant_view(picture: Picture, entrant_id: str) -> View:
    entrant, rank = picture.tournament.entrant(entrant_id), picture.ranks.get(entrant_id)
    standing = Standing(None, Card(entrant)) if rank is None else picture.standings[rank]
    return picture.row_with_results(standing)


def round_page(picture: Picture, number: int, page: Page) -> View:
    tournament = picture.tournament
    if number not in tournament.rounds:
        raise Refusal("not_found", "That round has not been drawn.")
    played = tournament.rounds[number]
    races = [
        race
        for race in opened_races(played)[:: -1 if format_of(tournament).continuous else 1]
        if any(picture.matches(entrant_id, page.query) for entrant_id in race.entrants)
    ]
    unraced = {"byes": _people(picture, played.byes), "walkovers": _walkovers(picture, played)}
    return round_heading(tournament, played) | page.of("races", races, picture.race) | unraced


def bracket_page(picture: Picture, page: Page) -> View:
    rules = format_of(picture.tournament)
    matches = rules.matches(picture.tournament) if isinstance(rules, Knockout) else []
    return page.of("matches", matches, lambda match: _match(picture, match))


def opened_races(played: Round) -> list[Pairing]:
    return [race for race in played.races if race.call.opened_at is not None]


def _people(picture: Picture, entrant_ids: Sequence[str]) -> list[View]:
    return [picture.who(picture.tournament.entrants[entrant_id]) for entrant_id in entrant_ids]


def _walkovers(picture: Picture, played: Round) -> list[View]:
    return [
        {
            "match": walkover.match,
            "present": _people(picture, walkover.present),
            "absent": _people(picture, walkover.absent),
        }
        for walkover in played.walkovers
    ]


def _match(picture: Picture, match: Match) -> View:
    fixture = match.fixture
    nobody = {"entrant": None, "player": None, "name": None, "seed": None}
    slots = [
        (picture.who(entrant) | {"seed": entrant.seed} if entrant else nobody)
        | {"wins": wins, "source": asdict(source) if isinstance(source, Feed) else None}
        for entrant, wins, source in zip(match.slots, match.wins, fixture.sources, strict=True)
    ]
    return {
        "match": fixture.id,
        "side": fixture.side,
        "round": fixture.round,
        "column": fixture.column,
        "title": fixture.title,
        "state": match.state,
        "slots": slots,
        "winner": match.winner.id if match.winner else None,
        "races": [race.code for race in match.races if race.call.opened_at is not None],
    }
