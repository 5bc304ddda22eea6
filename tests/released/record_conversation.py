"""Talks to a server, and writes down each request, reply and push as a pattern."""

import json

from tests.released.patterns import pattern_of
from tests.support.servers import ServerProcess
from tests.support.sockets import Socket


class _Speaker:
    def __init__(self, who, socket, steps, names):
        self.who, self.socket, self._steps, self._names = who, socket, steps, names

    async def ask(self, t, /, **fields):
        reply = await self.socket.request(t, **fields)
        sent = {
            key: self._names.get(v, v) if isinstance(v, str) else v for key, v in fields.items()
        }
        pattern = pattern_of({k: v for k, v in reply.items() if k != "id"}, self._names)
        self._steps.append({"who": self.who, "send": {"t": t, **sent}, "reply": pattern})
        return reply

    async def hear(self, t, /, where=None, without=(), **fields):
        push = await self.socket.push(t, where, **fields)
        kept = {key: value for key, value in push.items() if key not in without}
        self._steps.append({"who": self.who, "push": pattern_of(kept, self._names)})
        return push


async def record(file):
    steps, names = [], {}
    with ServerProcess() as server:
        cast = [
            _Speaker(who, await Socket.open(server), steps, names)
            for who in ("ann", "bo", "wes", "ann_again")
        ]
        await _race(*cast)
        await _tournament(*cast[:3])
        await _alone(*cast[1:3])
        for speaker in cast:
            await speaker.socket.close()
    file.write_text("".join(json.dumps(step) + "\n" for step in steps))


async def _race(ann, bo, wes, ann_again):
    await ann.ask("ping")
    token = (await ann.ask("hello", name="Ann"))["token"]
    await ann_again.ask("hello", token=token)
    await bo.ask("hello", token="wrong")
    await bo.ask("hello", name="")
    await bo.ask("hello", name="B")
    await bo.ask("rename", name="Bo")
    await wes.ask("hello", anonymous=True)
    await wes.ask("ping")
    await ann.ask("create", game="pile_up", deal="352")
    await ann.ask("create", game="pile_up", seats=True)
    await ann.ask("create", game="pile_up", seats=0)
    race = (await ann.ask("create", game="pile_up", deal="1", seats=2, key="k"))["race"]
    await ann.hear("race")
    bot = (await ann.ask("add_bot", race=race, level=1))["player"]
    await bo.ask("join", race=race)
    await ann.ask("remove", race=race, player=bot)
    await ann.ask("configure", race=race, countdown_s=0)
    await bo.ask("join", race="AAAAAA")
    hold = (await bo.ask("join", race=race))["hold"]
    await wes.ask("watch", race=race)
    await wes.hear("race")
    await bo.ask("say", race=race, text="Good luck")
    await wes.hear("chat", lambda push: push["messages"], without=("reset", "channel", "muted"))
    await bo.ask("start", race=race)
    await bo.ask("undo", race=race, n=1)
    await bo.ask("ready", race=race, ready=True)
    await ann.ask("ready", race=race, ready=True)
    await bo.hear("race", phase="running")
    moves = await ann.socket.solution(race)
    await bo.ask("move", race=race, n=1, move=[0, 0, 1])
    for n in (2, 1, 1):
        await bo.ask("move", race=race, n=n, move=moves[0])
    await wes.hear("seats", lambda push: any(seat["n"] == 1 for seat in push["seats"]))
    await bo.ask("undo", race=race, n=2)
    await bo.ask("move", race=race, n=3, move=moves[0])
    await bo.ask("restart", race=race, n=4)
    await bo.ask("join", race=race, hold=hold)
    await ann_again.ask("join", race=race)
    await ann.hear("replaced")
    for n, move in enumerate(moves, 1):
        await ann_again.ask("move", race=race, n=n, move=move)
    await ann_again.ask("end", race=race)
    await bo.hear("race", phase="ended")
    await ann.ask("create_challenge", race=race)
    await bo.ask("rematch", race=race)
    await wes.ask("leave", race=race)


async def _tournament(ann, bo, wes):
    settings = {"format": "swiss", "games": ["suits_up"], "countdown_s": 0, "check_in_s": 600}
    await wes.ask("plan_tournament", entrants=8, **settings)
    code = (await ann.ask("create_tournament", name="Cup", **settings))["tournament"]
    await ann.ask("preview_entrants", tournament=code, text="Name,Club\nBo,North")
    await ann.ask("enter", tournament=code)
    [listed] = (await ann.ask("import_entrants", tournament=code, names=["Bo"]))["added"]
    await bo.ask("open_link", tournament=code, secret=listed["secret"])
    await wes.ask("watch_tournament", tournament=code)
    await wes.hear("tournament")
    await wes.hear("tournament_you")
    await ann.ask("start_tournament", tournament=code)
    for player in (ann, bo):
        await player.ask("join", race=(race := (await player.hear("assigned"))["race"]))
    for player in (ann, bo):
        await player.hear("race", race=race, phase="running", without=("layout", "you", "seats"))
        await player.ask("resign", race=race)
    await wes.hear("tournament", phase="ended", without=("standings", "podium"))


async def _alone(bo, wes):
    options = {"game": "pile_up", "deal": "2", "countdown_s": 0, "practice": True}
    race = (await bo.ask("play_now", bots=[], **options))["race"]
    await bo.hear("race", race=race, phase="running")
    await bo.ask("play_daily", game="suits_up")
    secret = (await bo.ask("offer_device_link"))["secret"]
    await wes.ask("accept_device_link", secret=secret)
    await bo.ask("revoke_devices")
    await bo.ask("delete_profile")
    await bo.hear("signed_out")
