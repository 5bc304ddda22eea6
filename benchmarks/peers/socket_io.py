"""python-socketio with its Redis manager, on uvicorn. It checks and stores nothing."""

import sys
from typing import Any

import socketio
import uvicorn


def application(redis_url: str) -> Any:
    # At redis-py's default of 100 connections, a burst of moves fails to publish.
    manager = socketio.AsyncRedisManager(redis_url, redis_options={"max_connections": 5000})
    server = socketio.AsyncServer(
        async_mode="asgi",
        client_manager=manager,
        transports=["websocket"],
        async_handlers=False,  # A player's moves stay in order, and cost no task each.
    )

    async def connect(sid: str, _: object, auth: dict[str, str]) -> None:
        await server.enter_room(sid, auth["race"])

    async def move(sid: str, data: dict[str, Any]) -> None:
        await server.emit("moved", data, room=data["race"], skip_sid=sid)

    server.on("connect", connect)
    server.on("move", move)
    return socketio.ASGIApp(server)


if __name__ == "__main__":
    uvicorn.run(
        application(sys.argv[2]),
        host="127.0.0.1",
        port=int(sys.argv[1]),
        loop="uvloop",
        ws_per_message_deflate=False,
        log_level="warning",
    )
