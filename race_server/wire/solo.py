"""The requests of someone who plays alone: bots, practice, the daily deal and challenges."""

from race_server.wire.requests import AboutRace, Id, Request, WithOptions


class PlayNow(WithOptions, tag="play_now"):
    game: str
    bots: tuple[int, ...] = (1, 2)
    """The level of each."""
    key: Id | None = None


class Hint(AboutRace, tag="hint"):
    pass


class PlayDaily(Request, tag="play_daily"):
    game: str
    day: Id | None = None


class CreateChallenge(AboutRace, tag="create_challenge"):
    seat: int | None = None


class PlayChallenge(Request, tag="play_challenge"):
    challenge: Id
