"""Pile Up: sort the deck into piles of four of a rank."""

from race_server.games.pile_up import rules, solver


class PileUp:
    name = "pile_up"
    title = "Pile Up"
    default_limit_s = 600
    has_dead_ends = True

    layout = staticmethod(rules.layout)
    moves = staticmethod(rules.moves)
    play = staticmethod(rules.play)
    outcome = staticmethod(rules.outcome)
    progress = staticmethod(rules.progress)
    solve = staticmethod(solver.solve)
