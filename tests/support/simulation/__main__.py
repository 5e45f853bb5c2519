"""Long runs. A million steps, on SQLite files in memory and two cores:

TMPDIR=/dev/shm python -m tests.support.simulation --seed 1 --runs 100 --steps 10000 --jobs 2

A step costs more the longer its run has gone on, so many short runs are the cheaper way.
"""

import argparse
import asyncio
import gc
import logging
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from tests.support.databases import fresh_database
from tests.support.simulation import simulate


def run(seed, steps):
    """Gives no tally if it finds a fault, so that the other seeds go on."""
    logging.getLogger("bot").setLevel(logging.ERROR)
    gc.freeze()
    gc.set_threshold(20_000)
    began = time.monotonic()
    try:
        with tempfile.TemporaryDirectory() as folder, fresh_database(Path(folder)) as address:
            tally = asyncio.run(simulate(address, seed, steps))
    except Exception:
        traceback.print_exc()
        return None
    seconds = time.monotonic() - began
    print(f"Seed {seed}: no fault in {steps:,} steps, which took {seconds:.0f} s", file=sys.stderr)
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1, help="of the first run")
    parser.add_argument("--runs", type=int, default=1, help="each takes the next seed")
    parser.add_argument("--steps", type=int, default=10_000, help="in each run")
    parser.add_argument("--jobs", type=int, default=1, help="how many run at once")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.runs)
    with Pool(options.jobs) as pool:
        tallies = pool.map(partial(run, steps=options.steps), seeds, chunksize=1)
    for event, count in sorted(sum(filter(None, tallies), Counter()).items()):
        print(f"{count:>9,} {event}")
    if failed := [seed for seed, tally in zip(seeds, tallies, strict=True) if tally is None]:
        sys.exit(f"Seeds that found a fault, and are not counted above: {failed}")
