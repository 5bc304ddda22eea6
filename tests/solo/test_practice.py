from race_server.games.catalog import GAMES
from race_server.games.deals import MAX_DEAL
from race_server.races.events import Opened, Seated
from race_server.races.terms import Deal, Options, Origin, Seal, Terms
from tests.races.lines import line_into_a_dead_end
from tests.support.sockets import start_race
from tests.support.waiting import until

DEAL = 1


async def practise(player, game="pile_up", deal=DEAL, **options):
    asked = {"bots": [], "practice": True, "countdown_s": 0, **options}
    race = (await player.ok("play_now", game=game, deal=str(deal), **asked))["race"]
    await player.view(race, phase="running")
    return race


async def is_assisted(world, race):
    return (await world.last.node.races.load(race)).seats[0].assisted


async def withheld(player, race):
    return (await player.request("hint", race=race)).get("reason") == "deal_in_play"


async def test_hints_win_in_par_and_the_first_marks_the_seat(world):
    ann = await world.player("Ann")
    race = await practise(ann)
    assert not await is_assisted(world, race)
    while (hint := await ann.request("hint", race=race))["t"] == "ok":
        assert await is_assisted(world, race)
        await ann.ok("move", race=race, n=hint["n"] + 1, move=hint["move"])
    assert hint["code"] == "wrong_phase"
    ended = await ann.view(race, phase="ended")
    assert (ended["seats"][0]["moves"], ended["seats"][0]["assisted"]) == (ended["par"], True)


async def test_a_dead_end_is_announced_with_the_way_back(world):
    ann = await world.player("Ann")
    race, (line, _) = await practise(ann, bots=[1]), line_into_a_dead_end(DEAL)
    await ann.play(race, line)
    board = tuple(map(tuple, ann.races[race]["you"]["board"]))
    await ann.act(race, "move", GAMES["pile_up"].moves(board)[0])

    notice = await ann.push("dead_end", race=race)
    assert await is_assisted(world, race)
    assert (notice["line"], notice["keep"]) == (line, len(line) - 1)
    hint = await ann.ok("hint", race=race)
    assert (hint["verdict"], hint["move"]) == ("unwinnable", None)
    assert hint["dead_end"] == {"line": line, "keep": len(line) - 1}
    await ann.act(race, "undo")
    await ann.act(race, "undo")
    assert (await ann.play_out(race))["assisted"]


async def test_a_player_who_returns_hears_of_the_dead_end_again_and_a_watcher_never(world):
    ann, ben = await world.player("Ann"), await world.player("Ben")
    race = await practise(ann)
    await ben.ok("watch", race=race)
    await ann.play(race, line_into_a_dead_end(DEAL)[0])
    await ann.push("dead_end")
    back = await world.tab_of(ann)
    await back.ok("join", race=race)
    await back.push("dead_end")
    await ben.refused("not_allowed", "hint", race=race)
    assert "dead_end" not in [frame["t"] for frame in ben.frames]


async def test_practice_that_needs_no_help_stays_unmarked(world):
    ann = await world.player("Ann")
    race = await practise(ann)
    await ann.play(race, (await ann.solution(race))[:10])
    await ann.seat(race, n=10)
    assert "assisted" not in await ann.play_out(race)


async def test_no_help_outside_practice(world):
    ann = await world.player("Ann")
    race = await start_race(ann, game="pile_up", deal=str(DEAL))
    await ann.play(race, line := line_into_a_dead_end(DEAL)[0])
    await ann.seat(race, n=len(line))
    assert "only in practice" in (await ann.refused("not_allowed", "hint", race=race))["message"]
    daily = (await ann.ok("play_daily", game="suits_up"))["race"]
    await world.play_for(ann, daily)
    assert "sealed" in (await ann.refused("not_allowed", "hint", race=daily))["message"]
    assert "dead_end" not in [frame["t"] for frame in ann.frames]
    assert not await is_assisted(world, race)
    assert not await is_assisted(world, daily)


async def test_no_help_on_the_number_of_a_deal_that_others_are_racing(world):
    ann, ben = await world.player("Ann"), await world.player("Ben")
    live = await start_race(ben, game="pile_up", deal=str(DEAL))
    probe = await practise(ann)
    await until(lambda: withheld(ann, probe))

    race = await practise(ann)
    await ann.play(race, line := line_into_a_dead_end(DEAL)[0])
    await ann.seat(race, n=len(line))
    assert await withheld(ann, race)
    assert not await is_assisted(world, race)
    assert "dead_end" not in [frame["t"] for frame in ann.frames]
    await world.resign(ben, live)
    assert not await withheld(ann, race)


async def test_no_help_on_the_number_of_the_daily_deal_until_it_opens(world):
    ann = await world.player("Ann")
    daily = await world.finish(ann, (await ann.ok("play_daily", game="suits_up"))["race"])
    assert await withheld(ann, await practise(ann, "suits_up", daily["deal"]))
    await world.next_day()
    assert not await withheld(ann, await practise(ann, "suits_up", daily["deal"]))


async def test_no_help_on_the_number_of_a_sealed_round_until_it_is_unsealed(world):
    ann, races = await world.player("Ann"), world.first.node.races
    terms = Terms("suits_up", Options(limit_s=60), Deal(str(MAX_DEAL), "salt"))
    opened = Opened("BBBBBB", terms, None, Origin("league", "final"), Seal(shared_start=True))
    await races.open(opened, Seated(0, ann.player))
    await ann.ok("join", race="BBBBBB")
    await races.begin("BBBBBB", world.store.now())
    await world.finish(ann, "BBBBBB")
    race = await practise(ann, "suits_up", MAX_DEAL)
    await until(lambda: withheld(ann, race))
    await races.unseal("BBBBBB")
    assert not await withheld(ann, race)
