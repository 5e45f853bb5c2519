"""What release 1 rolled keeps its total, on the same dice."""

import json
import re
from pathlib import Path
from random import Random

from tests.released.rolls import request, totals

TABLE = Path(__file__).parent.parent / "fixtures/release-1/rolls.jsonl"
# Release 1 took these for a drop, or took the bonus before them for a count.
SPACED_DIE = re.compile(r"(?i)( |adv|dis|advantage)d *([2-9%f]|1\d)")


def test_recorded_totals():
    recorded = [json.loads(line) for line in TABLE.read_text("utf-8").splitlines()]
    rolled = {text: then for text, then in recorded if then is not None}
    changed = {text: now for text, then in rolled.items() if (now := totals(text)) != then}
    assert len(changed) < len(rolled) / 10
    assert all(now is None and SPACED_DIE.search(text) for text, now in changed.items())


def test_a_label_never_changes_a_total():
    for seed in range(300):
        text = request(seed).strip()
        if not text.endswith(" !"):  # before words, that opens a comment
            label = Random(seed).choice(["dex save", "[fire]", "red drake", "vs DC 15"])
            assert totals(f"{text} {label}", seed) == totals(text, seed), text
