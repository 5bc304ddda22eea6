"""Every limit on a client. Each is set well above what real play needs."""

from collections.abc import Callable
from dataclasses import dataclass

from race_server.wire.errors import Refusal


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 16_384
    upload_bytes: int = 1_048_576
    unread_bytes: int = 2_097_152
    hello_s: int = 10
    queued_requests: int = 5_000
    subscriptions: int = 64
    actions_per_seat: int = 5_000
    solver_queue: int = 500
    review_queue: int = 64
    page_size: int = 100

    rates: bool = True
    """False lifts all that follow, for load tests. They count by socket, address or player."""
    requests_burst: int = 1_000
    requests_per_minute: int = 6_000
    sockets_per_address: int = 2_000
    new_players_burst: int = 300
    new_players_per_minute: int = 120
    races_burst: int = 120
    races_per_minute: int = 120
    wrong_codes_burst: int = 100
    wrong_codes_per_minute: int = 30
    reviews_burst: int = 300
    reviews_per_minute: int = 120
    chat_burst: int = 6
    chat_per_minute: int = 30
    race_chat_burst: int = 100
    race_chat_per_minute: int = 300
    hints_burst: int = 60
    hints_per_minute: int = 120


class Bucket:
    """Allows a burst, then a steady rate."""

    __slots__ = ("_at", "_burst", "_per_ms", "_tokens")

    def __init__(self, burst: int, per_minute: int, now: int) -> None:
        self._burst, self._per_ms = burst, per_minute / 60_000
        self._tokens, self._at = float(burst), now

    def left(self, now: int) -> float:
        return min(self._burst, self._tokens + (now - self._at) * self._per_ms)

    def take(self, now: int) -> bool:
        tokens = self.left(now)
        if tokens < 1:
            return False
        self._tokens, self._at = tokens - 1, now
        return True


class Allowance:
    """A bucket for each address, or each player."""

    def __init__(
        self, what: str, burst: int, per_minute: int, now: Callable[[], int], *, enabled: bool
    ) -> None:
        self._what, self._burst, self._per_minute = what, burst, per_minute
        self._now, self._enabled = now, enabled
        self._buckets: dict[str, Bucket] = {}

    def spend(self, who: str) -> None:
        if not self._enabled:
            return
        now = self._now()
        if who not in self._buckets:
            self._buckets[who] = Bucket(self._burst, self._per_minute, now)
        if not self._buckets[who].take(now):
            raise self.refusal()

    def is_spent(self, who: str) -> bool:
        return who in self._buckets and self._buckets[who].left(self._now()) < 1

    def refusal(self) -> Refusal:
        return Refusal("rate_limited", f"Too many {self._what}. Wait a moment and try again.")

    def forget_idle(self) -> None:
        now = self._now()
        self._buckets = {
            who: bucket for who, bucket in self._buckets.items() if bucket.left(now) < self._burst
        }
