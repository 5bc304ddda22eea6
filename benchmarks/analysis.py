"""How long a watcher waits for the fewest moves left: `python -m benchmarks.analysis`.

Players follow the lines of weak bots, wrong turns and undos included, so most positions need a
search. A wait runs from sending an action to the watcher's hearing its figure, or a later one.
"""

import asyncio
import contextlib
import random
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field

import click

from race_server.games.actions import Action
from race_server.games.bots import plan_run
from race_server.games.catalog import GAMES
from tests.support.servers import ServerProcess
from tests.support.sockets import Socket, start_race

GAME = next(game.name for game in GAMES.values() if game.has_dead_ends)
TARGET_MS = 500
LAST_WAIT_S = 10


@dataclass
class _Results:
    waits_ms: list[float] = field(default_factory=list)
    acks_ms: list[float] = field(default_factory=list)
    figures: Counter[str] = field(default_factory=Counter)


class _Watcher:
    def __init__(self, socket: Socket, results: _Results) -> None:
        self._socket, self._results = socket, results
        self.sent_at: dict[tuple[int, int], float] = {}
        """By seat and `n`, for the actions that have no figure yet."""

    async def listen(self) -> None:
        while True:
            for seat, n, _, left in (await self._socket.push("analysis"))["points"]:
                self._results.figures[left if isinstance(left, str) else "a number"] += 1
                self.settle([key for key in self.sent_at if key[0] == seat and key[1] <= n])

    def settle(self, actions: list[tuple[int, int]]) -> None:
        now = time.perf_counter()
        self._results.waits_ms += [1000 * (now - self.sent_at.pop(key)) for key in actions]


async def _play(
    player: Socket, race: str, run: list[Action], gap_s: float, watcher: _Watcher, results: _Results
) -> None:
    seat = player.races[race]["seat"]
    began = time.perf_counter() + random.Random(seat).uniform(0, gap_s)
    for n, action in enumerate(run, 1):
        await asyncio.sleep(began + n * gap_s - time.perf_counter())
        sent_at = watcher.sent_at[seat, n] = time.perf_counter()
        move = {"move": action.move} if action.kind == "move" else {}
        await player.ok(action.kind, race=race, n=n, **move)
        results.acks_ms.append(1000 * (time.perf_counter() - sent_at))


async def _race(
    server: ServerProcess, deal: int, players: int, rate: float, results: _Results
) -> None:
    plans = [plan_run(GAME, deal, 1 + seat % 3, seat) for seat in range(players)]
    sockets = [await Socket.open(server) for _ in range(players + 1)]
    for number, socket in enumerate(sockets):
        await socket.ok("hello", name=f"Player {number}")
    *racers, fan = sockets
    race = await start_race(*racers, game=GAME, deal=str(deal), seats=players)
    await fan.ok("watch", race=race)
    watcher = _Watcher(fan, results)
    listening = asyncio.create_task(watcher.listen())
    # All stop together, so that every figure is measured under the full load.
    length = min(map(len, plans)) - 1
    runs = [[timed.action for timed in plan[:length]] for plan in plans]
    await asyncio.gather(
        *(
            _play(racer, race, run, 1 / rate, watcher, results)
            for racer, run in zip(racers, runs, strict=True)
        )
    )
    deadline = time.perf_counter() + LAST_WAIT_S
    while watcher.sent_at and time.perf_counter() < deadline:
        await asyncio.sleep(0.05)
    results.figures["never came"] += len(watcher.sent_at)
    watcher.settle(list(watcher.sent_at))
    listening.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await listening
    for socket in sockets:
        await socket.close()


def _spread(times_ms: list[float]) -> str:
    cuts = statistics.quantiles(times_ms, n=100, method="inclusive")
    return (
        f"median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms, worst {max(times_ms):.0f} ms"
    )


@click.command()
@click.option("--deals", default=3, type=click.IntRange(1, 100), help="Race deals 1 to this.")
@click.option("--players", default=8, type=click.IntRange(1, 64))
@click.option("--rate", default=2.0, type=click.FloatRange(0.1), help="Actions a second, each.")
def main(deals: int, players: int, rate: float) -> None:
    results = _Results()
    with ServerProcess("--no-rate-limits") as server:
        for deal in range(1, deals + 1):
            asyncio.run(_race(server, deal, players, rate, results))
    print(f"{len(results.waits_ms)} actions by {players} players at {rate:g} a second")
    print(f"Action to figure: {_spread(results.waits_ms)}")
    print(f"Action to acknowledgement: {_spread(results.acks_ms)}")
    print("Figures: " + ", ".join(f"{kind} {count}" for kind, count in results.figures.items()))
    if statistics.median(results.waits_ms) > TARGET_MS:
        raise click.ClickException(f"The median is above the target of {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
