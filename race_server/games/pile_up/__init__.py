"""Pile Up: sort the deck into piles of four of a rank."""

from race_server.games.pile_up import bot, grading, notation, rules, solver


class PileUp:
    name = "pile_up"
    title = "Pile Up"
    default_limit_s = 600
    has_dead_ends = True
    bot_times_s: tuple[int, ...] = (360, 240, 160, 100, 60)
    # The lowest pars are about 36: this is five moves a second with no time to think.
    fastest_human_ms = 7_000

    layout = staticmethod(rules.layout)
    moves = staticmethod(rules.moves)
    play = staticmethod(rules.play)
    outcome = staticmethod(rules.outcome)
    progress = staticmethod(rules.progress)
    solve = staticmethod(solver.solve)
    grade = staticmethod(grading.grade)
    bot_steps = staticmethod(bot.steps)
    draw = staticmethod(notation.draw)
    describe = staticmethod(notation.describe)
