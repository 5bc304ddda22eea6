"""Hostile requests and paths against a real server, which must never fail to give an answer."""

import asyncio
import contextlib
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from race_server.games.catalog import GAMES
from tests.fuzz.hostile import INTEGERS, TEXTS, damaged
from tests.fuzz.messages import invent, spoilings
from tests.gateway.roles import rows, sender_of
from tests.support.servers import ServerProcess
from tests.support.waiting import PATIENCE_S

_QUERIES = ("start", "count", "q", "by", "phase", "mine", "unclaimed")
_HEADERS = ("Authorization", "Origin", "Host", "X-Forwarded-For", "Accept-Encoding", "Upgrade")
_ENDING_A_SOCKET = ("hello", "delete_profile", "revoke_devices")


@contextlib.contextmanager
def fuzzed_server(**options):
    with tempfile.TemporaryDirectory() as page:
        Path(page, "index.html").write_text("<html><!--head--></html>")
        arguments = ("--no-rate-limits", "--trusted-proxy", "127.0.0.1")
        with ServerProcess(*arguments, env={"RACE_STATIC_DIR": page}, **options) as server:
            yield server


def _known(stage):
    return {
        "race": [*stage.races.values(), *stage.heats.values()],
        "tournament": list(stage.tournaments.values()),
        "player": [socket.player for socket in stage.cast.values() if socket.player],
        "challenge": [stage.challenge],
        "secret": stage.secrets,
        **dict.fromkeys(("entrant", "entrants", "winner"), tuple(stage.entrants.values())),
    }


async def fuzz_requests(random, surface, stage, count):
    kinds, known, outcomes = list(surface.requests.items()), _known(stage), Counter()
    for _ in range(count):
        tag, kind = random.choice(kinds)
        phase = random.choice(list(stage.tournaments))
        fields = invent(random, kind, known | _within(stage, phase, kind))
        if tag in _ENDING_A_SOCKET:
            sender = await stage.add("passer_by", **({} if tag == "hello" else {"name": "Pat"}))
        elif random.random() < 0.7:
            sender = stage.cast["organiser" if "tournament" in fields else "host"]
        else:
            sender = stage.cast[random.choice([r for r in stage.cast if r != "passer_by"])]
        reply = await _answer(stage, sender, tag, fields)
        outcomes[reply.get("code", "ok")] += 1
        for field in ("race", "tournament"):
            if reply["t"] == "ok" and field in reply and reply[field] not in known[field]:
                known[field].append(reply[field])
                stage.made.append(reply[field])
    stage.server.check_output()
    return outcomes


async def sweep_requests(random, surface, stage, share):
    """Spoil one field at a time of a sound request from its rightful sender."""
    outcomes = Counter()
    for tag, (may, sound) in rows(stage).items():
        for spoiled in spoilings(surface.requests[tag]):
            if random.random() >= share:
                continue
            if tag == "hello":
                sender = await stage.add("passer_by")
            else:
                sender = stage.cast[sender_of(may)]
            reply = await _answer(stage, sender, tag, sound | spoiled)
            outcomes[reply.get("code", "ok")] += 1
            if reply["t"] == "ok" and tag in ("create", "play_now"):
                await sender.ok("leave", race=reply["race"])
    stage.server.check_output()
    return outcomes


async def _answer(stage, sender, tag, fields):
    reply = await sender.request(tag, **fields)
    assert reply.get("code") != "unavailable", f"{tag} {fields}\n{stage.server.output[-3000:]}"
    return reply


def _within(stage, phase, kind):
    """A tournament with its own entrant and race, or few requests would get far."""
    if "tournament" not in kind.__struct_fields__ or not {"race", "entrant", "entrants"} & set(
        kind.__struct_fields__
    ):
        return {}
    entrants = dict.fromkeys(("entrant", "entrants", "winner"), (stage.entrants[phase],))
    heat = stage.heats.get(phase, stage.races["lobby"])
    return {"tournament": [stage.tournaments[phase]], "race": [heat], **entrants}


async def fuzz_routes(random, surface, stage, count):
    outcomes = Counter()
    for _ in range(count):
        pattern = random.choice([*surface.paths, "/assets/{name}", "/ws"])
        lines = [f"GET {_target(random, stage, pattern)} HTTP/1.1", "Host: localhost"]
        if random.random() < 0.5:
            lines.append(f"Authorization: Bearer {stage.cast['host'].token}")
        elif random.random() < 0.3:
            value = random.choice(("", "Bearer ", "http://")) + random.choice(TEXTS)
            lines.append(f"{random.choice(_HEADERS)}: {value}")
        request = "\r\n".join([*lines, "", ""]).encode()
        if random.random() < 0.1:
            request = damaged(random, request[:-4]) + b"\r\n\r\n"
        head, _, body = (await _exchange(stage.server, request)).partition(b"\r\n\r\n")
        status = int(head[9:12]) if head else None
        failure = f"{request!r:.1000} got {head!r} {body!r:.300}\n{stage.server.output[-3000:]}"
        assert status is None or status < 500, failure
        assert status or not _is_plain_http(request), failure
        assert b"\nSet-Cookie" not in head, failure
        if b"application/json" in head and request.startswith(b"GET "):
            json.loads(body)
        if b"text/html" in head:
            assert b"<script" not in body and b"<img" not in body, failure
        outcomes[status or "closed"] += 1
    stage.server.check_output()
    return outcomes


def _is_plain_http(request):
    """What is not HTTP at all may just be hung up on."""
    return re.fullmatch(
        rb"GET [!-~]{1,8000} HTTP/1\.1(\r\n[A-Za-z-]+: [ -~]{0,8000})*\r\n\r\n", request
    )


def _target(random, stage, pattern):
    known = _known(stage) | {"game": list(GAMES), "id": list(stage.entrants.values())}
    if re.search("/t/|/tournaments/", pattern):
        known["code"] = known["tournament"] + stage.made
    elif re.search("/c/|/challenges/", pattern):
        known["code"] = known["challenge"]
    else:
        known["code"] = known["race"] + stage.made

    def hostile():
        return quote(str(random.choice(random.choice((TEXTS, INTEGERS)))), safe=random.choice("/%"))

    def segment(match):
        return random.choice(known.get(match[1], "012")) if random.random() < 0.7 else hostile()

    path = re.sub(r"\{(\w+)\}|\*", segment, pattern)
    asked = random.sample(_QUERIES, random.choice((0, 1, 1, 2)))
    return path + "?" * bool(asked) + "&".join(f"{name}={hostile()}" for name in asked)


async def _exchange(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    with contextlib.closing(writer), contextlib.suppress(ConnectionError):
        writer.write(request)
        return await asyncio.wait_for(reader.read(), PATIENCE_S)
    return b""
