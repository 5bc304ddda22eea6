import pytest

from race_server.live.logs import Logs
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


async def _nothing(*_):
    pass


SAFEGUARDS = {
    "the guard": [(Truth, "holds", lambda truth, append: True)],
    # A replica stuck at a gap looks quiet, so the check on quiet logs would repair it too.
    "the gap repair": [(Replica, "_repair_soon", lambda _: None), (Logs, "_check_quiet", _nothing)],
    "the timer lease": [(Truth, "lease", lambda truth, log, until: truth.timers.pop(log))],
}


@pytest.mark.parametrize("safeguard", SAFEGUARDS)
def test_the_simulation_fails_without(safeguard, monkeypatch):
    for removal in SAFEGUARDS[safeguard]:
        monkeypatch.setattr(*removal)
    with pytest.raises((AssertionError, TimeoutError, ExceptionGroup)):
        for seed in range(200):
            simulate(seed)
