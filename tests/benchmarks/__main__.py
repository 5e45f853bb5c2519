"""`scripts/bench`. It measures and reports; docs/performance.md has the targets and the method."""

import argparse
import asyncio
import json
import tempfile
from pathlib import Path

from bot.host.run import collect_garbage_seldom
from tests.benchmarks import rounds


async def measure(parts):
    figures = {}
    # Beside the project, since the temporary folder is often in memory, where commits are free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as shared:
        for part in parts:
            with tempfile.TemporaryDirectory(dir=shared) as folder:
                figures |= await part(Path(folder).resolve())
    return figures


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("--quick", action="store_true", help="throughput on 10,000 purses alone")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--only",
        nargs="+",
        help="throughput, table, loss_caps, postgres, size, pictures, long_jobs, stopping, "
        "uploading, cards, press, rush, distant_rush, neighbours, tournament, start",
    )
    options = parser.parse_args()
    parts = [rounds.throughput]
    if not options.quick:
        from tests.benchmarks import (
            cards,
            long_jobs,
            loss_caps,
            neighbours,
            pictures,
            press,
            starting,
            stopping,
            uploads,
            wire,
        )

        parts += [
            rounds.table,
            loss_caps.loss_caps,
            rounds.postgres,
            rounds.size,
            pictures.pictures,
            long_jobs.long_jobs,
            stopping.stopping,
            uploads.uploading,
            cards.cards,
            press.press,
            wire.rush,
            wire.distant_rush,
            neighbours.neighbours,
            neighbours.tournament,
            starting.start,
        ]
    collect_garbage_seldom()  # as in `alehouse run`
    chosen = [part for part in parts if not options.only or part.__name__ in options.only]
    figures = {name: round(value, 3) for name, value in asyncio.run(measure(chosen)).items()}
    lines = (f"{name:<40}{value:>14,}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


main()
