"""Following logs by sharded pub/sub, and telling followers whenever messages may have been lost."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from race_server.store.contract import Follower, Unavailable
from race_server.store.followers import notify
from race_server.store.redis.keys import LogKeys
from race_server.store.redis.link import Link, Links, Refused
from race_server.store.redis.location import Location
from race_server.store.redis.nodes import Nodes
from race_server.store.redis.packing import SIGNAL, unpack_published


@dataclass(slots=True)
class _Subscription:
    keys: LogKeys
    follower: Follower
    link: Link | None = None
    subscribing: bool = True


class Subscriptions:
    def __init__(self, location: Location, nodes: Nodes) -> None:
        self._nodes = nodes
        self._links = Links(location.login, location.tls)
        self._by_channel: dict[bytes, _Subscription] = {}
        self._leaving: dict[Link, Counter[bytes]] = {}
        """For each link, the channels whose SUNSUBSCRIBE it has not answered yet."""
        self._mending: set[asyncio.Task[None]] = set()

    async def follow(self, keys: LogKeys, follower: Follower) -> None:
        self.unfollow(keys.channel)
        subscription = self._by_channel[keys.channel] = _Subscription(keys, follower)
        try:
            try:
                await self._subscribe(subscription)
            except Refused as refusal:
                if refusal.code != "MOVED":
                    raise
                await self._nodes.locate()
                await self._subscribe(subscription)
        except BaseException:
            if self._is_wanted(subscription):
                self.unfollow(keys.channel)
            raise
        subscription.subscribing = False

    def unfollow(self, channel: bytes) -> None:
        subscription = self._by_channel.pop(channel, None)
        if subscription and (link := subscription.link) and link.is_open:
            self._leaving[link][channel] += 1
            link.send("SUNSUBSCRIBE", channel)

    def mend(self) -> None:
        """Probe every link, and subscribe again wherever one was lost or a shard has moved."""
        owners = self._nodes.owners
        for subscription in self._by_channel.values():
            if subscription.subscribing:
                continue
            if link := subscription.link:
                if link.address != owners[subscription.keys.shard]:
                    link.close()
                if link.is_open:
                    continue
            subscription.subscribing = True
            task = asyncio.create_task(self._resubscribe(subscription))
            self._mending.add(task)
            task.add_done_callback(self._mending.discard)
        self._leaving = {link: left for link, left in self._leaving.items() if link.is_open}
        for link in self._leaving:
            link.send("PING")

    async def close(self) -> None:
        self._by_channel.clear()
        await self._links.close()
        await asyncio.gather(*self._mending)

    def _is_wanted(self, subscription: _Subscription) -> bool:
        return self._by_channel.get(subscription.keys.channel) is subscription

    async def _subscribe(self, subscription: _Subscription) -> None:
        subscription.link = None
        link = await self._links.to(self._nodes.owners[subscription.keys.shard])
        if link not in self._leaving:
            self._leaving[link] = Counter()
            link.intercept = partial(self._intercept, link)
        if self._is_wanted(subscription):
            subscription.link = link
            try:
                await link.call("SSUBSCRIBE", subscription.keys.channel)
            except Unavailable:
                subscription.link = None
                raise

    async def _resubscribe(self, subscription: _Subscription) -> None:
        with suppress(Unavailable):
            await self._subscribe(subscription)
            if self._is_wanted(subscription):
                notify(subscription.follower.missed)
        subscription.subscribing = False

    def _intercept(self, link: Link, arrived: Any) -> bool:
        if type(arrived) is not list:
            return False
        if arrived[0] == b"smessage":
            _, channel, message = arrived
            if subscription := self._by_channel.get(channel):
                notify(_deliver, subscription.follower, message)
            return True
        if arrived[0].endswith(b"unsubscribe"):
            leaving = self._leaving[link]
            if not leaving[arrived[1]]:
                link.close("gave a slot to another node")
                return True
            leaving[arrived[1]] -= 1
            if not leaving[arrived[1]]:
                del leaving[arrived[1]]
        return False


def _deliver(follower: Follower, message: bytes) -> None:
    if message.startswith(SIGNAL):
        follower.hear_signal(message[1:])
    else:
        follower.hear(unpack_published(message))
