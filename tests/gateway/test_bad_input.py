import msgpack
import pytest

from tests.support.sockets import open_lobby, start_race

UPLOAD = {"t": "preview_entrants", "id": 7, "tournament": "X"}


def nested(depth):
    return b"\x83\xa1t\xa4ping\xa2id\x07\xa1x" + b"\x91" * depth + b"\xc0"


@pytest.mark.parametrize(
    ("frame", "request_id", "cause"),
    [
        (b"", None, "not valid msgpack"),
        (b"\xc1", None, "not valid msgpack"),
        ('{"t": "ping", "id": 7}', None, "binary"),
        (msgpack.packb([1, 2]), None, "Expected `object`"),
        (msgpack.packb({"t": "ping"}), None, "`id`"),
        (msgpack.packb({"t": "ping", "id": True}), None, "`$.id`"),
        (msgpack.packb({"id": 7}), 7, "`t`"),
        (msgpack.packb({"t": "dance", "id": 7}), 7, "no such type"),
        (msgpack.packb({"t": "ready", "id": 7, "race": "X", "ready": 1}), 7, "`$.ready`"),
        (msgpack.packb({"t": "undo", "id": 7, "race": "X", "n": True}), 7, "`$.n`"),
        (msgpack.packb({"t": "undo", "id": 7, "race": "X", "n": 1.0}), 7, "`$.n`"),
        (msgpack.packb({"t": "move", "id": 7, "race": "X", "n": 1, "move": [0, True]}), 7, "move"),
        (msgpack.packb({"t": "ping", "id": 7, "x": "y" * 100_000}), 7, "too large"),
        (msgpack.packb({**UPLOAD, "x": [[]] * 100_000}), 7, "too large"),
        (b"\x83\xa1t\xa6rename\xa2id\x07\xa4name\xa1\xff", 7, "UTF-8"),
        (nested(100), 7, "nested"),
        (nested(15_000), None, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_broken_frame_is_named_and_leaves_the_socket_open(
    server, connect, frame, request_id, cause
):
    ann = await connect(server, "Ann")
    await ann.link.send(frame)
    reply = await ann.push("error")
    assert (reply["code"], reply["id"]) == ("bad_message", request_id)
    assert cause in reply["message"]
    await ann.ok("ping")


async def test_a_message_may_come_in_fragments(server, connect):
    ann = await connect(server, "Ann")
    frame = msgpack.packb({"t": "ping", "id": 77})
    await ann.link.send([frame[:3], frame[3:]])
    assert (await ann.reply(77))["t"] == "ok"


async def test_hello_comes_first_and_once(server, connect):
    ann = await connect(server)
    await ann.refused("hello_first", "ping")
    await ann.refused("hello_first", "create", game="suits_up")
    await ann.refused("bad_message", "hello")
    await ann.refused("bad_name", "hello", name="\u200b")
    await ann.refused("bad_token", "hello", token="nonsense")
    hello = await ann.ok("hello", name="Ann")
    await ann.refused("not_allowed", "hello", name="Bo")
    await (await connect(server)).refused("bad_token", "hello", token=hello["player"] + ".0")
    assert (await connect(server, token=hello["token"])).player == hello["player"]


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        ({"game": "chess"}, "bad_option", "chess"),
        ({"seats": 0}, "bad_option", "seats"),
        ({"seats": 65}, "bad_option", "seats"),
        ({"seats": True}, "bad_message", "seats"),
        ({"countdown_s": -1}, "bad_option", "countdown_s"),
        ({"limit_s": 7201}, "bad_option", "limit_s"),
        ({"boards": "ajar"}, "bad_option", "boards"),
        ({"difficulty": "cruel"}, "bad_option", "difficulty"),
        ({"deal": 1}, "bad_message", "deal"),
        ({"deal": "0"}, "bad_option", "deal"),
        ({"deal": "1" + "0" * 20}, "bad_option", "deal"),
        ({"deal": "352"}, "unwinnable_deal", "352"),
        ({"deal": "1", "rated": True}, "bad_option", "secret deal"),
        ({"boards": "open", "rated": True}, "bad_option", "hidden boards"),
    ],
)
async def test_a_bad_option_is_named(server, connect, options, code, cause):
    ann = await connect(server, "Ann")
    reply = await ann.refused(code, "create", **{"game": "pile_up", **options})
    assert cause in reply["message"]
    assert not ann.races


async def test_the_largest_deal_number_travels_whole(server, connect):
    ann = await connect(server, "Ann")
    race = await start_race(ann, deal="9" * 20)
    await ann.ok("resign", race=race)
    assert (await ann.view(race, phase="ended"))["deal"] == "9" * 20


async def test_a_full_or_started_race_refuses_a_newcomer(server, connect):
    ann, bo = await connect(server, "Ann"), await connect(server, "Bo")
    race = await open_lobby(ann, seats=1)
    await bo.refused("race_full", "join", race=race)
    await ann.ok("ready", race=race, ready=True)
    await ann.view(race, phase="running")
    await bo.refused("wrong_phase", "join", race=race)
    assert (await ann.refused("out_of_order", "undo", race=race, n=5))["n"] == 0
