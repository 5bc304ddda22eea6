"""Sends one frame to many sockets without making a player wait for the crowd."""

import asyncio
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Protocol

PER_TURN = 100


class Recipient(Protocol):
    def send(self, frame: bytes, /) -> None: ...


class FanOut:
    """Frames reach each recipient in order, a few sockets in each turn of the loop."""

    def __init__(self) -> None:
        self._queue: deque[tuple[bytes, Iterator[Recipient]]] = deque()

    @property
    def is_behind(self) -> bool:
        return bool(self._queue)

    def send(self, frame: bytes, recipients: Iterable[Recipient]) -> None:
        self._queue.append((frame, iter(list(recipients))))
        if len(self._queue) == 1:
            self._turn()

    def _turn(self) -> None:
        room = PER_TURN
        while self._queue:
            frame, recipients = self._queue[0]
            for recipient in islice(recipients, room):
                recipient.send(frame)
                room -= 1
            if not room:
                asyncio.get_running_loop().call_soon(self._turn)
                return
            self._queue.popleft()
