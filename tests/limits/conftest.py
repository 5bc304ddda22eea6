"""Servers with low limits. Each test has addresses of its own, named by a trusted proxy."""

import itertools

import pytest

from tests.support.http import get
from tests.support.servers import ServerProcess

_NUMBERS = itertools.count(1)


class Address:
    def __init__(self, server, connect):
        self.server, self._connect = server, connect
        self.headers = {"X-Forwarded-For": f"2001:db8:{next(_NUMBERS):x}::1"}

    async def connect(self, name=None, **options):
        return await self._connect(self.server, name, additional_headers=self.headers, **options)

    async def get(self, path, **options):
        return await get(self.server, path, headers=self.headers, **options)


@pytest.fixture(scope="module")
def strict(request):
    """With the module's `LIMITS`. A burst comes back too slowly for a test to notice."""
    limits = dict(request.module.LIMITS)
    limits |= {name[:-5] + "per_minute": 1 for name in limits if name.endswith("_burst")}
    settings = [f"--limit={name}={number}" for name, number in limits.items()]
    with ServerProcess("--trusted-proxy", "127.0.0.1", *settings) as server:
        yield server


@pytest.fixture
def here(strict, connect):
    return Address(strict, connect)


@pytest.fixture
def elsewhere(strict, connect):
    return Address(strict, connect)
