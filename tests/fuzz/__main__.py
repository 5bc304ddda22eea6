"""The long run: `python -m tests.fuzz [--seconds 60] [--seed 1] [--redis]`."""

import argparse
import asyncio
import contextlib
import itertools
import time
from collections import Counter, defaultdict
from random import Random

from tests.fuzz.readers import fuzz_entrants, fuzz_frames
from tests.fuzz.serving import fuzz_requests, fuzz_routes, fuzzed_server, sweep_requests
from tests.gateway.stage import Stage
from tests.gateway.surface import surface
from tests.support.redis_servers import RedisServer


async def run(server, first_seed, seconds):
    offered, totals = await surface(), defaultdict(Counter)
    stop_at = time.monotonic() + seconds
    for seed in itertools.count(first_seed):
        print(f"seed {seed}", end="\r", flush=True)
        totals["frames"] += fuzz_frames(Random(seed), offered, 10_000)
        totals["entrant lists"] += fuzz_entrants(Random(seed), 1_000)
        async with Stage(server) as stage:
            share = 1 if seed == first_seed else 0.05
            totals["requests"] += await sweep_requests(Random(seed), offered, stage, share)
            totals["requests"] += await fuzz_requests(Random(seed), offered, stage, 1_000)
            totals["HTTP requests"] += await fuzz_routes(Random(seed), offered, stage, 1_000)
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
    parser.add_argument("--redis", action="store_true", help="start a Redis, and use that")
    options = parser.parse_args()
    with (
        RedisServer() if options.redis else contextlib.nullcontext() as redis,
        fuzzed_server(redis=redis and redis.url) as fuzzed,
    ):
        asyncio.run(run(fuzzed, options.seed, options.seconds))
