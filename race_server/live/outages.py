"""When this process last found the store unavailable."""

import logging
from collections import deque
from collections.abc import Callable

log = logging.getLogger(__name__)


class Outages:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._spans: deque[tuple[int, int]] = deque(maxlen=64)
        self._since: int | None = None
        self.on_recovery: list[Callable[[], None]] = []

    @property
    def ongoing(self) -> bool:
        return self._since is not None

    def note_failure(self) -> None:
        if self._since is None:
            self._since = self._now()
            log.warning("the store is unavailable")

    def note_success(self) -> None:
        if self._since is None:
            return
        self._spans.append((self._since, self._now()))
        self._since = None
        log.warning("the store is available again")
        for recovered in self.on_recovery:
            recovered()

    def any_between(self, start: int, end: int) -> bool:
        ongoing = [] if self._since is None else [(self._since, self._now())]
        return any(since <= end and until >= start for since, until in [*self._spans, *ongoing])
