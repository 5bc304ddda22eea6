import copy
import pickle
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from race_server.games.actions import Action, Position, TimedAction
from race_server.games.catalog import GAMES
from race_server.games.deals import MAX_DEAL
from race_server.wire.errors import Refusal
from tests.games.known import boards_along, random_moves


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=25)
@given(deal=st.integers(1, MAX_DEAL), seed=st.integers())
def test_undo_inverts_a_move_and_restart_inverts_them_all(game, deal, seed):
    layout = game.layout(deal)
    moves = random_moves(game, layout, Random(seed), 20)
    position = Position.dealt(layout)
    for move in moves:
        before, position = position, position.after(game, Action("move", move))
        assert position != before
        undone = position.after(game, Action("undo"))
        assert (undone, undone.board, undone.depth) == (before, before.board, before.depth)
    assert (position.line, position.depth) == (tuple(moves), len(moves))
    assert position.board == boards_along(game, layout, moves)[-1]
    restarted = position.after(game, Action("restart"))
    assert (restarted.board, restarted.line, restarted.depth) == (layout, (), 0)


@pytest.mark.parametrize("kind", ["undo", "restart"])
def test_nothing_can_be_taken_back_at_the_deal(kind):
    game = GAMES["pile_up"]
    with pytest.raises(Refusal, match=f"nothing to {kind}") as refused:
        Position.dealt(game.layout(1)).after(game, Action(kind))
    assert refused.value.code == "illegal_move"


def test_a_very_long_line_can_be_compared_copied_and_pickled():
    game = GAMES["pile_up"]
    position = Position.dealt(game.layout(1)).after(game, Action("move", (0, 13, 1)))
    for move in [(13, 14, 1), (14, 13, 1)] * 2000:
        position = position.after(game, Action("move", move))
    for twin in (pickle.loads(pickle.dumps(position)), copy.deepcopy(position)):
        assert twin == position
        assert (twin.board, twin.depth) == (position.board, 4001)
        assert twin.after(game, Action("undo")).board == position.previous.board


def test_the_stored_form_of_an_action_is_fixed():
    run = [TimedAction(5, Action("move", (0, 13, 1))), TimedAction(9, Action("undo"))]
    stored = b'[[5,["move",[0,13,1]]],[9,["undo",[]]]]'
    assert msgspec.json.encode(run) == stored
    assert msgspec.json.decode(stored, type=list[TimedAction]) == run
