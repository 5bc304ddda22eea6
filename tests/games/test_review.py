import pickle
from random import Random

import pytest

from race_server.games.actions import Action, Position
from race_server.games.bots import plan_run
from race_server.games.catalog import GAMES
from race_server.games.pile_up import solver
from race_server.games.review import (
    ActionReview,
    analyse,
    first_dead,
    hint,
    last_winnable,
    review_run,
)
from race_server.wire.errors import Refusal
from tests.games.known import boards_along, random_moves

game = GAMES["pile_up"]
DEAL, PAR = 2, 40
layout = game.layout(DEAL)
best_moves = game.solve(layout).moves


def played(moves):
    return [Action("move", move) for move in moves]


def fewest_moves(board):
    solution = game.solve(board)
    return len(solution.moves) if solution.verdict == "winnable" else None


def doomed_line(seed):
    """Good moves, then random ones into a dead end; and how many leave the deal winnable."""
    rng, opening = Random(seed), best_moves[:seed]
    board = boards_along(game, layout, opening)[-1]
    while True:
        moves = [*opening, *random_moves(game, board, rng, 30)]
        distances = [fewest_moves(board) for board in boards_along(game, layout, moves)]
        if None in distances:
            return moves, distances.index(None) - 1


def test_a_perfect_run_counts_down_for_the_price_of_one_search():
    budget = 6 * game.solve(layout).searched
    review = pickle.loads(pickle.dumps(review_run("pile_up", DEAL, played(best_moves), budget)))
    assert review.par == PAR
    assert review.actions == [ActionReview("winnable", left) for left in reversed(range(PAR))]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_review_agrees_with_solving_every_board_afresh(seed):
    actions = [timed.action for timed in plan_run("pile_up", DEAL, 1, seed)]
    actions = [Action("move", (0, 13, 1)), Action("move", (13, 14, 1)), Action("restart"), *actions]
    reviews = review_run("pile_up", DEAL, actions).actions
    assert any(review.killed for review in reviews)
    assert any(review.lost_ground for review in reviews)
    position, before = Position.dealt(layout), PAR
    for action, review in zip(actions, reviews, strict=True):
        board, position = position.board, position.after(game, action)
        after = fewest_moves(position.board)
        judged = action.kind == "move" and before is not None
        assert review.moves_left == after
        assert review.verdict == ("unwinnable" if after is None else "winnable")
        assert review.killed == (judged and after is None)
        assert review.lost_ground == (judged and after is not None and after >= before)
        if review.killed or review.lost_ground:
            assert fewest_moves(game.play(board, review.better)) == before - 1
        else:
            assert review.better is None
        before = after


def test_a_review_out_of_budget_says_unknown_and_blames_nothing():
    review = review_run("pile_up", DEAL, played(best_moves[:5]), budget=30)
    assert review.par is None
    assert review.actions == [ActionReview("unknown")] * 5


def test_a_review_refuses_an_illegal_run():
    with pytest.raises(Refusal):
        review_run("pile_up", DEAL, played([(0, 0, 1)]))


def test_no_move_of_suits_up_loses_ground():
    actions = [timed.action for timed in plan_run("suits_up", 1, 1, seed=1)]
    expected = [ActionReview("winnable", left) for left in reversed(range(24))]
    assert review_run("suits_up", 1, actions).actions == expected


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_fatal_move_is_found_however_far_play_went_on(seed):
    moves, good = doomed_line(seed)
    boards = boards_along(game, layout, moves)
    assert first_dead("pile_up", boards) == first_dead("pile_up", boards[: good + 2]) == good + 1
    assert first_dead("pile_up", boards[good + 1 :]) == 0
    assert first_dead("pile_up", boards[: good + 1]) is None
    assert last_winnable("pile_up", DEAL, played(moves)) == good
    assert hint("pile_up", DEAL, played(moves)) is None


def test_nothing_is_dead_without_proof(monkeypatch):
    monkeypatch.setattr(solver, "DEFAULT_BUDGET", 5)
    assert first_dead("pile_up", [game.layout(352)]) is None
    assert first_dead("pile_up", []) is None


def test_the_last_winnable_board_is_counted_along_the_standing_line():
    actions = [*played(best_moves[:4]), Action("undo")]
    assert last_winnable("pile_up", DEAL, actions) == 3


def test_following_hints_wins_at_par():
    actions = []
    while move := hint("pile_up", DEAL, actions):
        actions.append(Action("move", move))
    assert len(actions) == PAR
    assert review_run("pile_up", DEAL, actions).actions[-1].moves_left == 0


def test_one_board_is_analysed_for_a_watcher():
    line = pickle.loads(pickle.dumps(analyse("pile_up", layout)))
    assert (line.verdict, line.moves_left, line.next_move) == ("winnable", PAR, best_moves[0])
