"""Known deals and answers, and boards written by rank."""

import json
from itertools import cycle
from pathlib import Path

from race_server.games.cards import RANKS, SUITS

_VECTORS = Path(__file__).parent / "vectors"
DEALS = json.loads((_VECTORS / "deals.json").read_text())
PILE_UP = json.loads((_VECTORS / "pile_up.json").read_text())


def piles(text):
    """`"AA2 - 22A"` is three piles, bottom card first, the second empty."""
    suits = {rank: cycle(SUITS) for rank in RANKS}
    return tuple(
        tuple(rank + next(suits[rank]) for rank in pile.strip("-")) for pile in text.split()
    )


def boards_along(game, board, moves):
    boards = [board]
    for move in moves:
        boards.append(game.play(boards[-1], move))
    return boards


def wins(game, board, moves):
    return game.outcome(boards_along(game, board, moves)[-1]) == "won"


def random_moves(game, board, rng, most):
    moves = []
    while len(moves) < most and game.outcome(board) == "playing":
        moves.append(rng.choice(game.moves(board)))
        board = game.play(board, moves[-1])
    return moves
