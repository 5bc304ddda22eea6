"""Sorted indexes in SQL. Every function runs inside a transaction.

A B-tree cannot count or skip rows without visiting them. So each index is cut into blocks, each
known by its lowest possible (score, member) and its size. A rank is the sizes of the earlier
blocks plus a count within one block.
"""

from math import inf, isnan, nextafter
from sqlite3 import Connection

LARGEST_BLOCK = 1024

_Key = tuple[float, str]
_Page = list[tuple[str, float]]
_LOWEST: _Key = (-inf, "")
_ONE_BLOCK = "name = ? AND score = ? AND member = ?"
_FROM_KEY = (
    "SELECT member, score FROM members WHERE name = ? AND (score, member) >= (?, ?)"
    " ORDER BY score, member LIMIT ? OFFSET ?"
)


def add(db: Connection, index: str, member: str, score: float) -> None:
    if isnan(score):
        raise ValueError("a score must be a number")
    remove(db, index, member)
    db.execute("INSERT INTO members VALUES (?, ?, ?)", (index, member, score))
    start, size = _block_of(db, index, (score, member))
    size += 1
    if size > LARGEST_BLOCK:
        half = size // 2
        middle, middle_score = db.execute(_FROM_KEY, (index, *start, 1, half)).fetchone()
        _resize(db, index, (middle_score, middle), size - half)
        size = half
    _resize(db, index, start, size)


def remove(db: Connection, index: str, member: str) -> None:
    score = score_of(db, index, member)
    if score is not None:
        db.execute("DELETE FROM members WHERE name = ? AND member = ?", (index, member))
        start, size = _block_of(db, index, (score, member))
        _resize(db, index, start, size - 1)


def delete(db: Connection, index: str) -> None:
    db.execute("DELETE FROM members WHERE name = ?", (index,))
    db.execute("DELETE FROM blocks WHERE name = ?", (index,))


def score_of(db: Connection, index: str, member: str) -> float | None:
    row = db.execute(
        "SELECT score FROM members WHERE name = ? AND member = ?", (index, member)
    ).fetchone()
    return row[0] if row else None


def page(db: Connection, index: str, start: int, count: int, descending: bool) -> _Page:
    if count <= 0 or start < 0:
        return []
    order = "score DESC, member DESC" if descending else "score, member"
    blocks = db.execute(
        f"SELECT score, member, size FROM blocks WHERE name = ? ORDER BY {order}", (index,)
    )
    passed = None
    for score, member, size in blocks:
        if start < size:
            break
        start -= size
        passed = (score, member)
    else:
        return []
    blocks.close()
    if not descending:
        return db.execute(_FROM_KEY, (index, score, member, count, start)).fetchall()
    below = "AND (score, member) < (?, ?)" if passed else ""
    return db.execute(
        f"SELECT member, score FROM members WHERE name = ? {below} ORDER BY {order}"
        " LIMIT ? OFFSET ?",
        (index, *(passed or ()), count, start),
    ).fetchall()


def between(
    db: Connection, index: str, low: float, high: float, count: int, descending: bool
) -> _Page:
    order = "score DESC, member DESC" if descending else "score, member"
    return db.execute(
        "SELECT member, score FROM members WHERE name = ? AND score BETWEEN ? AND ?"
        f" ORDER BY {order} LIMIT ?",
        (index, low, high, max(count, 0)),
    ).fetchall()


def count(db: Connection, index: str, low: float, high: float) -> int:
    if low > high:
        return 0
    below_low = 0 if low == -inf else _count_below(db, index, low)
    if high != inf:
        return _count_below(db, index, nextafter(high, inf)) - below_low
    (size,) = db.execute("SELECT sum(size) FROM blocks WHERE name = ?", (index,)).fetchone()
    return (size or 0) - below_low


def _count_below(db: Connection, index: str, score: float) -> int:
    start, _ = _block_of(db, index, (score, ""))
    counted: int = db.execute(
        "SELECT (SELECT coalesce(sum(size), 0) FROM blocks"
        "   WHERE name = ?1 AND (score, member) < (?2, ?3))"
        " + (SELECT count(*) FROM members"
        "   WHERE name = ?1 AND (score, member) >= (?2, ?3) AND score < ?4)",
        (index, *start, score),
    ).fetchone()[0]
    return counted


def _block_of(db: Connection, index: str, key: _Key) -> tuple[_Key, int]:
    row = db.execute(
        "SELECT score, member, size FROM blocks WHERE name = ? AND (score, member) <= (?, ?)"
        " ORDER BY score DESC, member DESC LIMIT 1",
        (index, *key),
    ).fetchone()
    return ((row[0], row[1]), row[2]) if row else (_LOWEST, 0)


def _resize(db: Connection, index: str, start: _Key, size: int) -> None:
    if size:
        db.execute("INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?)", (index, *start, size))
    else:
        db.execute(f"DELETE FROM blocks WHERE {_ONE_BLOCK}", (index, *start))
