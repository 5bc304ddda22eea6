from ipaddress import ip_network

import pytest

from race_server.gateway.site import Site

BEHIND_PROXY = Site("public", "https://race.example.org", [ip_network("127.0.0.0/8")])


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("127.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", ["198.51.100.1, 203.0.113.9", "127.0.0.2"], "203.0.113.9"),
        ("127.0.0.1", ["<script>"], "127.0.0.1"),
        ("::ffff:127.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("203.0.113.9", ["198.51.100.1"], "203.0.113.9"),
        ("2001:db8::1:2", [], "2001:db8::/64"),
    ],
)
def test_only_a_trusted_proxy_may_say_who_the_client_is(peer, forwarded, client):
    assert BEHIND_PROXY.client_address(peer, forwarded) == client


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://LAPTOP:8765", True),
        ("https://race.example.org", True),
        ("http://laptop:9999", False),
        ("https://race.example.org.example.net", False),
        ("null", False),
        ("http://[", False),
    ],
)
def test_a_page_must_come_from_this_server(origin, allowed):
    assert BEHIND_PROXY.allows_origin(origin, ["laptop:8765"]) == allowed
