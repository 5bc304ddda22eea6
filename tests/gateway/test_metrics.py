import asyncio
import signal

from tests.support.http import get, get_metrics
from tests.support.sockets import start_race
from tests.support.waiting import until


async def test_metrics_count_what_happened_and_the_log_holds_no_token(new_server, connect):
    server = new_server()
    ann, bob = await connect(server, "Ann"), await connect(server, "Bob")
    race = await start_race(ann, bob)
    for move in (await ann.solution(race))[:3]:
        await ann.act(race, "move", move)
    await bob.refused("illegal_move", "move", race=race, n=1, move=[0, 0])

    metrics = await get_metrics(server)

    assert (await get(server, "/metrics")).headers["Content-Type"].startswith("text/plain")
    expected = {
        "race_workers": 1,
        "race_sockets": 2,
        "race_races": 1,
        "race_races_opened_total": 1,
        "race_moves_total": 3,
        "race_dropped_readers_total": 0,
        "race_refusals_total:illegal_move": 1,
        "race_refusals_total:not_found": 0,
        "race_commit_seconds_count": 3,
        "race_commit_seconds_bucket:+Inf": 3,
    }
    assert {name: metrics[name] for name in expected} == expected
    assert metrics["race_commit_seconds_sum"] > 0
    server.terminate()
    assert server.logged("serving")[0]["url"] == server.url
    assert server.logged("stopping")[0]["sockets"] == 2
    assert ann.token not in server.output


async def test_a_stalled_process_shows_as_loop_lag(new_server):
    server = new_server()

    async def slow_wakes():
        metrics = await get_metrics(server)
        return metrics["race_loop_lag_seconds_count"] - metrics["race_loop_lag_seconds_bucket:0.25"]

    before = await slow_wakes()
    server.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(0.6)  # The stall itself, not a wait for anything.
    server.process.send_signal(signal.SIGCONT)

    async def noticed():
        return await slow_wakes() > before

    await until(noticed)
