"""Races under load: who sits where, what they play, and what each has been told."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from time import perf_counter
from typing import Protocol

from benchmarks.load.sockets import Socket
from race_server.games.actions import Action
from race_server.games.catalog import GAMES

GAME = GAMES["pile_up"]
DEALS = (3, 9, 11, 14, 19, 35, 36, 40, 49, 56)
"""Quick to prove, so that thousands of races open in seconds."""

News = tuple[int | None, Sequence[tuple[int, int]]]
"""What a message says: the `n` that it acknowledges, and each `(seat, n)` that it shows."""


class Dialect(Protocol):
    """How one kind of server is spoken to."""

    async def open_race(self, deal: int, players: int) -> tuple[str, list[Socket]]:
        """A running race's name, and a socket for each seat in order."""
        ...

    async def watch(self, race: str) -> Socket: ...

    def act(self, socket: Socket, race: str, seat: int, n: int, action: Action) -> None: ...

    def read(self, socket: Socket, seat: int | None, message: bytes) -> News: ...


@dataclass
class Counts:
    """Each wait is in seconds from when its move was scheduled, however late that was sent."""

    sent: int = 0
    owed: int = 0
    """The acknowledgements and sightings that the moves sent should bring."""
    acknowledged: list[float] = field(default_factory=list)
    seen_by_rivals: list[float] = field(default_factory=list)
    seen_by_watchers: list[float] = field(default_factory=list)

    @property
    def missing(self) -> int:
        waits = (self.acknowledged, self.seen_by_rivals, self.seen_by_watchers)
        return self.owed - sum(map(len, waits))


@cache
def endless_line(deal: int) -> list[Action]:
    """The shortest win but for its last move, then a restart: legal however often repeated."""
    moves = GAME.solve(GAME.layout(deal)).moves
    return [*(Action("move", move) for move in moves[:-1]), Action("restart")]


class Table:
    def __init__(self, dialect: Dialect, race: str, deal: int, players: list[Socket]) -> None:
        self.race, self.players = race, players
        self.watchers: list[Socket] = []
        self.counts = Counts()
        self._dialect, self._line = dialect, endless_line(deal)
        self._scheduled: list[list[float]] = [[] for _ in players]
        self._last_for_watchers: tuple[bytes, News] = (b"", (None, ()))
        for seat, socket in enumerate(players):
            socket.listener = partial(self._player_hears, socket, seat, [0] * len(players))

    async def add_watcher(self) -> None:
        socket = await self._dialect.watch(self.race)
        seen = [len(times) for times in self._scheduled]
        socket.listener = partial(self._watcher_hears, socket, seen)
        self.watchers.append(socket)

    def move(self, seat: int, scheduled: float) -> None:
        times = self._scheduled[seat]
        action = self._line[len(times) % len(self._line)]
        times.append(scheduled)
        self.counts.sent += 1
        self.counts.owed += len(self.players) + len(self.watchers)
        self._dialect.act(self.players[seat], self.race, seat, len(times), action)

    def close(self) -> None:
        for socket in (*self.watchers, *self.players):
            socket.close()

    def _player_hears(self, socket: Socket, own: int, seen: list[int], message: bytes) -> None:
        acknowledged, shown = self._dialect.read(socket, own, message)
        if acknowledged is not None:
            self.counts.acknowledged.append(perf_counter() - self._scheduled[own][acknowledged - 1])
        for seat, n in shown:
            if seat != own:
                self._sight(self.counts.seen_by_rivals, seen, seat, n)

    def _watcher_hears(self, socket: Socket, seen: list[int], message: bytes) -> None:
        # A crowd is sent the same bytes, so they are decoded once.
        if message != self._last_for_watchers[0]:
            self._last_for_watchers = message, self._dialect.read(socket, None, message)
        for seat, n in self._last_for_watchers[1][1]:
            self._sight(self.counts.seen_by_watchers, seen, seat, n)

    def _sight(self, waits: list[float], seen: list[int], seat: int, n: int) -> None:
        """A state that skips moves shows them all, each as late as it is by now."""
        if n > seen[seat]:
            now = perf_counter()
            for scheduled in self._scheduled[seat][seen[seat] : n]:
                waits.append(now - scheduled)
            seen[seat] = n
