import pickle

import pytest

from race_server.games.catalog import GAMES
from race_server.games.difficulty import ProvenDeal, find_deal, prove
from race_server.games.pile_up import solver
from race_server.wire.errors import Refusal


def test_a_proven_deal_carries_its_par_between_processes():
    assert pickle.loads(pickle.dumps(prove("pile_up", 1))) == ProvenDeal(1, 43, None)
    assert prove("suits_up", 352) == ProvenDeal(352, 24, None)


def test_an_unwinnable_deal_is_refused_between_processes():
    with pytest.raises(Refusal, match="deal 352 cannot be won") as refused:
        prove("pile_up", 352)
    assert pickle.loads(pickle.dumps(refused.value)).code == "unwinnable_deal"


def test_a_deal_that_cannot_be_proven_in_time_is_refused(monkeypatch):
    monkeypatch.setattr(solver, "DEFAULT_BUDGET", 10)
    with pytest.raises(Refusal, match="No win was found") as refused:
        prove("pile_up", 1)
    assert refused.value.code == "unwinnable_deal"


def test_par_is_not_guessed_when_only_a_longer_win_is_found(monkeypatch):
    game = GAMES["pile_up"]
    enough_for_any_win = game.solve(game.layout(1), shortest=False).searched
    monkeypatch.setattr(solver, "DEFAULT_BUDGET", enough_for_any_win)
    assert prove("pile_up", 1) == ProvenDeal(1, None, None)


def test_a_seed_finds_one_deal_from_the_whole_range():
    found = [find_deal("pile_up", 2**255 + seed, None) for seed in range(6)]
    assert found[0] == find_deal("pile_up", 2**255, None) == prove("pile_up", found[0].deal)
    assert len({proven.deal for proven in found}) == 6
    assert max(proven.deal for proven in found) > 2**64


def test_a_draw_that_is_not_proven_is_passed_over(monkeypatch):
    game = GAMES["pile_up"]
    first = find_deal("pile_up", 1, None)
    monkeypatch.setattr(solver, "DEFAULT_BUDGET", game.solve(game.layout(first.deal)).searched - 2)
    later = find_deal("pile_up", 1, None)
    assert later.deal != first.deal
    assert later.par == len(game.solve(game.layout(later.deal)).moves) > 0


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_deal_is_found_at_the_difficulty_asked(difficulty):
    game = GAMES["pile_up"]
    found = find_deal("pile_up", 7, difficulty)
    assert found.difficulty == game.grade(game.layout(found.deal)) == difficulty


def test_a_game_without_grades_ignores_the_difficulty():
    assert find_deal("suits_up", 7, "hard") == find_deal("suits_up", 7, None)


def test_an_unknown_difficulty_is_refused_rather_than_sought_for_ever():
    with pytest.raises(Refusal, match="easy, medium or hard"):
        find_deal("pile_up", 7, "brutal")
