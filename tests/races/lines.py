import functools
import random

from race_server.games.catalog import GAMES


@functools.cache
def line_into_a_dead_end(deal):
    """Pile Up moves of which the last is the first fatal one, though legal moves remain.

    Also gives the progress there.
    """
    game, rng = GAMES["pile_up"], random.Random(deal)
    layout = game.layout(deal)
    while True:
        board, line = layout, []
        while game.solve(board, shortest=False).verdict == "winnable" and len(line) < 30:
            line.append(list(rng.choice(game.moves(board))))
            board = game.play(board, tuple(line[-1]))
        if len(line) < 30 and game.moves(board):
            return line, game.progress(layout, board)
