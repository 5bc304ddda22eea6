"""A browser in a race against a rival on a plain socket, who sees what the server has."""

from dataclasses import dataclass

from playwright.async_api import expect

from tests.browser.visitor import SMALL_WINDOW, Visitor
from tests.support.sockets import Socket, open_lobby

HEAR_SOUNDS = """
window.notes = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  notes.push(this.frequency.value);
  start.call(this, when);
};
"""


@dataclass
class Duel:
    code: str
    ann: Visitor
    rival: Socket
    player: str

    async def server_has(self, **fields):
        """Ann's seat, once it has these fields."""
        return await self.rival.seat(self.code, self.player, **fields)

    async def shows_moves(self, count):
        await expect(self.ann.page.get_by_role("definition").first).to_have_text(str(count))

    async def labels(self):
        """The board on the screen, as a screen reader hears it."""
        await self.ann.next_frame()
        spots = self.ann.page.locator("[data-spot]")
        return await spots.evaluate_all("(spots) => spots.map((spot) => spot.ariaLabel)")


async def open_duel(
    server, visit, connect, *, through=None, device=SMALL_WINDOW, script=None, start=True, **options
):
    """Ann joins, maybe `through` a proxy, with `script` run first. By default, Pile Up's deal 1."""
    rival = await connect(server, "Rival")
    code = await open_lobby(rival, **{"game": "pile_up", "deal": "1", **options})
    ann = await visit(through or server, None, "Ann", device=device)
    if script:
        await ann.page.add_init_script(script)
    await ann.goto(f"/r/{code}")
    await ann.sees("Waiting for")
    duel = Duel(code, ann, rival, (await ann.identity())["player"])
    if start:
        await rival.ok("start", race=code)
        await ann.spot(0).wait_for()
    return duel
