"""One server under one load, measured."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, inf

import uvloop

from benchmarks.contenders import START, Running
from benchmarks.load.traffic import play, seated

WARM_UP_S = 2.0
"""Thousands of moves, for the sake of Node's compiler."""
SETTLE_S = 1.0


@dataclass(frozen=True)
class Load:
    races: int
    players: int
    rate: int
    """Moves a second, over all races."""
    watchers: int = 0

    @property
    def sockets(self) -> int:
        return self.races * (self.players + self.watchers)

    def __str__(self) -> str:
        races = f"{self.races:,} races" if self.races > 1 else "1 race"
        watchers = f", {self.watchers:,} watchers" if self.watchers else ""
        return f"{races} of {self.players}{watchers}, {self.rate:,} moves/s"


@dataclass(frozen=True)
class Trial:
    """CPU and commands are per move. Waits are 99th percentiles."""

    server_us: float
    redis_us: float
    redis_commands: float
    acknowledged_ms: float
    rivals_ms: float
    watchers_ms: float
    socket_kib: float
    """All that the server grew by, the races included, for each socket."""
    owed: int
    missing: int


def run_trial(contender: str, load: Load, seconds: float, seed: int) -> Trial:
    with START[contender]() as running:
        return uvloop.run(measure(running, load, seconds, seed))


async def measure(running: Running, load: Load, seconds: float, seed: int) -> Trial:
    await asyncio.sleep(SETTLE_S)
    empty_bytes = running.resident_bytes()
    async with seated(running.dialect, load.races, load.players, load.watchers) as tables:
        await play(tables, load.rate, WARM_UP_S, ~seed)
        before = running.usage()
        counts = await play(tables, load.rate, seconds, seed)
        used = running.usage().since(before)
        grown_bytes = running.resident_bytes() - empty_bytes
    return Trial(
        server_us=1e6 * used.server_s / counts.sent,
        redis_us=1e6 * used.redis_s / counts.sent,
        redis_commands=used.redis_commands / counts.sent,
        acknowledged_ms=p99_ms(counts.acknowledged, counts.sent),
        rivals_ms=p99_ms(counts.seen_by_rivals, counts.sent * (load.players - 1)),
        watchers_ms=p99_ms(counts.seen_by_watchers, counts.sent * load.watchers),
        socket_kib=grown_bytes / 1024 / load.sockets,
        owed=counts.owed,
        missing=counts.missing,
    )


def p99_ms(waits_s: Sequence[float], owed: int) -> float:
    """What never came counts as slower than all that did."""
    if not owed:
        return 0
    rank = ceil(0.99 * owed)
    return 1000 * sorted(waits_s)[rank - 1] if rank <= len(waits_s) else inf
