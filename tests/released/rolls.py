"""Seeded requests for `/roll`, in release 1's notation and near it.

`PYTHONPATH=RELEASE python tests/released/rolls.py COUNT` prints that release's totals, to compare
with another's. `fixtures/release-1/rolls.jsonl` is release 1's first 600.
"""

import json
import sys
from random import Random

from bot.dice.rolling import roll_request
from bot.errors import Refusal


def _sum(chance, depth=0):
    pieces = _term(chance, depth)
    for _ in range(chance.choice([0, 0, 1, 1, 2])):
        pieces += [chance.choice("++++--*/x×−÷"), *_term(chance, depth)]
    return pieces


def _term(chance, depth):
    kind = chance.random()
    if kind < 0.25:
        return [str(chance.randint(0, 12))]
    if kind < 0.32:
        return [chance.choice("+-"), *_term(chance, depth)]
    if kind < 0.42 and depth < 2:
        opening, closing = chance.choice(["()", "[]"])
        return [opening, *_sum(chance, depth + 1), closing]
    pieces = [chance.choice(["", "", "1", "2", "3", "4", "8", "12"]), "d"]
    pieces.append(chance.choice(["2", "4", "6", "6", "10", "20", "20", "100", "%", "f"]))
    for _ in range(chance.choice([0, 0, 0, 1, 1, 2])):
        modifier = chance.choice(["!", "k", "kh", "kl", "d", "dl", "dh"])
        pieces += [modifier, "" if modifier == "!" else chance.choice(["", "1", "1", "2", "4"])]
    return pieces


def request(seed):
    chance = Random(seed)
    pieces = _sum(chance)
    if chance.random() < 0.15:
        word = chance.choice(["adv", "dis", " advantage", " with adv ", "disadv"])
        pieces.insert(chance.choice([0, len(pieces), chance.randint(0, len(pieces))]), word)
    if chance.random() < 0.1:
        pieces = [str(chance.randint(1, 4)), "#", *pieces]
    if chance.random() < 0.1:
        del pieces[chance.randrange(len(pieces))]
    spacing = chance.choice([0, 0, 0.2, 0.5, 1])
    text = "".join(piece + (" " if chance.random() < spacing else "") for piece in pieces)
    return text.upper() if chance.random() < 0.1 else text


def totals(text, seed=None):
    """None for a refusal. With no seed, the text seeds the dice."""
    chance = Random(text if seed is None else seed)
    try:
        rolled = roll_request(text, lambda sides: 1 + int(chance.random() * sides))
    except Refusal:
        return None
    return [result.total for result in getattr(rolled, "results", rolled)]


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        text = request(seed)
        print(json.dumps([text, totals(text)], ensure_ascii=False))
