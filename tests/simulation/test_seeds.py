import pytest

from race_server.live.replica import Replica
from tests.simulation.run import simulate
from tests.simulation.store import Truth


@pytest.mark.parametrize("first", range(0, 200, 25))
def test_every_promise_holds_under_faults(first):
    for seed in range(first, first + 25):
        try:
            simulate(seed)
        except Exception as failure:
            failure.add_note(f"Repeat it with: python -m tests.simulation --first {seed} --seeds 1")
            raise


@pytest.mark.parametrize("seed", [3, 4])
def test_a_seed_repeats_exactly(seed):
    assert simulate(seed) == simulate(seed)


@pytest.mark.parametrize(
    ("owner", "safeguard", "removed"),
    [
        (Truth, "holds", lambda truth, append: True),
        (Replica, "_repair_soon", lambda replica: None),
        (Truth, "lease", lambda truth, log, until: truth.timers.pop(log)),
    ],
    ids=["the guard", "the gap repair", "the timer lease"],
)
def test_the_simulation_fails_without(owner, safeguard, removed, monkeypatch):
    monkeypatch.setattr(owner, safeguard, removed)
    with pytest.raises((AssertionError, TimeoutError, ExceptionGroup)):
        for seed in range(200):
            simulate(seed)
