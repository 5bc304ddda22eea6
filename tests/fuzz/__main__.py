"""The long run: `python -m tests.fuzz [--seconds 60] [--seed 1]`. Each round has its own seed."""

import argparse
import asyncio
import itertools
import time
from collections import Counter, defaultdict
from random import Random

from tests.fuzz.readers import fuzz_entrants, fuzz_frames
from tests.fuzz.serving import fuzz_requests, fuzz_routes, fuzzed_server
from tests.gateway.stage import Stage
from tests.gateway.surface import surface


async def run(server, first_seed, seconds):
    offered, totals = await surface(), defaultdict(Counter)
    stop_at = time.monotonic() + seconds
    for seed in itertools.count(first_seed):
        print(f"seed {seed}", end="\r", flush=True)
        totals["frames"] += fuzz_frames(Random(seed), offered, 20_000)
        totals["entrant lists"] += fuzz_entrants(Random(seed), 2_000)
        async with Stage(server) as stage:
            totals["requests"] += await fuzz_requests(Random(seed), offered, stage, 1_000)
            totals["HTTP requests"] += await fuzz_routes(Random(seed), offered, stage, 500)
        if time.monotonic() >= stop_at:
            break
    for target, outcomes in totals.items():
        spread = ", ".join(f"{outcome} {count:,}" for outcome, count in outcomes.most_common())
        print(f"{outcomes.total():>10,} {target}: {spread}")
    tried = sum(outcomes.total() for outcomes in totals.values())
    print(f"{tried:>10,} inputs tried with seeds {first_seed} to {seed}, and no fault found")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with fuzzed_server() as fuzzed:
        asyncio.run(run(fuzzed, options.seed, options.seconds))
