"""The short codes that name races and tournaments."""

from random import Random

# No vowels, so that no code spells a word, and none of 0, 1 or L, which are misread.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
LENGTH = 6


def draw_code(random: Random) -> str:
    return "".join(random.choices(ALPHABET, k=LENGTH))


def draw_id(random: Random, bits: int = 64) -> str:
    return f"{random.getrandbits(bits):0{bits // 4}x}"


def canonical_code(text: str) -> str:
    return text.strip().upper()


def is_code(text: str) -> bool:
    return len(text) == LENGTH and not text.strip(ALPHABET)
