import asyncio

import pytest

from race_server.client import Client, Refusal
from race_server.client.connection import socket_url


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("127.0.0.1:8765", "ws://127.0.0.1:8765/ws"),
        ("ws://[::1]:8765/ws", "ws://[::1]:8765/ws"),
        ("https://race.example.org/r/ABC234", "wss://race.example.org/ws"),
    ],
)
def test_any_address_of_a_server_leads_to_its_socket(address, url):
    assert socket_url(address) == url


@pytest.mark.parametrize("address", ["", "ftp://race.example.org", "http://"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(ValueError, match="not a server's address"):
        Client(address, name="Ann")


@pytest.mark.parametrize("who", [{}, {"name": "Ann", "token": "secret"}])
def test_a_client_is_one_player(who):
    with pytest.raises(ValueError, match="name for a new player or a token"):
        Client("127.0.0.1:8765", **who)


async def test_a_token_brings_the_player_back(server, new_client):
    ann = await new_client(server, "Ann")

    back = await new_client(server, token=ann.token)

    assert (back.player, back.name) == (ann.player, "Ann")


async def test_a_bad_token_is_refused_on_opening(server, new_client):
    with pytest.raises(Refusal) as refusal:
        await new_client(server, token="nobody's")

    assert refusal.value.code == "bad_token"


async def test_a_server_out_of_reach_is_an_error_on_opening(server, new_proxy, new_client):
    network = new_proxy(server)
    network.go_offline()

    with pytest.raises(ConnectionError, match=f"Cannot reach {network.ws_url}"):
        await new_client(network, "Ann")


async def test_closing_ends_every_wait(server):
    async with Client(server.url, name="Ann") as ann:
        race = await ann.create("suits_up")
        calls = (push async for push in ann.pushes() if push["t"] == "assigned")
        waits = [asyncio.ensure_future(wait) for wait in (race.started(), anext(calls))]

    for wait in (*waits, race.ready()):
        with pytest.raises(ConnectionError, match="closed"):
            await wait


async def test_a_bot_is_marked(server, new_client):
    race = await (await new_client(server, "Ann")).create("suits_up")

    joined = await (await new_client(server, "Robot", bot=True)).join(race.code)

    assert [seat.bot for seat in joined.seats] == [False, True]
