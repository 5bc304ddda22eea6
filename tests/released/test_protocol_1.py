"""A client written for version 1 goes on working. If this fails, mend the server."""

import json
from pathlib import Path

import pytest

from tests.released.patterns import filled_in, mismatch

CONVERSATION = Path(__file__).with_name("protocol_1.jsonl")


async def hear(socket, pattern, names):
    def fits(push, names):
        if push["t"] == "seats":  # Which seats share a tick is not promised.
            return any(not mismatch(pattern["seats"][-1], seat, names) for seat in push["seats"])
        return not mismatch(pattern, push, names)

    try:
        fits(await socket.push(pattern["t"], lambda push: fits(push, dict(names))), names)
    except AssertionError:
        heard = [frame for frame in socket.frames if frame["t"] == pattern["t"]]
        pytest.fail(f"no such {pattern['t']}: {[mismatch(pattern, f, dict(names)) for f in heard]}")


async def test_the_recorded_conversation_gets_the_same_answers(server, connect):
    sockets, names = {}, {}
    for number, line in enumerate(CONVERSATION.read_text(encoding="utf-8").splitlines(), 1):
        step = json.loads(line)
        if step["who"] not in sockets:
            sockets[step["who"]] = await connect(server)
        socket = sockets[step["who"]]
        if "push" in step:
            await hear(socket, step["push"], names)
        else:
            fields = filled_in(step["send"], names)
            reply = await socket.request(fields.pop("t"), **fields)
            assert mismatch(step["reply"], reply, names) is None, f"line {number}: {reply}"


@pytest.mark.parametrize(
    "changed",
    [{"n": True}, {"n": 2}, {"at": None}, {"line": [1, 2]}, {"race": "OTHER"}, {"gone": ...}],
)
def test_a_pattern_allows_new_fields_and_no_other_change(changed):
    pattern = {"n": 1, "at": "<int>", "line": [1], "race": "$a", "again": "$a", "gone": "<any>"}
    sound = {"n": 1, "at": 5, "line": [1], "race": "CODE", "again": "CODE", "gone": 0, "new": 0}
    assert mismatch(pattern, sound, {}) is None
    assert mismatch(pattern, {k: v for k, v in (sound | changed).items() if v is not ...}, {})
