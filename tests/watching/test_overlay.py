import pytest

from tests.support.http import get
from tests.support.sockets import open_lobby, start_race
from tests.watching.heard import tournament_heats


@pytest.fixture
def obs(connect):
    async def open_overlay(server, **fields):
        socket = await connect(server)
        await socket.ok("hello", anonymous=True)
        if fields:
            await socket.ok("watch_overlay", **fields)
        return socket

    return open_overlay


async def commentated(server, connect):
    ann, cy = await connect(server, "Ann"), await connect(server, "Cy")
    race = await start_race(ann, boards="hidden")
    await ann.ok("name_commentator", race=race, player=cy.player)
    return ann, cy, race, (await cy.ok("overlay_link", race=race))["secret"]


async def test_a_link_carries_the_boards_through_rematches(two_servers, connect, obs):
    first, second = two_servers
    ann, _, home, secret = await commentated(first, connect)
    linked, plain = await obs(second, race=home, secret=secret), await obs(second, race=home)
    race = home
    for _ in range(2):
        await ann.play_out(race)
        await ann.view(race, phase="ended")
        race = (await ann.ok("rematch", race=race))["race"]
        await ann.ok("start", race=race)
        for overlay, sees in (linked, True), (plain, False):
            await overlay.push("overlay", race=race)
            assert (await overlay.view(race, phase="running"))["sees_boards"] is sees
    reopened = await obs(second, race=home, secret=secret)
    assert (await reopened.push("overlay"))["race"] == race
    assert reopened.races[race]["series"]["scores"][0]["wins"] == 2


@pytest.mark.parametrize("how", ["revoked", "dismissed", "deleted"])
async def test_revoking_cuts_an_open_overlay_on_another_process(two_servers, connect, obs, how):
    first, second = two_servers
    ann, cy, race, secret = await commentated(first, connect)
    overlay = await obs(second, race=race, secret=secret)
    assert overlay.races[race]["seats"][0]["board"]
    if how == "dismissed":
        await ann.ok("name_commentator", race=race, player=cy.player, commentator=False)
    else:
        await cy.ok("revoke_overlay_links" if how == "revoked" else "delete_profile")
    await overlay.push("overlay_ended", code="not_allowed")

    heard, witness = len(overlay.frames), await obs(second, race=race)
    await ann.play(race, (await ann.solution(race))[:1])
    await witness.seat(race, ann.player, n=1)
    await overlay.refused("not_allowed", "watch_overlay", race=race, secret=secret)
    assert [frame["t"] for frame in overlay.frames[heard:]] == ["error"]


async def test_a_commentator_who_is_racing_lends_no_boards(server, connect, obs):
    ann, ben = await connect(server, "Ann"), await connect(server, "Ben")
    race = await start_race(ann, ben, boards="hidden")
    await ann.ok("name_commentator", race=race, player=ann.player)
    secret = (await ann.ok("overlay_link", race=race))["secret"]
    overlay = await obs(server, race=race, secret=secret)
    assert not any("board" in seat for seat in overlay.races[race]["seats"])
    await ann.play_out(race)
    await overlay.view(race, sees_boards=True)


async def test_only_a_hash_of_the_secret_is_stored(server, connect):
    _, _, _, secret = await commentated(server, connect)
    stored = b"".join(path.read_bytes() for path in server.data.iterdir() if path.is_file())
    owner, _, rest = secret.partition(".")
    assert f"overlays:{owner}".encode() in stored
    assert rest.encode() not in stored


async def test_bad_links_and_codes_are_refused(server, connect, obs):
    ann, _, race, secret = await commentated(server, connect)
    overlay = await obs(server)
    await ann.refused("not_allowed", "overlay_link", race=race)
    other = await open_lobby(ann)
    for code, wrong in (race, secret[:-1]), (race, ""), (race, "{x}.é"), (other, secret):
        await overlay.refused("not_allowed", "watch_overlay", race=code, secret=wrong)
    for fields in {"race": "ZZZZZZ"}, {"race": "?"}, {"tournament": "ZZZZZZ"}:
        await overlay.refused("not_found", "watch_overlay", **fields)
        await ann.refused("not_found", "overlay_link", **fields)
    await overlay.refused("bad_message", "watch_overlay")
    await overlay.refused("bad_message", "watch_overlay", race=race, tournament=race)
    assert not overlay.races
    for path in "/overlay/r/ZZZZZZ", "/overlay/t/ZZZZZZ":
        assert (await get(server, path)).status == 404


async def test_an_overlay_follows_a_tournament_s_featured_match(two_servers, connect, obs):
    first, second = two_servers
    boss, cy, *entrants = [await connect(first, f"Player {i}") for i in range(6)]
    code, races = await tournament_heats(boss, entrants, games=["suits_up"])
    invitation = (await boss.ok("staff_link", tournament=code, role="commentator"))["secret"]
    await cy.refused("not_allowed", "overlay_link", tournament=code)
    await cy.ok("open_link", tournament=code, secret=invitation)
    own = (await cy.ok("overlay_link", tournament=code))["secret"]
    linked = [await obs(second, tournament=code, secret=secret) for secret in (own, invitation)]
    plain = await obs(second, tournament=code)

    [other] = set(races) - {(await plain.push("overlay"))["race"]}
    await cy.ok("feature_race", tournament=code, race=other)
    for overlay in (*linked, plain):
        await overlay.push("overlay", race=other)
        assert overlay.races[other]["sees_boards"] is (overlay is not plain)

    await boss.ok("appoint", tournament=code, player=cy.player, role="commentator", appointed=False)
    for overlay in linked:
        await overlay.push("overlay_ended")
