import pytest

from race_server.client import Refusal
from race_server.client.own_board import OwnBoard
from race_server.games.actions import Action
from race_server.games.catalog import game_named

GAME = game_named("suits_up")
LAYOUT = GAME.layout(1)
MOVES = GAME.solve(LAYOUT).moves[:3]
ACTIONS = [Action("move", move) for move in MOVES]


@pytest.fixture
def own():
    return OwnBoard(GAME, LAYOUT)


def standing(own):
    return own.latest.n, own.latest.position.line


def test_a_batch_with_an_illegal_action_changes_nothing(own):
    with pytest.raises(Refusal):
        own.make([ACTIONS[0], ACTIONS[0]])

    assert standing(own) == (0, ())


def test_a_refused_action_takes_later_ones_with_it(own):
    steps = own.make(ACTIONS)
    own.acknowledge(1, ACTIONS[0])

    own.withdraw(steps[1])

    assert standing(own) == (1, MOVES[:1])


def test_a_snapshot_keeps_the_actions_still_on_their_way(own):
    own.make(ACTIONS)

    own.reset(1, MOVES[:1])
    own.acknowledge(1, ACTIONS[0])

    assert standing(own) == (3, MOVES)


def test_a_snapshot_overrules_what_was_acknowledged(own):
    for step, action in zip(own.make(ACTIONS), ACTIONS, strict=True):
        own.acknowledge(step.n, action)

    own.reset(1, MOVES[:1])

    assert standing(own) == (1, MOVES[:1])
