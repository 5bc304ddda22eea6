"""Joins a race as a declared bot, and plays it at a human pace.

python bot.py http://127.0.0.1:8765 CODE [SECONDS_PER_MOVE]
"""

import asyncio
import sys

from race_server.client import Client, Refusal


async def play(url: str, code: str, pause_s: str = "1") -> None:
    async with Client(url, name="Example bot", bot=True) as client:
        race = await client.join(code)
        await race.ready()
        await race.started()
        try:
            for move in await race.solve() or ():
                await asyncio.sleep(float(pause_s))
                await race.move(move)
        except Refusal as refusal:  # the race can end first
            print("Stopped:", refusal)
        for seat in await race.ended():
            print(seat.place, seat.name, seat.status, seat.time_ms)


if __name__ == "__main__":
    try:
        asyncio.run(play(*sys.argv[1:]))
    except (Refusal, ConnectionError) as error:
        sys.exit(str(error))
