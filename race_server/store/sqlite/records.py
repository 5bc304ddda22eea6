"""Records in SQL. Every function runs inside a transaction."""

from collections.abc import Sequence
from sqlite3 import Connection

LIVE = "(expires_at IS NULL OR expires_at > :now)"


def get_many(db: Connection, keys: Sequence[str], now: int) -> list[bytes | None]:
    query = f"SELECT value FROM records WHERE name = :key AND {LIVE}"
    rows = (db.execute(query, {"key": key, "now": now}).fetchone() for key in keys)
    return [row[0] if row else None for row in rows]


def put(db: Connection, key: str, value: bytes | None, expires_at: int | None) -> None:
    if value is None:
        db.execute("DELETE FROM records WHERE name = ?", (key,))
    else:
        db.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", (key, value, expires_at))


def swap(
    db: Connection,
    key: str,
    expected: bytes | None,
    value: bytes | None,
    expires_at: int | None,
    now: int,
) -> bool:
    if get_many(db, [key], now) != [expected]:
        return False
    put(db, key, value, expires_at)
    return True


def sweep(db: Connection, now: int) -> None:
    db.execute(
        "DELETE FROM records"
        " WHERE name IN (SELECT name FROM records WHERE expires_at <= ? LIMIT 1000)",
        (now,),
    )
