"""`race-server serve`"""

import asyncio
import logging
import os
import secrets
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

import click

from race_server.cli import addresses
from race_server.cli.assembly import assemble
from race_server.cli.banner import show_banner
from race_server.cli.limit_options import limit_options
from race_server.cli.store_options import store_options
from race_server.gateway.limits import Limits
from race_server.gateway.listener import Listener
from race_server.gateway.page_files import BUILT_IN, PageFiles
from race_server.gateway.site import Site
from race_server.live.node import Node
from race_server.live.solver import SolverPool
from race_server.store.contract import CannotOpen, Unavailable
from race_server.store.opening import open_store


@dataclass(frozen=True)
class Settings:
    redis_url: str | None
    data_dir: Path | None
    site: Site
    limits: Limits
    keep_races_days: float | None


def _public_url(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    return addresses.public_origin(url) if url else None


def _networks(
    _: click.Context, __: click.Parameter, texts: Sequence[str]
) -> list[IPv4Network | IPv6Network]:
    try:
        return [
            ip_network(part, strict=False) for text in texts for part in text.split(",") if part
        ]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="RACE_HOST",
    show_default=True,
    help="Address to listen on. 0.0.0.0 lets in the local network.",
)
@click.option(
    "--port", default=8765, type=click.IntRange(0, 65535), envvar="RACE_PORT", show_default=True
)
@store_options
@click.option(
    "--public-url",
    metavar="URL",
    envvar="RACE_PUBLIC_URL",
    callback=_public_url,
    help="The address that friends open, behind a tunnel or proxy.",
)
@click.option(
    "--trusted-proxy",
    metavar="CIDR",
    multiple=True,
    envvar="RACE_TRUSTED_PROXY",
    callback=_networks,
    help="A proxy whose X-Forwarded headers are believed. May be repeated.",
)
@click.option(
    "--keep-races",
    metavar="DAYS",
    type=click.FloatRange(0, min_open=True, max=100_000),
    envvar="RACE_KEEP_RACES",
    help="Delete races this long after their end. By default they are kept for ever.",
)
@limit_options
def serve(
    host: str,
    port: int,
    redis_url: str | None,
    data_dir: Path | None,
    public_url: str | None,
    trusted_proxy: list[IPv4Network | IPv6Network],
    keep_races: float | None,
    limits: Limits,
) -> None:
    """Host races."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    sockets = addresses.bind(host, port)
    site = _site(sockets[0], public_url, trusted_proxy)
    settings = Settings(redis_url, data_dir, site, limits, keep_races)
    try:
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(_run(settings, sockets))
    except (CannotOpen, Unavailable) as error:
        raise click.ClickException(str(error)) from None


def _site(
    bound: socket.socket, public_url: str | None, proxies: Sequence[IPv4Network | IPv6Network]
) -> Site:
    if public_url is not None:
        return Site("public", public_url, proxies)
    if addresses.is_loopback(bound):
        return Site("computer", None, proxies)
    return Site("network", addresses.network_url(bound), proxies)


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    with suppress(ImportError):
        import uvloop

        return uvloop.new_event_loop
    return None


async def _run(settings: Settings, sockets: Sequence[socket.socket]) -> None:
    async with AsyncExitStack() as stack:
        store = await open_store(redis_url=settings.redis_url, data_dir=settings.data_dir)
        stack.push_async_callback(store.close)
        solver = SolverPool(settings.limits.solver_queue)
        stack.callback(solver.close)
        node = Node(store, solver, secrets.SystemRandom())
        stack.push_async_callback(node.stop)
        files = PageFiles(Path(os.environ.get("RACE_STATIC_DIR", BUILT_IN)))
        listener = Listener(assemble(node, settings.limits, settings.site, files))
        node.start()
        if settings.keep_races_days is not None:
            node.retention.keep_for(round(settings.keep_races_days * 86_400_000))
        stop = _stop_on_signals()
        await listener.listen(sockets)
        stack.push_async_callback(listener.drain)
        own_url = addresses.own_url(sockets[0])
        show_banner(own_url, settings.site, store.description, await store.warnings())
        await stop.wait()


def _stop_on_signals() -> asyncio.Event:
    # Not `loop.add_signal_handler`, which Windows lacks.
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
