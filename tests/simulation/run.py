"""One seed from start to finish."""

import asyncio
import logging

from tests.simulation import checks, stories
from tests.simulation.client import Client
from tests.simulation.clock import VirtualLoop
from tests.simulation.world import World

PATIENCE_S = 400
SETTLING_S = 8


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


def simulate(seed):
    """Raises if a promise is broken. Gives how often each fault struck, and what was played."""
    errors = _Errors()
    logging.getLogger().addHandler(errors)
    try:
        with asyncio.Runner(loop_factory=VirtualLoop) as runner:
            counts = runner.run(_simulate(seed))
            assert not errors.records, errors.records[0]
    finally:
        logging.getLogger().removeHandler(errors)
    return counts


async def _simulate(seed):
    world = World(seed)
    story = stories.tournament if seed % 4 == 0 else stories.friends
    clients = [Client(world, name) for name in "ABCDE"[: world.random.randint(4, 5)]]
    try:
        async with asyncio.timeout(PATIENCE_S), asyncio.TaskGroup() as group:
            connections = [group.create_task(client.stay_connected()) for client in clients]
            storm = group.create_task(world.storm(world.random.uniform(5, 25)))
            tournament = await story(world, clients)
            await storm
            await asyncio.sleep(SETTLING_S)
            await _check(world, clients, tournament)
            for connection in connections:
                connection.cancel()
    finally:
        await world.stop()
    return world.counts


async def _check(world, clients, tournament):
    races = checks.stored_races(world.truth)
    checks.no_move_is_lost_or_doubled(races, clients)
    checks.every_race_ends(races)
    views = {
        code: [await process.get(f"/api/races/{code}") for process in world.processes]
        for code in races
    }
    finals = {code: each[0] for code, each in views.items()}
    checks.everyone_ends_on_one_result(races, clients, views)
    checks.no_secret_leaves_early(races, clients, finals)
    get = world.processes[0].get
    if tournament is not None:
        whole = await get(f"/api/tournaments/{tournament}")
        rows = (await get(f"/api/tournaments/{tournament}/standings"))["standings"]
        checks.results_count_once(races, finals, whole, rows)
        world.counts["tournament"] += 1
    rated = {}
    for client in clients:
        games = (await get(f"/api/players/{client.player}"))["games"]
        rated[client.player] = sum(game.get("rated_races", 0) for game in games)
    checks.ratings_count_once(races, finals, rated)
    world.counts["rating"] += sum(rated.values())
    world.counts["race"] += sum(race.ended_at is not None for race in races.values())
    world.counts["move"] += sum(sum(client.acknowledged.values()) for client in clients)
