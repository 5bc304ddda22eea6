"""The page's weight, and how soon a tap is painted on a slow phone: `python -m benchmarks.page`."""

import asyncio
import math
import random
import re
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import click
from playwright.async_api import Browser, async_playwright

from race_server.games.catalog import GAMES
from tests.browser.visitor import PHONE, Visitor, build_page, launch_chromium
from tests.support.http import fetch
from tests.support.servers import ServerProcess
from tests.support.sockets import Socket, open_lobby

CPU_SLOWDOWN = 4
BOTS = 7
PAUSES_S = {"steady": (0.2, 0.2), "uneven": (0.1, 2.0)}
"""Between taps. The page draws rivals just after a tap, which helps less when the hand rests."""
UNREPORTED_MS = 16
TARGET_MS = 50

# Event Timing runs from the input to the presentation of the next frame, in steps of 8 ms.
_OBSERVE = f"""
window.painted = [];
new PerformanceObserver((entries) => {{
  for (const {{ name, duration }} of entries.getEntries()) {{
    if (name === "pointerdown") painted.push(duration);
  }}
}}).observe({{ type: "event", durationThreshold: {UNREPORTED_MS} }});
"""


def _sizes_kb(server: ServerProcess, folder: Path) -> dict[str, float]:
    """Each asset as it crosses the wire."""
    sizes = {}
    for file in (folder / "assets").iterdir():
        reply = fetch(server, f"/assets/{file.name}", headers={"Accept-Encoding": "gzip"})
        if "immutable" not in reply.headers["Cache-Control"]:
            raise click.ClickException(f"{file.name} is not cached for good")
        if file.suffix in (".js", ".css") and reply.headers["Content-Encoding"] != "gzip":
            raise click.ClickException(f"{file.name} is not served compressed")
        sizes[file.name] = len(reply.body) / 1000
    return sizes


def _weigh(server: ServerProcess, folder: Path) -> None:
    sizes = _sizes_kb(server, folder)
    first = set(re.findall(r'/assets/([^"]+)', fetch(server, "/").text))
    code = {name for name in sizes if name.endswith((".js", ".css"))}
    for label, names in {
        "Script and style of a first load, enough to race": code & first,
        "Script and style of all pages together": code,
        "Fonts and icon of a first load": first - code,
    }.items():
        print(f"{label}: {sum(sizes[name] for name in names):.1f} kB in {len(names)} files")


def _pause_s(chance: random.Random, shortest: float, longest: float) -> float:
    """Even on a logarithmic scale: mostly bursts, with a rest now and then."""
    return shortest * math.pow(longest / shortest, chance.random())


async def _tap_times_ms(
    browser: Browser, server: ServerProcess, game: str, pause_s: Callable[[], float]
) -> list[float]:
    """Win one race by touch, with animation and sound on, while seven bots move in their lanes."""
    host = await Socket.open(server)
    await host.ok("hello", name="Ann")
    code = await open_lobby(host, game=game, limit_s=3600)
    for _ in range(BOTS):
        await host.ok("add_bot", race=code, level=4)
    ann = await Visitor.arrive(
        browser, server, token=host.token, device=PHONE, reduced_motion="no-preference"
    )
    await ann.goto(f"/r/{code}")
    await ann.button("Start race").tap()
    moves, centres = await ann.solution(), await ann.spot_centres()
    devtools = await ann.page.context.new_cdp_session(ann.page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    await ann.page.evaluate(_OBSERVE)
    taps = 0

    async def tap(spot: int) -> None:
        nonlocal taps
        taps += 1
        await ann.page.touchscreen.tap(*centres[spot])
        await asyncio.sleep(pause_s())

    await ann.play_by_tapping(moves, tap)
    await host.seat(code, status="finished")
    painted: list[float] = await ann.page.evaluate("painted")
    await ann.page.context.close()
    await host.close()
    return painted + [UNREPORTED_MS] * (taps - len(painted))


async def _time_taps(browser: Browser, server: ServerProcess, races: int) -> None:
    for game, (rhythm, bounds) in product(GAMES.values(), PAUSES_S.items()):
        pause_s = partial(_pause_s, random.Random(0), *bounds)
        times = []
        for _ in range(races):
            times += await _tap_times_ms(browser, server, game.name, pause_s)
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        within = sum(time <= TARGET_MS for time in times) / len(times)
        print(
            f"{game.title}, {len(times)} {rhythm} taps with the CPU slowed {CPU_SLOWDOWN} times:"
            f" median {statistics.median(times):.0f} ms, 95th percentile {p95:.0f} ms,"
            f" worst {max(times):.0f} ms; {within:.1%} within {TARGET_MS} ms"
        )


async def _measure(server: ServerProcess, races: int) -> None:
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        await _time_taps(browser, server, races)
        await browser.close()


@click.command()
@click.option("--races", default=3, show_default=True, help="Races of each game; 0 only weighs.")
def main(races: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(env=build_page(folder)) as server,
    ):
        _weigh(server, Path(folder))
        if races:
            asyncio.run(_measure(server, races))


if __name__ == "__main__":
    main()
