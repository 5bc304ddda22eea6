import pytest

from race_server.games.catalog import GAMES
from race_server.games.pile_up.rules import disorder
from race_server.wire.errors import Refusal
from tests.games.known import DEALS, PILE_UP, piles

game = GAMES["pile_up"]


def test_the_deal_goes_round_thirteen_piles():
    layout = game.layout(1)
    assert [pile[row] for row in range(4) for pile in layout[:13]] == DEALS["1"].split()
    assert layout[13:] == ((), ())


@pytest.mark.parametrize(("deal", "counts"), PILE_UP["move_sequences"].items())
def test_move_trees_have_their_known_sizes(deal, counts):
    boards = [game.layout(int(deal))]
    for count in counts:
        boards = [game.play(board, move) for board in boards for move in game.moves(board)]
        assert len(boards) == count


def test_a_group_keeps_its_order_and_may_leave_a_complete_pile():
    assert game.play(piles("AAAA -"), (0, 1, 3)) == (("AC",), ("AD", "AH", "AS"))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ((0, 9, 1), "no pile 9"),
        ((-1, 4, 1), "no pile -1"),
        ((0, 0, 1), "another pile"),
        ((4, 0, 1), "pile is empty"),
        ((0, 4, 0), "at least one card"),
        ((3, 4, 2), "fewer than 2 cards"),
        ((0, 4, 3), "one rank move together"),
        ((3, 1, 1), "3♠ cannot go on A♠"),
        ((0, 1, 2), "at most four"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(Refusal, match=reason) as refused:
        game.play(piles("22AA A2A 3332 3 -"), move)
    assert refused.value.code == "illegal_move"


@pytest.mark.parametrize(
    ("board", "outcome", "lower_bound"),
    [
        ("AAAA - 2222 -", "won", 0),
        ("AA AA 2222", "playing", 1),
        ("AAA2 222A -", "playing", 2),
        ("AA2 A22A 2", "playing", 4),
        ("3A3A 2A2A 22 33", "lost", 8),
    ],
)
def test_a_board_is_judged_at_a_glance(board, outcome, lower_bound):
    assert game.outcome(piles(board)) == outcome
    assert bool(game.moves(piles(board))) == (outcome != "lost")
    assert disorder(piles(board)) == lower_bound


def test_progress_rounds_down_and_never_falls_below_zero():
    layout = piles("A2AA 2A22 - -")
    assert game.progress(layout, game.play(layout, (0, 2, 1))) == 0
    assert game.progress(layout, piles("A2 2A AA 22")) == 0
    assert game.progress(piles("A2A2 2A2A - -"), piles("AAA2 222A - -")) == 66
