"""Guest identities and their names. Only a hash of a token is ever stored."""

import hashlib
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from random import Random

import msgspec
from msgspec import Struct, structs

from race_server.players.names import clean_name
from race_server.store.contract import Store
from race_server.wire.codes import draw_id
from race_server.wire.errors import Refusal

NAMELESS = "Former player"
"""Shown where a name has been deleted."""


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    program: bool = False


class Account(Struct, frozen=True, omit_defaults=True):
    created_at: int
    token_hashes: tuple[str, ...]
    program: bool = False


_decode_account = msgspec.msgpack.Decoder(Account).decode


def secret_hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Players:
    def __init__(self, store: Store, random: Random) -> None:
        self._store, self._random = store, random
        self.on_forget: list[Callable[[str], Awaitable[None]]] = []
        """Called before a player is deleted, to take them out of every list and record."""

    async def create(self, name: str, *, program: bool = False) -> tuple[Player, str]:
        """A new player, and the token with which they return."""
        player = Player(draw_id(self._random), clean_name(name), program)
        token = self.draw_token(player.id)
        account = Account(self._store.now(), (secret_hash(token),), program)
        await self.set_name(player.id, player.name)
        await self._store.put(f"player:{player.id}", msgspec.msgpack.encode(account))
        return player, token

    def draw_token(self, player: str) -> str:
        return f"{player}.{draw_id(self._random, 160)}"

    async def recognise(self, token: str, *, program: bool = False) -> Player:
        """The player whose token this is. One who once says that it is a program stays one."""
        player = token.partition(".")[0]
        stored, name = await self._store.get_many([f"player:{player}", f"name:{player}"])
        account = stored and _decode_account(stored)
        if not account or secret_hash(token) not in account.token_hashes:
            raise Refusal("bad_token", "This token is unknown or revoked. Say hello with a name.")
        if program and not account.program:
            await self.update(player, lambda account: structs.replace(account, program=True))
        return Player(player, name.decode() if name else NAMELESS, program or account.program)

    async def account(self, player: str) -> Account | None:
        stored = await self._store.get(f"player:{player}")
        return _decode_account(stored) if stored else None

    async def update(self, player: str, change: Callable[[Account], Account | None]) -> None:
        """Change an account, or delete it where `change` gives None."""
        key = f"player:{player}"
        while stored := await self._store.get(key):
            changed = change(_decode_account(stored))
            value = None if changed is None else msgspec.msgpack.encode(changed)
            if await self._store.swap(key, stored, value):
                return

    async def forget(self, player: str) -> None:
        """Delete a player. Their seats in old races remain, without a name."""
        for hook in self.on_forget:
            await hook(player)
        await self.set_name(player, None)
        await self.update(player, lambda _: None)

    async def names(self, ids: Iterable[str]) -> dict[str, str]:
        """The names of players, or of anything else that `set_name` has named."""
        wanted = list(ids)
        stored = await self._store.get_many([f"name:{id_}" for id_ in wanted]) if wanted else []
        return {
            id_: name.decode() if name else NAMELESS
            for id_, name in zip(wanted, stored, strict=True)
        }

    async def set_name(self, id_: str, name: str | None) -> None:
        await self._store.put(f"name:{id_}", None if name is None else name.encode())
