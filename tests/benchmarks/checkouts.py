"""The checkouts whose real processes take turns: this one, and any in ALEHOUSE_BENCH_BESIDE."""

import os
from pathlib import Path

from tests.support.wire.host import THIS_CHECKOUT


def checkouts():
    """Each by the name that its figures bear. An older one cannot open this one's databases."""
    found = {"this": THIS_CHECKOUT}
    if named := os.environ.get("ALEHOUSE_BENCH_BESIDE"):
        found["beside"] = Path(named).resolve()
        # Otherwise Python would find the installed package, and measure that in its place.
        assert (found["beside"] / "bot" / "__main__.py").is_file(), f"{named} is not a checkout"
    return found
