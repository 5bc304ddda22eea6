"""The limits on one socket: what it sends, follows and leaves unread."""

import contextlib

import msgpack
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.sockets import open_lobby, start_race
from tests.support.waiting import until

LIMITS = {
    "message_bytes": 1_000,
    "upload_bytes": 20_000,
    "message_depth": 4,
    "queued_requests": 100,
    "subscriptions": 3,
    "actions_per_seat": 40,
    "page_size": 25,
    "requests_burst": 300,
    "sockets_per_address": 3,
}


async def test_a_large_message_is_refused_unless_it_is_an_upload(here):
    ann = await here.connect("Ann")
    cup = await ann.ok("create_tournament", name="Cup", format="swiss", games=["suits_up"])
    assert "1000" in (await ann.refused("bad_message", "rename", name="x" * 1000))["message"]
    await ann.ok("preview_entrants", tournament=cup["tournament"], text="Bo\n" + "\n" * 15_000)
    await ann.send("preview_entrants", tournament=cup["tournament"], text="\n" * 20_000)
    assert await ann.closed() == 1009


async def test_nesting_is_limited(here):
    ann = await here.connect("Ann")
    await ann.ok("ping", extra=[[1]])
    assert "4 deep" in (await ann.refused("bad_message", "ping", extra=[[[[1]]]]))["message"]


async def test_requests_past_the_queue_are_refused_and_the_rest_are_done(here):
    ann = await here.connect("Ann")
    for number in range(1000, 1200):
        ann.link.protocol.send_binary(msgpack.packb({"t": "leave_overlay", "id": number}))
    ann.link.transport.write(b"".join(ann.link.protocol.data_to_send()))
    codes = [(await ann.reply(number)).get("code") for number in range(1000, 1200)]
    assert set(codes[:100]) == {None}
    assert set(codes[101:]) == {"rate_limited"}
    await ann.ok("leave_overlay")


@pytest.mark.parametrize(("padding", "allowed"), [(0, 299), (900, 150)])
async def test_requests_are_counted_by_their_size(here, padding, allowed):
    ann, bo = await here.connect("Ann"), await here.connect("Bo")
    sent = [await ann.send("ping", extra="x" * padding) for _ in range(allowed + 20)]
    codes = [(await ann.reply(each)).get("code") for each in sent]
    assert set(codes[: allowed - 10]) == {None}
    assert codes[-1] == "rate_limited"
    await bo.ok("ping")


@pytest.mark.parametrize("kind", ["binary", "text", "ping", "fragments"])
async def test_a_socket_that_floods_on_is_closed_and_its_rival_plays_on(here, kind):
    ann, bo = await here.connect("Ann"), await here.connect("Bo")
    race = await start_race(ann, bo)
    protocol = ann.link.protocol
    if kind == "fragments":
        protocol.send_binary(b"", fin=False)
    for _ in range(2 * LIMITS["requests_burst"] + 10):
        if kind == "fragments":
            protocol.send_continuation(b"", fin=False)
        else:
            getattr(protocol, f"send_{kind}")(b"x")
    ann.link.transport.write(b"".join(protocol.data_to_send()))
    await bo.play_out(race)
    await ann.closed()
    assert protocol.close_rcvd.code == 1008


async def test_a_socket_follows_only_so_much_and_lets_an_ended_race_go_first(here):
    ann = await here.connect("Ann")
    first = await start_race(ann)
    for _ in range(2):
        await open_lobby(ann)
    assert "at most 3" in (await ann.refused("rate_limited", "create", game="suits_up"))["message"]
    await ann.ok("resign", race=first)
    await ann.view(first, phase="ended")
    await open_lobby(ann)


async def test_a_seat_takes_only_so_many_actions_and_can_still_resign(here):
    ann = await here.connect("Ann")
    race = await start_race(ann)
    move = (await ann.solution(race))[0]
    for _ in range(20):
        await ann.act(race, "move", move)
        await ann.act(race, "undo")
    refusal = await ann.refused("not_allowed", "move", race=race, n=41, move=move)
    assert "at most 40" in refusal["message"]
    await ann.ok("resign", race=race)


@pytest.mark.parametrize("path", ["/api/live", "/api/leaderboards/pile_up", "/api/daily/suits_up"])
async def test_a_page_of_a_list_is_limited(here, path):
    assert (await here.get(f"{path}?count=25")).status == 200
    refusal = await here.get(f"{path}?count=26")
    assert (refusal.status, refusal.json["code"]) == (400, "bad_option")
    assert "25" in refusal.json["message"]


async def test_an_address_has_only_so_many_sockets(here, elsewhere):
    first, *_ = [await here.connect("Ann") for _ in range(3)]
    with pytest.raises(InvalidStatus, match="429"):
        await here.connect()
    await elsewhere.connect("Bo")
    await first.close()

    async def let_in():
        with contextlib.suppress(InvalidStatus):
            return await here.connect("Cy")

    await until(let_in)


async def test_a_page_from_elsewhere_gets_no_socket_and_a_client_without_an_origin_does(here):
    for origin in ("https://example.org", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            await here.connect(origin=origin)
    await here.connect("Ann", origin=here.server.url)
    await here.connect("Bo")
