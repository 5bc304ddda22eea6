import asyncio

from race_server.races.fold import advance
from tests.simulation.client import Client
from tests.simulation.clock import VirtualLoop
from tests.simulation.world import World


async def watch_a_bot_that_a_reader_advanced():
    world = World(seed=1)
    ann = Client(world, "Ann")
    connection = asyncio.create_task(ann.stay_connected())
    code = (await ann.ok("create", game="suits_up", countdown_s=0))["race"]
    await ann.ok("add_bot", race=code, level=5)
    await ann.ok("start", race=code)
    await ann.view(code, lambda view: view["seats"][1]["n"] > 0)
    for process in world.processes:
        race = await process.node.races.load(code)
        advance(race, race.ends_at)
    await asyncio.sleep(60)
    connection.cancel()
    await world.stop()
    return ann.views[code]["seats"][1]


def test_a_bots_moves_are_pushed_whoever_folded_them_first():
    """A route reads the room's own replica, and may pass a bot's action just before the room."""
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        assert runner.run(watch_a_bot_that_a_reader_advanced())["status"] == "finished"
