import asyncio
import sys
import time
from pathlib import Path

import pytest


class StoppedClock:
    def __init__(self, file):
        self.file = file
        self.now = int(time.time() * 1000)
        self.advance(0)

    def advance(self, ms):
        self.now += ms
        draft = self.file.with_suffix(".draft")
        draft.write_text(str(self.now))
        draft.replace(self.file)

    async def run_during(self, waiting):
        """Let time pass meanwhile, for work that the server does on timers."""
        waiting = asyncio.ensure_future(waiting)
        while not (await asyncio.wait([waiting], timeout=0.05))[0]:
            self.advance(50)
        return waiting.result()


@pytest.fixture
def clock(tmp_path):
    return StoppedClock(tmp_path / "clock")


@pytest.fixture
def clocked_server(clock, new_server):
    """Its time moves only when the test advances `clock`."""
    command = [sys.executable, Path(__file__).with_name("stopped_clock.py")]
    return new_server("--no-rate-limits", command=command, env={"CLOCK_FILE": str(clock.file)})
