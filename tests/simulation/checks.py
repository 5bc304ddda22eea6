"""The promises, checked from the raw stored logs and the frames, with none of the server's code."""

from collections import Counter
from dataclasses import dataclass, field

import msgspec

OPENED, SEATED, STARTED, ACTED, RESIGNED, ENDED, INTERRUPTED = 1, 3, 9, 10, 13, 15, 20


@dataclass
class Stored:
    terms: dict = None
    origin: dict = None
    starts_at: int = None
    ended_at: int = None
    interrupted: bool = False
    seats: dict = field(default_factory=dict)
    actions: dict = field(default_factory=dict)
    resigned_at: dict = field(default_factory=dict)


def stored_races(truth):
    races = {}
    for log, entries in truth.logs.items():
        if log.startswith("race:"):
            race = races[log.removeprefix("race:")] = Stored()
            for entry in entries:
                for event in msgspec.msgpack.decode(entry.data):
                    _note(race, entry.at, *event)
    return races


def _note(race, at, tag, *fields):
    if tag == OPENED:
        assert race.terms is None, "a race was opened twice"
        race.terms, race.origin = fields[1], fields[3]
    elif tag == SEATED:
        assert fields[1] not in race.seats.values(), "a player has two seats"
        race.seats[fields[0]] = fields[1]
    elif tag == STARTED:
        assert race.starts_at is None, "a race started twice"
        race.starts_at = fields[0]
    elif tag == ACTED:
        limit_ms = race.terms["options"]["limit_s"] * 1000
        assert race.ended_at is None, "a move landed after the end"
        assert 0 <= at - race.starts_at < limit_ms, "a move landed outside the race's time"
        race.actions.setdefault(race.seats[fields[0]], []).extend((at, *a) for a in fields[1])
    elif tag == RESIGNED:
        race.resigned_at[race.seats[fields[0]]] = at
    elif tag == ENDED:
        assert race.ended_at is None, "a race ended twice"
        race.ended_at = at
    elif tag == INTERRUPTED:
        race.interrupted = True


def no_move_is_lost_or_doubled(races, clients):
    for client in clients:
        for code, attempted in client.attempted.items():
            stored = races[code].actions.get(client.player, [])
            stored = [(kind, move or None) for _, kind, move in stored]
            assert stored == attempted[: len(stored)], f"{client.name} did not play this in {code}"
            assert len(stored) >= client.acknowledged.get(code, 0), f"{code} lost a move"


def every_race_ends(races):
    for code, race in races.items():
        was_only_offered = not race.seats
        assert race.ended_at is not None or was_only_offered, f"{code} never ended"


def everyone_ends_on_one_result(races, clients, views_by_process):
    def result(view):
        facts = ("player", "status", "place", "time_ms", "n", "progress")
        return view["phase"], [[seat.get(fact) for fact in facts] for seat in view["seats"]]

    for code, views in views_by_process.items():
        seen = views + [client.views[code] for client in clients if code in client.follows]
        assert all(result(view) == result(seen[0]) for view in seen), f"{code}: {seen}"
        for seat in seen[0]["seats"]:
            assert seat["n"] == len(races[code].actions.get(seat["player"], []))


def no_secret_leaves_early(races, clients, finals):
    for client in clients:
        for at, frame in client.sent_to_it:
            if frame["t"] in ("race", "seats", "analysis"):
                _check_frame(races, finals, client.player, at, frame)


def _check_frame(races, finals, player, at, frame):
    race = races[frame["race"]]
    shows_boards = frame["t"] == "analysis" or any("board" in seat for seat in frame["seats"])
    if shows_boards or "layout" in frame or "you" in frame:
        assert race.starts_at is not None and at >= race.starts_at, "cards before the start"
    if "deal" in frame or "salt" in frame:
        assert race.ended_at is not None and at >= race.ended_at, "the deal before the end"
    elif not shows_boards:
        return
    salt = race.terms["deal"]["salt"]
    sharing = {code: each for code, each in races.items() if each.terms["deal"]["salt"] == salt}
    if all(each.ended_at is not None and each.ended_at <= at for each in sharing.values()):
        return
    own = [
        (each, seat)
        for code, each in sharing.items()
        for seat in finals[code]["seats"]
        if seat["player"] == player
    ]
    finished = any(s["status"] == "finished" and r.actions[player][-1][0] <= at for r, s in own)
    if race.terms["options"].get("boards") == "hidden":
        assert finished, f"a hidden board went to {player}: {frame}"
    else:
        done = [
            finished or s["status"] == "lost" or r.resigned_at.get(player, at + 1) <= at
            for r, s in own
        ]
        assert all(done), f"a rival's board went to {player}, still playing: {frame}"


def results_count_once(races, finals, tournament, rows):
    """`rows` are the standings with each entrant's results."""
    called = [race["race"] for each in tournament["rounds"] for race in each["races"]]
    assert sorted(called) == sorted(code for code, race in races.items() if race.origin)
    for row in rows:
        counted = [result for result in row["results"] if result["race"]]
        played = [code for code in called if row["player"] in races[code].seats.values()]
        assert sorted(result["race"] for result in counted) == sorted(played), row
        for result in counted:
            [seat] = (s for s in finals[result["race"]]["seats"] if s["player"] == row["player"])
            assert result["time_ms"] == seat.get("time_ms"), (result, seat)


def ratings_count_once(races, finals, rated_races_by_player):
    expected = Counter()
    for code, race in races.items():
        if race.terms["options"].get("rated") and race.ended_at and not race.interrupted:
            ranked = [s for s in finals[code]["seats"] if "place" in s and not s.get("flag")]
            expected.update(seat["player"] for seat in ranked if len(ranked) > 1)
    assert +Counter(rated_races_by_player) == expected
