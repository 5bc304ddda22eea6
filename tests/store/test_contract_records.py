"""What every store promises of records, indexes and scans."""

import asyncio
import random
from math import inf, nan

import pytest

from race_server.store.sqlite import indexes
from tests.support.stores import listed, new_append
from tests.support.waiting import until


async def test_records_are_written_read_and_deleted(store):
    await store.put("a", b"\x00\xff")
    await store.put("empty", b"")
    assert await store.get("a") == b"\x00\xff"
    assert await store.get_many(["empty", "none", "a", "a"]) == [b"", None, *[b"\x00\xff"] * 2]
    assert await store.get_many([]) == []
    await store.put("a", None)
    assert await store.get("a") is None


async def test_a_swap_needs_the_expected_value(store):
    assert not await store.swap("a", b"", b"x")
    assert await store.swap("a", None, b"")
    assert not await store.swap("a", None, b"x")
    assert await store.swap("a", b"", b"1")
    wins = await asyncio.gather(*(store.swap("a", b"1", b"2") for _ in range(10)))
    assert sum(wins) == 1
    assert not await store.swap("a", b"1", None)
    assert await store.swap("a", b"2", None)
    assert await store.get("a") is None


async def test_a_record_expires_unless_written_again(store):
    await store.put("kept", b"x", ttl_ms=3_600_000)
    await store.put("renewed", b"x", ttl_ms=20)
    await store.put("renewed", b"y")
    await store.put("already", b"x", ttl_ms=0)
    await store.put("put", b"x", ttl_ms=20)
    assert await store.swap("swapped", None, b"x", ttl_ms=20)

    async def expired():
        return await store.get_many(["put", "swapped"]) == [None, None]

    await until(expired)
    assert await listed(store.scan_records()) == ["kept", "renewed"]
    assert await store.swap("put", None, b"again")


async def test_names_are_plain_text_and_each_kind_has_its_own(store):
    names = ["", "a*", "a?", "a[b]", "a\\", "a%", "a_", "A", "ab", "{x}:y", "é♠🂡", "a b\n", "1"]
    for name in names:
        await store.append(new_append(name, data=name.encode()))
        await store.put(name, name.encode())
        await store.index_add(name, name, 1)
    for scan in (store.scan_logs, store.scan_records, store.scan_indexes):
        for prefix in [*names, "a", "é", "z"]:
            assert await listed(scan(prefix)) == sorted(n for n in names if n.startswith(prefix))
    for name in names:
        assert [entry.data for entry in await store.read(name)] == [await store.get(name)]
        assert await store.index_page(name, 0, 5) == [(name, 1)]


async def test_a_name_that_is_not_text_fails_alone(store):
    calls = [store.put(key, b"x") for key in ("before", "\ud800", "after")]
    before, bad, after = await asyncio.gather(*calls, return_exceptions=True)
    assert (before, type(bad), after) == (None, UnicodeEncodeError, None)
    assert await listed(store.scan_records()) == ["after", "before"]


async def test_scores_keep_every_digit(store):
    scores = [-inf, -1e-300, 0.1 + 0.2, 1_798_189_323_123.25, 2.0**53 - 1, inf]
    for score in scores:
        await store.index_add("i", str(score), score)
    assert await store.index_page("i", 0, 10) == [(str(score), score) for score in scores]
    assert [await store.index_count("i", score, score) for score in scores] == [1] * 6
    with pytest.raises(ValueError, match="must be a number"):
        await store.index_add("i", "x", nan)


async def test_an_emptied_or_deleted_index_is_gone(store):
    for index in ("emptied", "deleted", "kept"):
        await store.index_add(index, "ann", 1)
    await store.index_remove("emptied", "ann")
    await store.index_remove("kept", "nobody")
    await store.delete_index("deleted")
    assert await listed(store.scan_indexes()) == ["kept"]
    assert await store.index_count("deleted") == 0
    assert await store.index_score("deleted", "ann") is None
    assert await store.index_page("deleted", 0, 5, descending=True) == []


async def test_a_page_out_of_range_is_empty(store):
    await store.index_add("i", "ann", 1)
    for start, count in [(-1, 5), (1, 5), (2**64, 5), (0, 0), (0, -1)]:
        assert await store.index_page("i", start, count) == []


async def test_an_index_agrees_with_a_sorted_list(store, monkeypatch):
    monkeypatch.setattr(indexes, "LARGEST_BLOCK", 4)
    draw = random.Random(1)
    scores = {}
    for removals in (0.1, 0.3, 0.9, 0.1, 0.95, 0.2):
        changes = []
        for member in draw.sample([f"{c}{n}" for c in "aBé" for n in range(30)], 70):
            if draw.random() < removals:
                scores.pop(member, None)
                changes.append(store.index_remove("i", member))
            else:
                scores[member] = draw.randrange(-8, 8) / 2
                changes.append(store.index_add("i", member, scores[member]))
        await asyncio.gather(*changes)
        assert await store.index_count("i") == len(scores)
        assert await store.index_score("i", "a1") == scores.get("a1")
        for descending in (False, True) * 10:
            ranked = sorted(scores.items(), key=lambda pair: pair[::-1], reverse=descending)
            start, count = draw.randrange(len(scores) + 3), draw.randrange(12)
            low, high = draw.randrange(-10, 6) / 2, draw.randrange(-6, 10) / 2
            within = [pair for pair in ranked if low <= pair[1] <= high]
            assert await asyncio.gather(
                store.index_page("i", start, count, descending=descending),
                store.index_between("i", low, high, count, descending=descending),
                store.index_count("i", low, high),
            ) == [ranked[start : start + count], within[:count], len(within)]
