"""Who watches each race. Every process vouches for its own share, and must keep doing so."""

from collections.abc import Sequence

from msgspec import Struct

from race_server.live.watching.records import Records
from race_server.store.contract import Store

RENEW_MS = 3_000
LEASE_MS = 9_000
"""A dead process's watchers are counted for this long."""
MAX_LISTED = 100


class Share(Struct, frozen=True):
    count: int
    players: tuple[str, ...]
    until: int


Shares = dict[str, Share]


class Crowds:
    def __init__(self, store: Store, node: str) -> None:
        self._now, self._node = store.now, node
        self._records = Records[Shares](store, "crowd", Shares, {}, LEASE_MS)

    async def report(self, code: str, count: int, players: Sequence[str]) -> int:
        """Store this process's share, and give the count over all processes."""

        def revise(shares: Shares) -> Shares:
            shares = self._current(shares)
            shares.pop(self._node, None)
            if count:
                shares[self._node] = Share(count, tuple(players), self._now() + LEASE_MS)
            return shares

        return self._total(await self._records.change(code, revise))

    async def counts(self, codes: list[str]) -> list[int]:
        return [self._total(shares) for shares in await self._records.read_many(codes)]

    async def players(self, code: str) -> list[str]:
        shares = self._current(await self._records.read(code))
        listed = (player for _, share in sorted(shares.items()) for player in share.players)
        return list(dict.fromkeys(listed))[:MAX_LISTED]

    def _current(self, shares: Shares) -> Shares:
        now = self._now()
        return {node: share for node, share in shares.items() if share.until > now}

    def _total(self, shares: Shares) -> int:
        return sum(share.count for share in self._current(shares).values())
