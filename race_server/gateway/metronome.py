"""The beat on which a busy process reads its requests and ticks its rooms.

Waking up with cold caches costs more than a move does, so work is gathered into few wake-ups.
"""

import asyncio
from collections.abc import Callable

BEAT_S = 0.007
BEATS_PER_TICK = 7


class Metronome:
    """Beats are counted from the loop's clock, so all metronomes beat together."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._due: dict[int, list[Callable[[], None]]] = {}

    def beat(self) -> int:
        # A timer may fire a hair before its time.
        return int(self._loop.time() / BEAT_S + 0.01)

    def after(self, beats: int, work: Callable[[], None]) -> None:
        beat = self.beat() + beats
        if (due := self._due.get(beat)) is None:
            due = self._due[beat] = []
            self._loop.call_at(beat * BEAT_S, self._strike, beat)
        due.append(work)

    def _strike(self, beat: int) -> None:
        call_each(self._due.pop(beat))


def call_each(batch: list[Callable[[], None]]) -> None:
    """As if each were a callback of its own: one that fails costs the others nothing."""
    for work in batch:
        try:
            work()
        except Exception as error:
            report = {"message": "gathered work failed", "exception": error}
            asyncio.get_running_loop().call_exception_handler(report)
