"""A card is its rank, then its suit: `TD`, `AS`."""

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"

SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))


def card_label(card: Card) -> str:
    """The card as people read it: `10♦`."""
    rank, suit = card[0], card[1]
    return ("10" if rank == "T" else rank) + SUIT_SIGNS[suit]
