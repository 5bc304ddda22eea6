"""A real socket. Everything that leans on the inner workings of `websockets` is here.

Frames go to the session as they are parsed and come back as plain writes: a task and a queue for
each socket would cost more than checking the move.
"""

import asyncio
import secrets
import struct
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import Event, State

from race_server.gateway.gateway import Gateway
from race_server.gateway.session import Session
from race_server.wire.errors import Refusal

CLOSE_WAIT_S = 2.0
PROBES = 3
"""Round trips measured in a row, so that one slow answer does not stand as the shortest."""

_SHORT_HEADERS = [bytes((0x82, length)) for length in range(126)]
_medium_header = struct.Struct("!BBH").pack
_long_header = struct.Struct("!BBQ").pack


class Connection(ServerConnection):
    def __init__(self, gateway: Gateway, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.address = ""
        self.round_trip_ms: int | None = None
        self.silent_sweeps = 0
        self._gateway = gateway
        self._unread_limit = gateway.limits.unread_bytes
        self._session: Session | None = None
        self._fragments: bytearray | None = None
        self._fragments_are_text = False
        self._probe: tuple[bytes, float] | None = None
        self._probes_left = 0

    def session(self) -> Session:
        # A client may send its first frame before the handler task has had a turn.
        if self._session is None:
            self._session = self._gateway.open_session(self, self.address)
        return self._session

    def deliver(self, frame: bytes) -> None:
        transport = self.transport
        if self.protocol.state is not State.OPEN or transport.is_closing():
            return
        length = len(frame)
        if length < 126:
            transport.write(_SHORT_HEADERS[length] + frame)
        elif length < 65536:
            transport.write(_medium_header(0x82, 126, length) + frame)
        else:
            transport.write(_long_header(0x82, 127, length) + frame)
        if self.paused:
            self._drop_if_stalled()

    def measure_round_trip(self, probes: int = PROBES) -> None:
        if self.protocol.state is not State.OPEN or self.transport.is_closing():
            return
        # Unguessable, so that it cannot be answered before it has arrived.
        payload = secrets.token_bytes(4)
        self._probe, self._probes_left = (payload, self.loop.time()), probes - 1
        self.protocol.send_ping(payload)
        self.send_data()

    def hang_up(self, code: int, reason: str) -> None:
        if self.protocol.state is State.OPEN and not self.transport.is_closing():
            self.protocol.send_close(code, reason)
            self.send_data()
        # A reader that has stalled would never finish the closing handshake.
        self.loop.call_later(CLOSE_WAIT_S, self.transport.abort)

    def data_received(self, data: bytes) -> None:
        self.silent_sweeps = 0
        super().data_received(data)
        if self.paused:
            self._drop_if_stalled()

    def process_event(self, event: Event) -> None:
        if not isinstance(event, Frame):
            super().process_event(event)
        elif self.response is None or self.response.status_code != 101:
            self.transport.abort()
        elif event.opcode is Opcode.BINARY and event.fin:
            (self._session or self.session()).receive(bytes(event.data))
        elif event.opcode is Opcode.PONG:
            self._hear_pong(bytes(event.data))
        elif event.opcode in (Opcode.BINARY, Opcode.TEXT, Opcode.CONT):
            self._assemble(event)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._session is not None:
            self._session.close()

    def _assemble(self, frame: Frame) -> None:
        if self._fragments is None:
            self._fragments, self._fragments_are_text = bytearray(), frame.opcode is Opcode.TEXT
        self._fragments += frame.data
        if not frame.fin:
            return
        message, self._fragments = bytes(self._fragments), None
        if self._fragments_are_text:
            refusal = Refusal("bad_message", "Send msgpack in binary frames, not text.")
            self.session().refuse(None, refusal)
        else:
            self.session().receive(message)

    def _hear_pong(self, payload: bytes) -> None:
        if self._probe is None or self._probe[0] != payload:
            return
        measured_ms = round((self.loop.time() - self._probe[1]) * 1000)
        if self.round_trip_ms is None or measured_ms < self.round_trip_ms:
            self.round_trip_ms = measured_ms
        self._probe = None
        if self._probes_left > 0:
            self.measure_round_trip(self._probes_left)

    def _drop_if_stalled(self) -> None:
        transport = self.transport
        if transport.get_write_buffer_size() > self._unread_limit and not transport.is_closing():
            self._gateway.node.tally.dropped_readers += 1
            transport.abort()


async def converse(connection: ServerConnection) -> None:
    assert isinstance(connection, Connection)
    if not connection.connection_lost_waiter.done():
        connection.session()
        connection.measure_round_trip(1)
        await asyncio.shield(connection.connection_lost_waiter)
