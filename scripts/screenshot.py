"""Retake the README's picture from a real race: `python -m scripts.screenshot`."""

import asyncio
import base64
import re
import tempfile
from pathlib import Path

from playwright.async_api import Browser, async_playwright, expect

from tests.browser.visitor import PHONE, Visitor, build_page, launch_chromium
from tests.support.servers import ServerProcess
from tests.support.sockets import Socket, open_lobby

IMAGES = Path(__file__).parents[1] / "docs" / "images"
LAPTOP = {"viewport": {"width": 1100, "height": 680}}
MOVES_MADE = {"Ada": 27, "Kofi": 20, "Mei": 32, "Jonas": 13}
SHARPNESS = 1.5
CLOCK_SHOWS = re.compile(r"0:[45]\d")

_SIDE_BY_SIDE = """
<body style="margin:0;width:max-content;padding:12px;display:flex;gap:24px;align-items:center">
<style>img {{ border-radius: 22px; box-shadow: 0 0 0 1px #8886 }}</style>
<img width=1100 src="data:image/png;base64,{}"><img height=680 src="data:image/png;base64,{}">
"""


async def _picture_race(browser: Browser, server: ServerProcess) -> list[bytes]:
    """One race, as Ada sees it on a laptop and Kofi on a phone in the dark theme."""
    sockets = {name: await Socket.open(server) for name in MOVES_MADE}
    for name, socket in sockets.items():
        await socket.ok("hello", name=name)
    code = await open_lobby(*sockets.values(), game="pile_up", deal="617")
    await sockets["Ada"].ok("start", race=code)
    line = await sockets["Ada"].solution(code)
    for name, count in MOVES_MADE.items():
        await sockets[name].play(code, line[:count])

    visitors = []
    for name, device, theme in (("Ada", LAPTOP, "light"), ("Kofi", PHONE, "dark")):
        look = {"color_scheme": theme, "device_scale_factor": SHARPNESS}
        visitor = await Visitor.arrive(
            browser, server, token=sockets[name].token, device=device, **look
        )
        await visitor.goto(f"/r/{code}")
        visitors.append(visitor)
    await visitors[0].spot(line[MOVES_MADE["Ada"]][0]).click()
    clock = visitors[0].page.get_by_role("timer")
    await expect(clock).to_have_text(CLOCK_SHOWS, timeout=60_000)
    pictures = await asyncio.gather(*(visitor.page.screenshot() for visitor in visitors))
    for socket in sockets.values():
        await socket.close()
    return pictures


async def _retake(server: ServerProcess) -> None:
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        pictures = await _picture_race(browser, server)
        page = await browser.new_page(device_scale_factor=SHARPNESS)
        encoded = (base64.b64encode(picture).decode() for picture in pictures)
        await page.set_content(_SIDE_BY_SIDE.format(*encoded))
        await page.locator("body").screenshot(path=IMAGES / "race.png", omit_background=True)
        await browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ServerProcess(env=build_page(folder)) as running:
        asyncio.run(_retake(running))
    print(f"Wrote {IMAGES / 'race.png'}")
