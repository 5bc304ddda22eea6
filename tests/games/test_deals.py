import pytest
from hypothesis import given
from hypothesis import strategies as st

from race_server.games.cards import RANKS, SUITS
from race_server.games.deals import MAX_DEAL, dealt_cards, parse_deal
from race_server.wire.errors import Refusal
from tests.games.known import DEALS


@pytest.mark.parametrize("number", DEALS)
def test_a_number_gives_its_known_cards(number):
    assert " ".join(dealt_cards(parse_deal(number))) == DEALS[number]


@given(st.integers(1, 40_000) | st.integers(1, MAX_DEAL))
def test_every_deal_is_one_whole_deck(deal):
    assert sorted(dealt_cards(deal)) == sorted(rank + suit for rank in RANKS for suit in SUITS)


def test_a_pasted_number_may_have_spaces_around_it_and_leading_zeros():
    assert parse_deal(" 00617\n") == 617


@pytest.mark.parametrize(
    "text",
    ["", "0", "-1", "+1", "1.0", "1e3", "1_000", "1 2", "x", "²", "١٢", str(10**20), "9" * 5000],
    ids=lambda text: text[:24],
)
def test_anything_else_is_refused_in_one_short_line(text):
    with pytest.raises(Refusal, match=f"from 1 to {MAX_DEAL}") as refused:
        parse_deal(text)
    assert refused.value.code == "bad_option"
    assert len(refused.value.message) < 100


@pytest.mark.parametrize("deal", [0, -1, MAX_DEAL + 1])
def test_no_cards_are_dealt_outside_the_range(deal):
    with pytest.raises(Refusal):
        dealt_cards(deal)
