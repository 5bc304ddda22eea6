import json
import subprocess

import pytest

from race_server.games.catalog import GAMES
from scripts.rule_cases import rule_cases
from tests.browser.visitor import WEB_CLIENT


@pytest.mark.parametrize("name", GAMES)
def test_the_page_judges_every_case_as_the_server_does(name):
    text = json.dumps(list(rule_cases(GAMES[name])))
    judge = ["node", "judge.mjs", name]
    answer = subprocess.check_output(judge, input=text, text=True, cwd=WEB_CLIENT)

    cases = json.loads(text)
    for case, judged in zip(cases, json.loads(answer), strict=True):
        assert judged == case["expected"], f"on {case['board']} with {case['moves']}"

    expected = [case["expected"] for case in cases]
    assert {board is None for case in expected for board in case["boards"]} == {True, False}
    outcomes = {"playing", "won", "lost"} if GAMES[name].has_dead_ends else {"playing", "won"}
    assert {case["outcome"] for case in expected} == outcomes
