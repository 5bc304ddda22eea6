"""Pairing a Swiss round by maximum-weight matching."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from race_server.tournaments.formats.format import Draw, Group

_FIRST_REACH = 12
_SMALL_FIELD = 80

# Each cost outweighs any sum of those below it.
_SECOND_BYE = 1 << 100
_REPEAT = 1 << 80
_BYE_AFTER_SITTING_OUT = 1 << 60
_SCORE_GAP = 1 << 30
_FULL_WEIGHT = 1 << 110


class Candidate(NamedTuple):
    id: str
    half_points: int
    met: frozenset[str]
    byes: int
    sat_out: bool
    """Came late, left or missed a race: a low score that should not earn the bye's point."""


def pair_round(number: int, by_seed: Sequence[Candidate]) -> Draw:
    if len(by_seed) < 2:
        return Draw(number)
    order = _preferred_order(by_seed)
    # The complete graph is slow for a large field, so each is offered only the next few in the
    # order, and more of them only if that forces a repeat.
    reach = len(order) if len(order) <= _SMALL_FIELD else _FIRST_REACH
    while True:
        pairs = _match(order, reach)
        raced = [(order[a], order[b]) for a, b in pairs if b < len(order)]
        if reach >= len(order) or not any(b.id in a.met for a, b in raced):
            break
        reach *= 4
    byes = [order[a].id for a, b in pairs if b == len(order)]
    return Draw(number, [Group((a.id, b.id)) for a, b in raced], byes)


def _preferred_order(by_seed: Sequence[Candidate]) -> list[Candidate]:
    """By score. Within a score, the top half alternates with the bottom half that it would meet."""
    order: list[Candidate] = []
    by_score = sorted(by_seed, key=lambda candidate: -candidate.half_points)
    for _, level in groupby(by_score, key=lambda candidate: candidate.half_points):
        group = list(level)
        if len(order) % 2:
            order.append(group.pop(0))
        half = len(group) // 2
        for upper, lower in zip(group[:half], group[half:], strict=False):
            order += upper, lower
        order += group[2 * half :]
    return order


def _match(order: list[Candidate], reach: int) -> list[tuple[int, int]]:
    """Pairs of indexes. In an odd field, the index past the end stands for the bye."""
    import rustworkx  # Slow to import, and only a process that pairs needs it.

    count = len(order)
    costs = [
        (a, b, _cost(order[a], order[b]) + b - a)
        for a in range(count)
        for b in range(a + 1, min(count, a + 1 + reach))
    ]
    if count % 2:
        lowest = order[-1].half_points
        costs += [(a, count, _bye_cost(order[a], lowest) + count - a) for a in range(count)]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, _FULL_WEIGHT - cost) for a, b, cost in costs])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def _cost(a: Candidate, b: Candidate) -> int:
    return _REPEAT * (b.id in a.met) + _SCORE_GAP * (a.half_points - b.half_points) ** 2


def _bye_cost(candidate: Candidate, lowest: int) -> int:
    return (
        _SECOND_BYE * candidate.byes
        + _BYE_AFTER_SITTING_OUT * candidate.sat_out
        + _SCORE_GAP * (candidate.half_points - lowest + 1) ** 2
    )
