"""What every game offers. Nothing outside a game's own modules knows its rules."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

Board = tuple[Any, ...]
"""Immutable and hashable, and already in its wire form."""

Move = tuple[int, ...]
Outcome = Literal["playing", "won", "lost"]
Verdict = Literal["winnable", "unwinnable", "unknown"]


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...] = ()


class Game(Protocol):
    name: str
    title: str
    default_limit_s: int
    has_dead_ends: bool
    """Whether legal play can leave a board that no longer wins."""

    def layout(self, deal: int) -> Board: ...

    def moves(self, board: Board) -> list[Move]: ...

    def play(self, board: Board, move: Move) -> Board:
        """The board after a move. Refuses a misshapen or an illegal one, saying why."""
        ...

    def outcome(self, board: Board) -> Outcome:
        """Judged at a glance: "lost" means that no move is left."""
        ...

    def progress(self, layout: Board, board: Board) -> int: ...

    def solve(self, board: Board, *, shortest: bool = True, budget: int | None = None) -> Solution:
        """Search at most `budget` positions (None: the game's default). Too slow for a loop."""
        ...
