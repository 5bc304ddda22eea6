"""A bad network on loopback. It has its own thread, so blocking tests can use it too."""

import asyncio
import contextlib
import threading
from dataclasses import dataclass

from tests.support.servers import OnLoopback


@dataclass(eq=False)
class _Direction:
    writer: asyncio.StreamWriter
    to_client: bool
    delivering: bool = True


class Proxy(OnLoopback):
    """Relays TCP to `target`, which may be changed, adding `round_trip_ms`."""

    def __init__(self, target, round_trip_ms=0):
        self.target = target
        self.round_trip_ms = round_trip_ms
        self.connections = 0
        """How many it has relayed so far."""
        self._online = True
        self._directions = set()

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listening)])
        self._thread.daemon = True
        self._thread.start()
        listening.wait()
        return self

    def __exit__(self, *_):
        self.go_offline()
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def cut(self):
        """Reset every connection. New ones work."""
        self._on_each(lambda direction: direction.writer.transport.abort())

    def go_offline(self):
        """Reset every connection, and each new one until `go_online`."""
        self._online = False
        self.cut()

    def go_online(self):
        self._online = True

    def stall(self):
        """Today's connections carry nothing more, not even a close, yet look open."""
        self._on_each(lambda direction: setattr(direction, "delivering", False))

    def lose_replies(self):
        """Today's connections still reach the server, but nothing comes back."""
        self._on_each(lambda direction: setattr(direction, "delivering", not direction.to_client))

    def _on_each(self, change):
        async def change_all():
            for direction in self._directions:
                change(direction)

        asyncio.run_coroutine_threadsafe(change_all(), self._loop).result()

    async def _serve(self, listening):
        self._loop = asyncio.get_running_loop()
        self._stopping = asyncio.Event()
        server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        listening.set()
        await self._stopping.wait()
        server.close()
        while relays := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(relays)

    async def _relay(self, from_client, to_client):
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target.port)
            with contextlib.closing(to_server):
                if not self._online:
                    return
                self.connections += 1
                up, down = _Direction(to_server, False), _Direction(to_client, True)
                self._directions |= {up, down}
                await asyncio.gather(self._carry(from_client, up), self._carry(from_server, down))
                self._directions -= {up, down}

    async def _carry(self, reader, direction):
        in_flight = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(in_flight, direction))
        data = True
        while data:
            try:
                data = await reader.read(65536)
            except OSError:
                data = b""
            in_flight.put_nowait((self._loop.time() + self.round_trip_ms / 2000, data))
        await delivery

    async def _deliver(self, in_flight, direction):
        data = True
        while data:
            due, data = await in_flight.get()
            await asyncio.sleep(due - self._loop.time())
            if not direction.delivering or direction.writer.is_closing():
                continue
            if data:
                direction.writer.write(data)
            else:
                direction.writer.close()
