"""A fixed number of rounds, each against a new opponent with a similar score."""

from functools import partial

from race_server.tournaments.formats.duels import SONNEBORN_BERGER, TOTAL_TIME, round_cards
from race_server.tournaments.formats.format import Card, Format, Search, Tiebreak
from race_server.tournaments.formats.matching import Candidate, pair_round
from race_server.tournaments.settings import Settings
from race_server.tournaments.state import Tournament

_BUCHHOLZ = Tiebreak(
    "buchholz",
    "Buchholz",
    "The sum of your opponents' points. A bye counts as beating someone with your own points; "
    "a round missed or forfeited adds nothing.",
)


class Swiss(Format):
    tiebreaks = (_BUCHHOLZ, SONNEBORN_BERGER, TOTAL_TIME)

    def planned_rounds(self, settings: Settings, entrants: int) -> int:
        return settings.rounds or max(1, (entrants - 1).bit_length())

    def problems(self, settings: Settings, entrants: int) -> list[str]:
        rounds = self.planned_rounds(settings, entrants)
        if rounds < entrants:
            return []
        return [
            f"{rounds} Swiss rounds need {rounds + 1} entrants, so that each has enough opponents. "
            f"With {entrants}, play at most {entrants - 1}."
        ]

    def admits_latecomers(self, tournament: Tournament, now: int) -> bool:
        return 2 * tournament.round <= self.planned_rounds(tournament.settings, tournament.starters)

    def upcoming(self, tournament: Tournament, now: int) -> int | None:
        rounds = self.planned_rounds(tournament.settings, tournament.starters)
        return tournament.round + 1 if tournament.round < rounds else None

    def draw(self, tournament: Tournament, now: int) -> Search:
        cards = round_cards(tournament, bye_points=1).values()
        candidates = [_candidate(card) for card in cards if card.entrant.active]
        return partial(pair_round, tournament.round + 1, candidates)

    def cards(self, tournament: Tournament) -> list[Card]:
        cards = round_cards(tournament, bye_points=1)
        for card in cards.values():
            for mark in card.marks:
                faced: float = 0
                if mark.outcome not in ("missed", "forfeit"):
                    faced = cards[mark.opponent].points if mark.opponent else card.points
                mark.tiebreaks[_BUCHHOLZ.key] = faced
                mark.tiebreaks[SONNEBORN_BERGER.key] = mark.points * faced
            buchholz, beaten, time_ms = (card.total(each.key) for each in self.tiebreaks)
            card.merit = (-card.points, -buchholz, -beaten, time_ms)
        return list(cards.values())


def _candidate(card: Card) -> Candidate:
    outcomes = [mark.outcome for mark in card.marks]
    return Candidate(
        id=card.entrant.id,
        half_points=round(card.points * 2),
        met=frozenset(mark.opponent for mark in card.marks if mark.opponent),
        byes=outcomes.count("bye"),
        sat_out=bool(card.entrant.departures) or "missed" in outcomes or "forfeit" in outcomes,
    )
