"""Open-loop load: moves are sent when the schedule says, whether or not the server keeps up.

async with seated(RaceServer(port), races=250, players=4) as tables:
    counts = await play(tables, rate=2000, seconds=10)
"""

import asyncio
import gc
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from random import Random
from time import perf_counter

from benchmarks.load.tables import DEALS, Counts, Dialect, Table

AT_ONCE = 32
SETUP_PATIENCE_S = 300
DELIVERY_PATIENCE_S = 5.0


async def for_each(
    count: int, work: Callable[[int], Awaitable[None]], at_once: int = AT_ONCE
) -> None:
    numbers = iter(range(count))

    async def take_turns() -> None:
        for number in numbers:
            await work(number)

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(take_turns())


@asynccontextmanager
async def seated(
    dialect: Dialect, races: int, players: int, watchers: int = 0
) -> AsyncIterator[list[Table]]:
    """Running races, each with `players` and `watchers` on sockets of their own."""
    tables: list[Table] = []

    async def open_table(number: int) -> None:
        deal = DEALS[number % len(DEALS)]
        race, sockets = await dialect.open_race(deal, players)
        tables.append(Table(dialect, race, deal, sockets))

    try:
        async with asyncio.timeout(SETUP_PATIENCE_S):
            await for_each(races, open_table)
            await for_each(races * watchers, lambda number: tables[number % races].add_watcher())
        yield tables
    finally:
        for table in tables:
            table.close()


async def play(
    tables: Sequence[Table],
    rate: float,
    seconds: float,
    seed: int = 0,
    patience_s: float = DELIVERY_PATIENCE_S,
) -> Counts:
    """Make `rate * seconds` moves at random times and seats, and wait for what they should bring.

    Calling it again goes on with the same games.
    """
    counts, random = Counts(), Random(seed)
    seats = [(table, seat) for table in tables for seat in range(len(table.players))]
    times = sorted(random.uniform(0, seconds) for _ in range(round(rate * seconds)))
    movers = random.choices(seats, k=len(times))
    for table in tables:
        table.counts = counts
    # A collection here would be counted as the server's delay.
    gc.disable()
    try:
        began = perf_counter()
        for at, (table, seat) in zip(times, movers, strict=True):
            while (early_s := began + at - perf_counter()) > 0:
                await asyncio.sleep(max(early_s, 0.001))  # uvloop spins on a shorter sleep.
            table.move(seat, began + at)
        give_up_at = perf_counter() + patience_s
        while counts.missing > 0 and perf_counter() < give_up_at:
            await asyncio.sleep(0.005)
    finally:
        gc.enable()
    return counts
