"""A player's strength at one game, by the Plackett-Luce model."""

from collections.abc import Sequence

from msgspec import Struct
from openskill.models import PlackettLuce

START = 1500
PROVISIONAL_RACES = 5
CHART_POINTS = 120

_MU, _SIGMA = 25.0, 25 / 3
_POINTS_PER_MU = 40
# Spelled out, so that a release of the library with other defaults cannot move anyone's rating.
_MODEL = PlackettLuce(mu=_MU, sigma=_SIGMA, beta=_SIGMA / 2, kappa=0.0001, tau=_SIGMA / 100)


class Skill(Struct, frozen=True, array_like=True):
    mu: float = _MU
    sigma: float = _SIGMA
    races: int = 0

    @property
    def points(self) -> int:
        return round(START + _POINTS_PER_MU * (self.mu - _MU))

    @property
    def is_provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class Rating(Struct, frozen=True, omit_defaults=True):
    skill: Skill = Skill()
    peak: int | None = None
    chart: tuple[tuple[int, int], ...] = ()
    """When, and how many points. The older half thins out, so that it never grows past a bound."""

    def moved_to(self, skill: Skill, at: int) -> "Rating":
        chart = (*self.chart, (at, skill.points))
        if len(chart) > CHART_POINTS:
            half = len(chart) // 2
            chart = chart[:half:2] + chart[half:]
        peak = skill.points if self.peak is None else max(self.peak, skill.points)
        return Rating(skill, peak, chart)


def after_race(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everyone's skill after a race of two or more. Equal places are a tie."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [
        Skill(after.mu, after.sigma, before.races + 1)
        for before, (after,) in zip(skills, rated, strict=True)
    ]
