"""A Pile Up deal with a known shortest win, and a known way to throw it away."""

import functools

from race_server.games.catalog import GAMES

GAME = GAMES["pile_up"]
DEAL = 1
PILE_UP = {"game": GAME.name, "deal": str(DEAL)}


def board_after(moves):
    return functools.reduce(GAME.play, map(tuple, moves), GAME.layout(DEAL))


@functools.cache
def shortest_win():
    return [list(move) for move in GAME.solve(GAME.layout(DEAL)).moves]


@functools.cache
def fatal_line():
    """Best moves, and then one after which the board is dead."""
    for kept in range(len(shortest_win())):
        line = shortest_win()[:kept]
        for move in GAME.moves(board := board_after(line)):
            if GAME.solve(GAME.play(board, move), shortest=False).verdict == "unwinnable":
                return [*line, list(move)]
    raise AssertionError("this deal cannot be thrown away")
