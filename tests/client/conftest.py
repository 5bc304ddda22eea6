import contextlib

import pytest

from race_server.client import Client


@pytest.fixture
async def new_client(_started):
    async with contextlib.AsyncExitStack() as stack:
        yield lambda server, name=None, **options: stack.enter_async_context(
            Client(server.url, name=name, **options)
        )


@pytest.fixture
def race_alone():
    async def start(client, game="suits_up", **options):
        race = await client.create(game, countdown_s=0, **options)
        await race.start()
        await race.started()
        return race

    return start
