"""Redis's time, as well as this process can know it."""

from math import inf
from time import perf_counter


def local_ms() -> float:
    return perf_counter() * 1000


class Clock:
    """Errs on the early side, so that what has come due here has also come due in Redis."""

    def __init__(self) -> None:
        self._offset = -inf
        self._latest = 0

    def now(self) -> int:
        if (now := int(local_ms() + self._offset)) > self._latest:
            self._latest = now
        return self._latest

    def observe(self, asked_at: float, redis_ms: int) -> None:
        """Redis read its clock at some moment between `asked_at` and now.

        That bounds the offset on both sides. An offset within the bounds is kept, so a slow
        reply never makes a good estimate worse.
        """
        least, most = redis_ms - local_ms(), redis_ms + 1 - asked_at
        if not least <= self._offset <= most:
            self._offset = least
