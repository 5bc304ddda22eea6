"""Replays of finished races, and their reviews."""

from functools import partial

import msgspec

from race_server.gateway.gateway import Gateway
from race_server.gateway.racing.finding import actions_in, find_race
from race_server.gateway.routes import Call, Reply
from race_server.live.reviews import Reviews
from race_server.races.replay import replay_of, require_replay
from race_server.races.sight import Viewer
from race_server.races.state import Race, Seat
from race_server.wire.errors import Refusal


def install(gateway: Gateway) -> None:
    node, limits = gateway.node, gateway.limits
    reviews = Reviews(node, limits.review_queue)
    searches = gateway.allowance(
        "reviews from this address", limits.reviews_burst, limits.reviews_per_minute
    )

    async def find(call: Call) -> tuple[Race, Viewer]:
        race = await find_race(gateway, call.address, call.params["code"], call.player)
        return race, await node.races.viewer(race, call.player)

    async def replay(call: Call) -> Reply:
        race, viewer = await find(call)
        if gateway.history.is_spent(call.address):
            raise gateway.history.refusal()
        content = replay_of(race, viewer, await node.races.seat_names(race), node.store.now())
        gateway.history.owe(call.address, actions_in(race))
        headers = {"Content-Disposition": f'inline; filename="race-{race.code}.json"'}
        return Reply(msgspec.json.encode(content), headers=headers)

    async def review(call: Call) -> Reply:
        race, viewer = await find(call)
        require_replay(race, viewer, node.store.now())
        seat = _seat(race, call.params["seat"]) if "seat" in call.params else None
        return Reply(await reviews.read(race, seat, partial(searches.spend, call.address)))

    gateway.routes.add("/api/races/{code}/replay", replay)
    gateway.routes.add("/api/races/{code}/review", review)
    gateway.routes.add("/api/races/{code}/review/{seat}", review)


def _seat(race: Race, text: str) -> Seat:
    for seat in race.seats.values():
        if str(seat.id) == text:
            return seat
    raise Refusal("not_found", "This race has no such seat.")
