"""Do two equally fast players get the same time on round trips of 10 ms and 200 ms?

python -m benchmarks.fair_time [--races 10] [--redis]
"""

import asyncio
import contextlib
import statistics

import click

from race_server.client import Client, Race
from tests.support.proxy import Proxy
from tests.support.redis_servers import RedisServer
from tests.support.servers import ServerProcess

NEAR_MS, FAR_MS = 10, 200
TARGET_MS = 30
MOVE_S = 0.08


async def play(race: Race) -> tuple[int, int]:
    """At a fixed pace from the moment that the cards arrive. Gives the raw and the final time."""
    await race.started()
    loop = asyncio.get_running_loop()
    saw_cards = loop.time()
    async with asyncio.TaskGroup() as sending:
        for number, move in enumerate(await race.solve() or (), 1):
            await asyncio.sleep(saw_cards + number * MOVE_S - loop.time())
            sending.create_task(race.move(move))
    await race.ended()
    (seat,) = (seat for seat in race.view["seats"] if seat["seat"] == race.view["seat"])
    return seat["raw_ms"], seat["time_ms"]


async def race_once(near_url: str, far_url: str) -> tuple[int, int]:
    """How far the distant player is behind, in raw and in final time."""
    async with Client(near_url, name="Near") as near, Client(far_url, name="Far") as far:
        nears = await near.create("suits_up", countdown_s=1)
        fars = await far.join(nears.code)
        await nears.start()
        near_times, far_times = await asyncio.gather(play(nears), play(fars))
    return far_times[0] - near_times[0], far_times[1] - near_times[1]


@click.command(help=__doc__)
@click.option("--races", type=click.IntRange(1, 1000), default=10)
@click.option("--redis", is_flag=True, help="Use a private Redis, not the embedded store.")
def main(races: int, redis: bool) -> None:
    with contextlib.ExitStack() as stack:
        redis_url = stack.enter_context(RedisServer()).url if redis else None
        server = stack.enter_context(ServerProcess("--no-rate-limits", redis=redis_url))
        near, far = (stack.enter_context(Proxy(server, ms)).url for ms in (NEAR_MS, FAR_MS))
        raw, final = zip(*(asyncio.run(race_once(near, far)) for _ in range(races)), strict=True)

    click.echo(f"The player at {FAR_MS} ms less the player at {NEAR_MS} ms, over {races} races:")
    for title, gaps in (("raw time", raw), ("final time", final)):
        spread = f"from {min(gaps):+} to {max(gaps):+}"
        click.echo(f"  {title:<10}  median {statistics.median(gaps):+.0f} ms, {spread}")
    within = sum(abs(gap) <= TARGET_MS for gap in final)
    click.echo(f"  within {TARGET_MS} ms in {within} of {races}")


if __name__ == "__main__":
    main()
