import asyncio
import os
import signal

import pytest

from tests.support.http import get_metrics
from tests.support.servers import ServerProcess
from tests.support.sockets import start_race
from tests.support.stores import with_new_prefix
from tests.support.waiting import until


@pytest.fixture
def server(new_server, shared_redis):
    url = with_new_prefix(shared_redis.url)
    return new_server("--no-rate-limits", redis=url, env={"RACE_WORKERS": "2"})


def workers(server):
    return [entry["worker"] for entry in server.logged("a worker is serving")]


async def metrics_show(server, **wanted):
    async def shown():
        metrics = await get_metrics(server)
        return all(metrics[f"race_{name}"] == value for name, value in wanted.items())

    await until(shown)


async def test_workers_share_the_sockets_and_one_that_dies_is_replaced(server, connect):
    crowd = await asyncio.gather(*(connect(server, f"Player {n}") for n in range(120)))
    race = await start_race(*crowd[:8])
    for player in crowd[:8]:
        await player.play_out(race)
    await metrics_show(server, workers=2, sockets=120, moves_total=8 * 24, races_opened_total=1)

    os.kill(workers(server)[0], signal.SIGKILL)

    await until(lambda: len(workers(server)) == 3)
    answers = await asyncio.gather(*(each.ok("ping") for each in crowd), return_exceptions=True)
    kept = sum(isinstance(answer, dict) for answer in answers)
    assert 25 <= kept <= 95
    await metrics_show(server, workers=2, worker_starts_total=3, sockets=kept, moves_total=8 * 24)
    newcomers = [await connect(server, f"Newcomer {n}") for n in range(20)]

    assert server.terminate() == 0
    assert {await each.closed() for each in newcomers} == {1012}
    assert len(server.logged("replacing a worker")) == 1


async def test_a_second_server_cannot_share_the_port_and_ctrl_c_stops_every_worker(
    server, shared_redis, connect
):
    second = ServerProcess("--workers", 2, redis=shared_redis.url)
    second.port = server.port
    with pytest.raises(AssertionError, match="already in use"), second:
        pass
    ann = await connect(server, "Ann")

    os.killpg(server.pid, signal.SIGINT)

    assert await ann.closed() == 1012
    assert await asyncio.to_thread(server.process.wait) == 0
    assert not server.is_listening()
    assert not server.logged("replacing a worker")


async def test_a_worker_stopped_while_redis_is_down_comes_back_with_it(
    new_redis, new_server, connect
):
    redis = new_redis()
    server = new_server("--workers", 2, redis=redis.url)
    redis.kill()
    os.kill(workers(server)[0], signal.SIGTERM)
    await until(lambda: len(server.logged("replacing a worker")) >= 2)
    assert str(redis.port) in server.logged("replacing a worker")[-1]["reason"]

    redis.start()

    await metrics_show(server, workers=2)
