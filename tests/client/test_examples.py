"""The programs in the manual, run as a reader would run them."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.sockets import open_lobby
from tests.support.waiting import PATIENCE_S

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "python-client.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\s+```text\n(.*?)```", MANUAL, re.DOTALL)


async def run_python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    options = {"capture_output": True, "text": True, "timeout": 2 * PATIENCE_S}
    return await asyncio.to_thread(subprocess.run, command, **options)


def test_every_example_shows_what_it_prints():
    assert len(EXAMPLES) == MANUAL.count("```python") > 0


@pytest.mark.parametrize(("program", "printed"), EXAMPLES, ids=range(len(EXAMPLES)))
async def test_an_example_prints_what_the_manual_says(server, program, printed):
    run = await run_python("-c", program.replace("http://127.0.0.1:8765", server.url))

    assert (run.stderr, run.stdout) == ("", printed)


async def test_the_example_bot_wins_as_a_marked_bot(server, connect):
    ann = await connect(server, "Ann")
    race = await open_lobby(ann, game="pile_up", seats=2)
    bot = asyncio.create_task(run_python(DOCS / "examples/bot.py", server.url, race, 0))
    await ann.view(race, lambda view: len(view["seats"]) == 2)
    await ann.ok("ready", race=race, ready=True)

    await ann.seat(race, ann.races[race]["seats"][1]["player"], status="finished", bot=True)
    await ann.ok("resign", race=race)

    assert (await bot).stdout.startswith("1 Example bot finished")


async def test_the_example_bot_says_in_one_line_that_there_is_no_such_race(server):
    run = await run_python(DOCS / "examples/bot.py", server.url, "ZZZZZZ")

    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
