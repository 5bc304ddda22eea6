"""Finding a race by a code that a client sent."""

from race_server.gateway.gateway import Gateway
from race_server.races.state import Race
from race_server.wire.codes import canonical_code


async def find_race(gateway: Gateway, address: str, code: str, player: str | None) -> Race:
    look_up = gateway.node.races.load(canonical_code(code))
    return await gateway.by_code(address, look_up, lambda race: race.seat_of(player) is not None)
