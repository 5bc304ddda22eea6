"""The requests of a socket and of a race. Types are checked here, values where they are used."""

from typing import Annotated, ClassVar

from msgspec import UNSET, Meta, Struct, UnsetType

Id = Annotated[str, Meta(max_length=200)]
"""A code, a player id, a token or a key: never long."""


class Request(Struct, tag_field="t", kw_only=True):
    id: int

    needs_player: ClassVar[bool] = True
    """False lets an anonymous socket send it."""
    is_upload: ClassVar[bool] = False
    """True allows it the larger of the two size limits."""

    @property
    def is_heavy(self) -> bool:
        """Whether it may need the solver, or bring much to store."""
        return self.is_upload


class Hello(Request, tag="hello"):
    name: str | None = None
    token: Id | None = None
    bot: bool = False
    anonymous: bool = False

    needs_player = False


class Ping(Request, tag="ping"):
    needs_player = False


class Rename(Request, tag="rename"):
    name: str


class WithOptions(Request, kw_only=True):
    deal: str | UnsetType | None = UNSET
    seats: int | UnsetType = UNSET
    countdown_s: int | UnsetType = UNSET
    limit_s: int | UnsetType = UNSET
    undo: bool | UnsetType = UNSET
    boards: str | UnsetType = UNSET
    public: bool | UnsetType = UNSET
    rated: bool | UnsetType = UNSET
    practice: bool | UnsetType = UNSET
    difficulty: str | UnsetType | None = UNSET

    @property
    def is_heavy(self) -> bool:
        return isinstance(self.deal, str) or isinstance(self.difficulty, str)


class Create(WithOptions, tag="create"):
    game: str
    key: Id | None = None


class Configure(WithOptions, tag="configure"):
    race: Id
    game: str | None = None


class AboutRace(Request):
    race: Id


class Join(AboutRace, tag="join"):
    hold: Id | None = None


class Watch(AboutRace, tag="watch"):
    needs_player = False


class Leave(AboutRace, tag="leave"):
    needs_player = False


class Ready(AboutRace, tag="ready"):
    ready: bool


class Start(AboutRace, tag="start"):
    pass


class Act(AboutRace):
    n: int


class MakeMove(Act, tag="move"):
    move: Annotated[tuple[int, ...], Meta(max_length=8)]


class Undo(Act, tag="undo"):
    pass


class Restart(Act, tag="restart"):
    pass


class Resign(AboutRace, tag="resign"):
    pass


class End(AboutRace, tag="end"):
    pass


class Rematch(AboutRace, tag="rematch"):
    pass


class AddBot(AboutRace, tag="add_bot"):
    level: int
    key: Id | None = None


class Remove(AboutRace, tag="remove"):
    player: Id


class NameCommentator(AboutRace, tag="name_commentator"):
    player: Id
    commentator: bool = True
