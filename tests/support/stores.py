"""Shorthand for tests that talk to a store directly."""

import secrets

from race_server.store.contract import Append, Unavailable
from tests.support.waiting import until


def new_append(log="log", lane="main", data=b"data", guards=None, **options):
    return Append(log, secrets.token_hex(6), lane, data, guards or {}, **options)


def with_new_prefix(url):
    """A store of its own on a shared Redis."""
    return f"{url}{'&' if '?' in url else '?'}prefix=t{secrets.token_hex(4)}"


async def append_when_back(store, append):
    """Repeat one append until the store takes it."""

    async def attempt():
        try:
            return await store.append(append)
        except Unavailable:
            return None

    return await until(attempt)


async def listed(names):
    return sorted([name async for name in names])


class Listener:
    """A follower that keeps what it is told."""

    def __init__(self):
        self.entries = []
        self.signals = []
        self.misses = 0

    def hear(self, entry):
        self.entries.append(entry)

    def hear_signal(self, data):
        self.signals.append(data)

    def missed(self):
        self.misses += 1
