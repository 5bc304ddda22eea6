import pytest

from race_server.games.catalog import GAMES


async def test_one_request_starts_a_countdown_against_bots(world):
    ann = await world.player("Ann")
    race = (await ann.ok("play_now", game="suits_up"))["race"]
    view = await ann.view(race, lambda view: view.get("starts_at"))
    assert view["starts_at"] <= world.store.now() + 3_000
    assert [(seat["kind"], seat.get("level")) for seat in view["seats"]] == [
        ("person", None),
        ("bot", 1),
        ("bot", 2),
    ]
    ended = await world.finish(ann, race, 6_000)
    assert [(seat["status"], seat["place"]) for seat in ended["seats"]] == [
        ("finished", place) for place in (1, 3, 2)
    ]


async def test_a_bots_finish_does_not_end_the_persons_game(world):
    ann = await world.player("Ann")
    race = (await ann.ok("play_now", game="suits_up", bots=[5]))["race"]
    await world.play_for(ann, race, 60_000)
    await ann.seat(race, ann.races[race]["seats"][1]["player"], status="finished")
    assert (await ann.play_out(race))["place"] == 2


async def test_it_takes_the_options_of_create(world):
    ann = await world.player("Ann")
    options = {"bots": [], "deal": "7", "practice": True, "countdown_s": 0}
    race = (await ann.ok("play_now", game="pile_up", **options))["race"]
    view = await ann.view(race, phase="running")
    assert view["layout"] == [list(pile) for pile in GAMES["pile_up"].layout(7)]
    assert (len(view["seats"]), view["options"]["practice"]) == (1, True)


async def test_a_repeated_key_gives_the_same_race(world):
    ann = await world.player("Ann")
    codes = {(await ann.ok("play_now", game="suits_up", key="k"))["race"] for _ in range(2)}
    assert await world.races() == [f"race:{code}" for code in codes]


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"game": "chess"}, "bad_option", "chess"),
        ({"bots": [6]}, "bad_option", "from 1 to 5"),
        ({"bots": [1] * 8}, "bad_option", "at most 7"),
        ({"seats": 2}, "bad_option", "need 3 seats"),
        ({"rated": True, "deal": "1"}, "bad_option", "rated"),
        ({"deal": "352"}, "unwinnable_deal", "cannot be won"),
    ],
)
async def test_a_refusal_names_its_cause_and_leaves_no_race(world, fields, code, cause):
    ann = await world.player("Ann")
    refusal = await ann.refused(code, "play_now", **{"game": "pile_up", **fields})
    assert cause in refusal["message"]
    assert await world.races() == []
