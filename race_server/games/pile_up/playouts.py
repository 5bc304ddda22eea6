"""A model of a casual player, who never looks ahead."""

from random import Random

from race_server.games.pile_up.shapes import Shape, Shift, shifted, shifts


def by_appeal(shape: Shape, rng: Random) -> list[Shift]:
    """The moves, most tempting last: least waste, then sparing an empty pile, then by chance."""
    return sorted(shifts(shape), key=lambda shift: rng.random() - 2 * shift[0] - (not shift[2]))


def wins_within(shape: Shape, patience: int, rng: Random) -> bool:
    """Play the most tempting new move, undo when there is none, and stop after `patience` moves."""
    seen = {shape}
    line = [(shape, by_appeal(shape, rng))]
    while line and len(seen) <= patience:
        shape, untried = line[-1]
        if not any(shape):
            return True
        if not untried:
            line.pop()
        elif (following := shifted(shape, untried.pop())) not in seen:
            seen.add(following)
            line.append((following, by_appeal(following, rng)))
    return False
