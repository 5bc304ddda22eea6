"""Exporting and loading whole stores, and the file between the two."""

import asyncio
import io

import pytest

from race_server.store import backup_file
from race_server.store.contract import CannotOpen, Unavailable
from race_server.store.portable import (
    IndexPart,
    LogPart,
    SavedEntry,
    SavedRecord,
    SavedTimer,
)
from tests.support.stores import contents, fill, listed, new_append, until_quiet, with_new_prefix
from tests.support.waiting import until

HOUR = 3_600_000
EMPTY = ({}, {}, {}, {})
PARTS = [
    LogPart("log", 0, [SavedEntry("a", "main", 5, b"\xff")]),
    SavedTimer("log", 7),
    SavedRecord("name", b"Ann", None),
    IndexPart("index", 0, [("ann", 1.5)]),
]


async def exported(store):
    return [part async for part in store.export() if not isinstance(part, int)]


async def test_every_store_gives_back_what_it_was_loaded_with(store, opened, tmp_path):
    source, copy = [await opened(data_dir=tmp_path / name) for name in ("source", "copy")]
    await fill(source)
    await store.load(await exported(source))
    logs, indexes, timers, records = await contents(source)
    assert timers.keys() == {"due ♠", "later"}
    assert 0 < records["expiring"].expires_at - source.now() < HOUR
    await until_quiet(store)
    await copy.load(await exported(store))
    assert await contents(copy) == (logs, indexes, timers, records)
    assert await store.claim_due(HOUR, 10) == ["due ♠"]


async def test_work_delivered_during_an_export_is_still_owed_in_it(store, opened, tmp_path):
    intent = await store.append(new_append("race", due=store.now() + HOUR))
    before = await store.append(new_append("ratings"))
    parts = store.export()
    await anext(parts)
    await store.append(new_append("ratings"))
    await store.append(new_append("rematch"))
    assert await store.settle_timer("race", intent.id, None)
    copy = await opened(data_dir=tmp_path / "copy")
    await copy.load([part async for part in parts])
    logs, _, timers, _ = await contents(copy)
    assert logs == {"race": [intent], "ratings": [before]}
    assert "race" in timers


async def test_an_export_under_load_never_holds_an_effect_without_its_cause(store):
    logs = [f"log{number}" for number in range(100)]

    async def go_round():
        while True:
            for log in logs:
                await store.append(new_append(log))

    writing = asyncio.create_task(go_round())
    await until(lambda: store.read(logs[-1]))
    for _ in range(3):
        parts = await exported(store)
        lengths = {part.log: len(part.entries) for part in parts if isinstance(part, LogPart)}
        in_order = [lengths[log] for log in logs]
        assert in_order == sorted(in_order, reverse=True)
        assert in_order[0] - in_order[-1] <= 1
    writing.cancel()


async def test_entries_stamped_by_a_faster_clock_survive_and_time_does_not_run_back(store):
    ahead = store.now() + HOUR
    part = LogPart("log", 0, [SavedEntry("a", "main", ahead, b"")])
    await store.load([part, SavedRecord("expired", b"x", 1)])
    assert part in await exported(store)
    assert (await store.append(new_append())).at == ahead
    assert await store.get("expired") is None


async def test_a_load_that_fails_leaves_the_store_empty(store):
    def failing():
        yield from (SavedRecord(str(number), b"", None) for number in range(200))
        raise OSError("unplugged")

    with pytest.raises(OSError, match="unplugged"):
        await store.load(failing())
    assert await contents(store) == EMPTY


async def test_a_half_restored_redis_is_not_served_and_can_be_restored_again(new_redis, opened):
    redis = new_redis()

    def dying():
        yield from (SavedRecord(str(number), b"", None) for number in range(200))
        redis.kill()
        yield from PARTS

    with pytest.raises(Unavailable):
        await (await opened(redis.url)).load(dying())
    redis.start()
    with pytest.raises(CannotOpen, match="has not finished"):
        await opened(redis.url)
    await (await opened(redis.url, restoring=True)).load(PARTS)
    assert await listed((await opened(redis.url)).scan_records()) == ["name"]


async def test_a_prefix_that_extends_another_is_not_its_data(shared_redis, opened):
    url = with_new_prefix(shared_redis.url)
    await (await opened(url + ":more")).load(PARTS)
    store = await opened(url)
    assert await contents(store) == EMPTY
    await store.load(PARTS)


def test_every_cut_or_changed_byte_of_a_backup_is_noticed_or_harmless(tmp_path):
    with backup_file.writing(tmp_path / "file") as add:
        for part in PARTS:
            add(part)
    whole = (tmp_path / "file").read_bytes()

    def read(content):
        try:
            return list(backup_file.read(io.BytesIO(content)))
        except backup_file.BadBackup:
            return None

    assert read(whole) == PARTS
    assert read(whole + whole) is None
    for place, byte in enumerate(whole):
        assert read(whole[:place]) is None
        for bit in range(8):
            changed = whole[:place] + bytes([byte ^ 1 << bit]) + whole[place + 1 :]
            assert read(changed) in (None, PARTS)
