import asyncio
import subprocess
import sys

import pytest

from tests.support.http import get, get_json
from tests.support.sockets import start_race


@pytest.fixture(params=["embedded", "redis"])
def hosted(request, new_server, new_redis, tmp_path):
    """A running server, and a way to run `remove` on its store."""
    if request.param == "redis":
        url = new_redis().url
        server, store = new_server(redis=url), ["--redis", url]
    else:
        server, store = new_server(data=tmp_path), ["--data", str(tmp_path)]

    async def remove(*arguments):
        command = [sys.executable, "-m", "race_server", "remove", *arguments, *store]
        return await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)

    return server, remove


async def test_the_operator_removes_a_name_a_player_and_a_race_while_serving(hosted, connect):
    server, remove = hosted
    ann, rude = await connect(server, "Ann"), await connect(server, "Something rude")
    race = await start_race(ann, rude)

    assert (await remove("name", rude.player)).returncode == 0
    assert "rude" not in (await get(server, f"/api/races/{race}")).text

    assert (await remove("player", rude.player)).returncode == 0
    await (await connect(server)).refused("bad_token", "hello", token=rude.token)
    assert (await get_json(server, f"/api/races/{race}"))["seats"][1]["name"] == "Former player"

    assert (await remove("race", race.lower())).returncode == 0
    await ann.push("expired", race=race)
    assert (await get(server, f"/api/races/{race}")).status == 404

    again = await remove("race", race)
    assert (again.returncode, again.stderr.count("\n")) == (1, 1)
    assert "no race" in again.stderr


async def test_the_operator_blanks_what_an_organiser_wrote(new_server, connect, tmp_path):
    server = new_server(data=tmp_path)
    ann = await connect(server, "Ann")
    created = await ann.ok(
        "create_tournament", name="A rude cup", format="swiss", games=["pile_up"]
    )
    code = created["tournament"]
    await ann.ok("import_entrants", tournament=code, names=["A rude name"])
    await ann.ok("enter", tournament=code)
    await ann.ok("announce", tournament=code, text="A rude word")
    server.terminate()
    command = [sys.executable, "-m", "race_server", "remove", "tournament-text", code]
    subprocess.run([*command, "--data", tmp_path], check=True)
    server.start()
    shown = await get(server, f"/api/tournaments/{code}")
    assert "rude" not in shown.text
    assert {row["name"] for row in shown.json["standings"]} == {"Entrant 1", "Ann"}
