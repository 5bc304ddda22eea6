"""Whole servers on the Redis set-ups that the other tests of servers do not use."""

import pytest

from tests.support.sockets import start_race
from tests.support.stores import with_new_prefix


@pytest.mark.parametrize("kind", ["cluster", "sentinels"])
async def test_two_processes_host_one_race(request, kind, new_server, connect):
    url = with_new_prefix(request.getfixturevalue(f"shared_{kind}").url)
    servers = [new_server(redis=url + "&wait_replicas=1" * (kind == "sentinels")) for _ in range(2)]
    ann, bob = await connect(servers[0], "Ann"), await connect(servers[1], "Bob")
    race = await start_race(ann, bob)
    await bob.play_out(race)
    await ann.play_out(race)
    for player in (ann, bob):
        seats = (await player.view(race, phase="ended"))["seats"]
        assert {seat["name"]: seat["status"] for seat in seats} == {
            "Ann": "finished",
            "Bob": "finished",
        }
    assert "sesame" not in servers[0].output
