"""A store's contents in a form that any store can give and take: what a backup is made of."""

from collections.abc import AsyncGenerator, Iterable
from typing import Protocol

from msgspec import Struct

from race_server.store.contract import CannotOpen, Store

FORMAT = 1
"""The version of the stored layout."""

PART_SIZE = 1000
"""A long log or index travels in consecutive parts of at most this many entries or members."""


class SavedEntry(Struct, array_like=True, gc=False):
    id: str
    lane: str
    at: int
    data: bytes


class LogPart(Struct, array_like=True, tag="log"):
    log: str
    after: int
    """How many entries the earlier parts held."""
    entries: list[SavedEntry]


class SavedTimer(Struct, array_like=True, tag="timer"):
    log: str
    due: int


class SavedRecord(Struct, array_like=True, tag="record"):
    key: str
    value: bytes
    expires_at: int | None


class IndexPart(Struct, array_like=True, tag="index"):
    index: str
    after: int
    """How many members the earlier parts held."""
    members: list[tuple[str, float]]


Part = LogPart | SavedTimer | SavedRecord | IndexPart


class NotEmpty(Exception):
    """A store that already holds data was asked to load more. Nothing was written."""


class PortableStore(Store, Protocol):
    def export(self) -> AsyncGenerator[Part | int, None]:
        """Everything stored, with the logs as they stood at one moment.

        The first item is a number: about how many logs, timers, records and indexes follow.
        """
        ...

    async def load(self, parts: Iterable[Part]) -> None:
        """Fill an empty store. A load that fails never leaves a part-filled store that opens."""


def refuse_other_format(found: int, where: str) -> None:
    if found != FORMAT:
        raise CannotOpen(
            f"{where} holds data of format {found}, and this version knows only format {FORMAT}:"
            " upgrade race-server"
        )
