import pytest

from race_server.players import accounts
from race_server.players.accounts import LINK_MS, MAX_DEVICES, Account
from race_server.wire.errors import Refusal


def test_a_link_expires():
    offered = accounts.with_link(Account(0, ("own",)), "secret", now=0)
    assert len(accounts.with_device(offered, "secret", "token", LINK_MS - 1).token_hashes) == 2
    with pytest.raises(Refusal, match="expired"):
        accounts.with_device(offered, "secret", "token", LINK_MS)


def test_devices_are_limited():
    with pytest.raises(Refusal, match="Sign the others out"):
        accounts.with_link(Account(0, tuple(map(str, range(MAX_DEVICES)))), "secret", now=0)
