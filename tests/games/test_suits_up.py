from random import Random

import pytest

from race_server.games.catalog import GAMES
from race_server.wire.errors import Refusal
from tests.games.known import DEALS, boards_along, random_moves, wins

game = GAMES["suits_up"]
layout = game.layout(1)


def places(text):
    return (*text.split(), *[None] * (52 - len(text.split())))


def test_the_cards_lie_in_dealt_order():
    assert " ".join(layout) == DEALS["1"]


def test_a_pair_goes_in_either_order_and_nothing_else_shifts():
    assert game.play(layout, (0, 1)) == game.play(layout, (1, 0)) == (None, None, *layout[2:])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ((2, 3), "9♥ and J♣ are not of one suit"),
        ((2, 2), "two different cards"),
        ((4, 0), "already been taken"),
        ((2, 52), "no place 52"),
        ((-1, 2), "no place -1"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(Refusal, match=reason):
        game.play(game.play(layout, (0, 1)), move)


@pytest.mark.parametrize("seed", range(5))
def test_any_play_wins_in_24_moves(seed):
    moves = random_moves(game, layout, Random(seed), 99)
    assert len(moves) == 24
    assert wins(game, layout, moves)
    progress = [game.progress(layout, board) for board in boards_along(game, layout, moves)]
    assert progress == [100 * pairs // 24 for pairs in range(25)]


@pytest.mark.parametrize(
    ("cards", "outcome", "verdict"),
    [
        ("AC AD AH AS", "won", "winnable"),
        ("AC 2C 3C AD AH AS", "playing", "winnable"),
        ("AC 2C AD AH", "playing", "unwinnable"),
        ("AD AH", "lost", "unwinnable"),
    ],
)
def test_any_board_is_judged_by_the_rule(cards, outcome, verdict):
    assert game.outcome(places(cards)) == outcome
    assert game.solve(places(cards)).verdict == verdict
