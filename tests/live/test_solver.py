import asyncio
import os
import signal
from functools import partial

import pytest

from race_server.games.difficulty import prove
from race_server.live.solver import SolverPool
from race_server.wire.errors import Refusal


@pytest.fixture
async def pool():
    started = SolverPool(max_waiting=2, workers=1)
    yield started
    started.close()


async def test_a_refusal_comes_back_from_the_worker_whole(pool):
    with pytest.raises(Refusal, match="352") as refused:
        await pool.run(partial(prove, "pile_up", 352))
    assert refused.value.code == "unwinnable_deal"


async def test_a_dead_worker_is_replaced(pool):
    worker = await pool.run(os.getpid)
    os.kill(worker, signal.SIGKILL)
    assert await pool.run(os.getpid) not in (worker, os.getpid())


async def test_work_past_the_limit_is_refused_at_once(pool):
    *done, refused = await asyncio.gather(
        *(pool.run(os.getpid) for _ in range(3)), return_exceptions=True
    )
    assert [type(result) for result in done] == [int, int]
    assert refused.code == "rate_limited"
