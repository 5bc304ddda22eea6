from functools import partial

import pytest

from tests.tournaments.club import Club


@pytest.fixture
def open_club(connect, server):
    return partial(Club.open, connect, server)
