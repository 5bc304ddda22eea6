"""Deal numbers. A number gives the same cards on every machine, in every release."""

import random
import reprlib
from collections.abc import Callable

from race_server.games.cards import RANKS, SUITS, Card
from race_server.wire.errors import Refusal

MAX_DEAL = 10**20 - 1

_FIRST_LONG_DEAL = 32000
_DECK_BY_RANK = tuple(rank + suit for rank in RANKS for suit in SUITS)
_DECK_BY_SUIT = tuple(rank + suit for suit in "CSHD" for rank in RANKS)


def parse_deal(text: str) -> int:
    digits = text.strip().lstrip("0")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= len(str(MAX_DEAL))):
        raise _not_a_deal(text)
    return int(digits)


def dealt_cards(deal: int) -> tuple[Card, ...]:
    """The 52 cards in the order in which they are dealt."""
    if not 1 <= deal <= MAX_DEAL:
        raise _not_a_deal(deal)
    if deal < _FIRST_LONG_DEAL:
        deck, draw_below = list(_DECK_BY_RANK), _congruential_draws(deal)
    else:
        deck, draw_below = list(_DECK_BY_SUIT), _twister_draws(deal)
    # Random.shuffle() is not promised to stay the same across Python versions.
    for place in range(len(deck) - 1, 0, -1):
        other = draw_below(place + 1)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(reversed(deck))


def _congruential_draws(state: int) -> Callable[[int], int]:
    def draw_below(limit: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**31
        return (state >> 16) % limit

    return draw_below


def _twister_draws(seed: int) -> Callable[[int], int]:
    generator = random.Random(seed)
    return lambda limit: int(generator.random() * limit)


def _not_a_deal(given: object) -> Refusal:
    return Refusal(
        "bad_option",
        f"A deal is a whole number from 1 to {MAX_DEAL}, not {reprlib.repr(given)}.",
    )
