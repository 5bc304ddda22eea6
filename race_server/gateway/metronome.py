"""One timer for the ticks of all rooms.

A process that wakes for each room's tick spends more on waking, with cold caches, than on the tick.
"""

import asyncio
from collections import deque
from collections.abc import Callable

TICK_S = 0.05
BEAT_S = 0.006


class Metronome:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._beats: deque[list[Callable[[], None]]] = deque()
        self._joinable_until = 0.0

    def after_a_tick(self, work: Callable[[], None]) -> None:
        """Call `work` after `TICK_S`, or up to a beat sooner, along with whatever else is due."""
        now = self._loop.time()
        if not self._beats or now >= self._joinable_until:
            self._joinable_until = now + BEAT_S
            self._beats.append([])
            self._loop.call_later(TICK_S, self._beat)
        self._beats[-1].append(work)

    def _beat(self) -> None:
        for work in self._beats.popleft():
            try:
                work()
            except Exception as error:
                self._loop.call_exception_handler({"message": "a tick failed", "exception": error})
