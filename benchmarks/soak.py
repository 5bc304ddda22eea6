"""Whole races at a steady rate on Redis, while servers are killed: `python -m benchmarks.soak`.

Three servers share the racers. Two are killed in turn and started again; the third is never
killed, and its memory is watched. Every race is then read back from the store.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import cycle

import click
import psutil

from benchmarks.stubborn import Audit, Racer, race
from race_server.store.contract import Store
from race_server.store.opening import open_store
from tests.support.redis_servers import RedisServer
from tests.support.servers import ServerProcess

RACERS_PER_RACE = 4
MOVES_PER_RACER_S = 5


class Soak:
    def __init__(self, servers: Sequence[ServerProcess], store: Store, rate: int) -> None:
        self._spared, *self._victims = servers
        self._store = store
        tables = max(1, round(rate / MOVES_PER_RACER_S / RACERS_PER_RACE))
        count, ports = tables * RACERS_PER_RACE, [server.port for server in servers]
        self._racers = [Racer(number, ports, count / rate) for number in range(count)]
        self._over = asyncio.Event()
        self.audit = Audit()
        self.races = self.kills = 0

    @property
    def met(self) -> Counter[str]:
        return sum((racer.met for racer in self._racers), Counter())

    async def run(self, seconds: float, kill_every_s: float) -> None:
        async with asyncio.TaskGroup() as group:
            for table, at in enumerate(range(0, len(self._racers), RACERS_PER_RACE)):
                racers = self._racers[at : at + RACERS_PER_RACE]
                group.create_task(self._keep_racing(racers, laps=2 + table % 5))
            group.create_task(self._keep_killing(kill_every_s))
            await self._report(seconds, kill_every_s)
            self._over.set()

    async def _keep_racing(self, racers: Sequence[Racer], laps: int) -> None:
        while not self._over.is_set():
            played = await race(racers, lambda done: done < laps and not self._over.is_set())
            await self.audit.add(self._store, played)
            self.races += 1
            # Or everyone would end up on the server that is never killed.
            for racer in racers:
                racer.go_home()

    async def _keep_killing(self, every_s: float) -> None:
        due = time.monotonic() + every_s / 2
        for victim in cycle(self._victims):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._over.wait(), max(0.001, due - time.monotonic()))
            if self._over.is_set():
                return
            due += every_s
            await asyncio.to_thread(victim.kill)
            self.kills += 1
            await asyncio.to_thread(victim.start)

    async def _report(self, seconds: float, every_s: float) -> None:
        click.echo("seconds  moves/s  races  kills  MiB of the server never killed")
        spared, began = psutil.Process(self._spared.pid), time.monotonic()
        last_s, last_moves = 0.0, 0
        while last_s < seconds:
            await asyncio.sleep(min(every_s, seconds - last_s))
            now_s, moves = time.monotonic() - began, self.met["acknowledged"]
            rate, mib = (moves - last_moves) / (now_s - last_s), spared.memory_info().rss / 2**20
            click.echo(f"{now_s:7.0f}  {rate:7.0f}  {self.races:5}  {self.kills:5}  {mib:.1f}")
            last_s, last_moves = now_s, moves


async def _soak(
    url: str, servers: Sequence[ServerProcess], rate: int, seconds: float, kill_every_s: float
) -> Soak:
    store = await open_store(redis_url=url, beside_server=True)
    try:
        soak = Soak(servers, store, rate)
        await soak.run(seconds, kill_every_s)
    finally:
        await store.close()
    return soak


@click.command()
@click.option("--seconds", default=600, type=click.IntRange(1, 86_400), show_default=True)
@click.option("--rate", default=1000, type=click.IntRange(1, 10_000), show_default=True)
@click.option("--kill-every", default=30, type=click.IntRange(1), show_default=True)
def main(seconds: int, rate: int, kill_every: int) -> None:
    """Race while servers are killed, and check that no acknowledged move is lost or doubled."""
    with ExitStack() as stack:
        url = stack.enter_context(RedisServer("appendfsync everysec")).url
        servers = [
            stack.enter_context(ServerProcess("--no-rate-limits", redis=url)) for _ in range(3)
        ]
        soak = asyncio.run(_soak(url, servers, rate, seconds, kill_every))
    audit, met = soak.audit, soak.met
    click.echo(
        f"\n{audit.moves:,} moves acknowledged in {soak.races:,} races, through {soak.kills} kills,"
        f" {met['dropped']:,} dropped sockets and {met['unavailable']:,} replies of `unavailable`."
        f"\nLost: {audit.lost}. Doubled: {audit.doubled}."
        f" Races whose racers saw different results: {audit.disputed}."
    )
    if audit.lost or audit.doubled or audit.disputed:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
