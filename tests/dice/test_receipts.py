import hashlib
import hmac
import json
import re
import secrets
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from bot.cli import main
from bot.dice import stream
from bot.dice.receipt import Receipt
from bot.dice.stream import face
from bot.engine.matches import clock, moves
from bot.engine.matches.view import view_match
from tests.support.inn import BRYNJA, Inn
from tests.support.refusals import reads_as, refused

SEED = bytes(range(32)).hex()
LUCK = ("by the beard", "Thráin")
RECEIPT = Receipt.sealed("craps", 12, SEED, LUCK, [(6, face(SEED, LUCK, n, 6)) for n in range(2)])
GUIDE = Path(__file__).parents[2] / "docs" / "checkable-dice.md"


def as_the_guide_says(phrases, index, sides):
    for attempt in range(100):
        message = "\n".join([f"{index}:{attempt}", *phrases]).encode()
        number = int(hmac.new(bytes.fromhex(SEED), message, hashlib.sha256).hexdigest()[:8], 16)
        if number < 2**32 // sides * sides:
            return number % sides + 1
    raise AssertionError


def test_the_guides_vectors_and_receipt_are_true():
    text = GUIDE.read_text(encoding="utf-8")
    vectors = re.findall(r"(?m)^\| `(\[.*\])` \| ([\d,]+) \| ([\d ]+) \|", text)
    assert len(vectors) >= 4
    for phrases, sides, faces in vectors:
        for roll in (as_the_guide_says, lambda *arguments: face(SEED, *arguments)):
            rolled = [
                roll(json.loads(phrases), index, int(sides.replace(",", "")))
                for index in range(len(faces.split()))
            ]
            assert rolled == list(map(int, faces.split()))
    assert RECEIPT.to_json() in text


def test_faces_are_even():
    counts = Counter(face(SEED, (), index, 11) for index in range(11_000))
    assert counts.keys() == set(range(1, 12)) and all(
        880 < count < 1120 for count in counts.values()
    )


def test_any_alteration_fails():
    (sides, first), second = RECEIPT.dice
    forgeries = [
        {"dice": ((sides, first % 6 + 1), second)},
        {"dice": (RECEIPT.dice[0],)},
        {"seed": "f" + SEED[1:]},
        {"commitment": "0" * 64},
        {"match": 13},
        {"luck": LUCK[::-1]},
        # Some of these phrases give the same two dice by chance.
        *({"luck": (f"forged {number}", "Thráin")} for number in range(300)),
    ]
    assert RECEIPT.fault() is None
    assert all(replace(RECEIPT, **forgery).fault() for forgery in forgeries)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("", "not_a_receipt"),
        ("[]", "not_a_receipt"),
        ("[" * 10**5, "not_a_receipt"),
        ("{}", "bad_receipt_field"),
        (RECEIPT.to_json().replace("[[6", "[[0"), "bad_receipt_field"),
    ],
    ids=range(5),
)
def test_other_text_is_not_a_receipt(text, kind):
    with refused(kind):
        Receipt.from_json(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_line_checks_a_receipt_with_no_database(tmp_path, capsys, encoding):
    path = tmp_path / "receipt.json"
    path.write_text(RECEIPT.to_json(), encoding=encoding, newline="\r\n")
    assert main(["verify", str(path)]) == 0 and RECEIPT.commitment in capsys.readouterr().out
    path.write_text(RECEIPT.to_json().replace("beard", "bread"), encoding=encoding)
    assert main(["verify", str(path)]) == 1
    assert reads_as("receipt_fails", capsys.readouterr().err.strip())


async def test_a_retried_move_rolls_the_same_dice_and_a_void_shows_the_seed(address):
    def roll_then_fail(transaction, actor):
        moves.move(transaction, actor, 1, view_match(transaction, 1).prompt, "3")
        clock.expire(transaction, 1)
        raise RuntimeError(view_match(transaction, 1).view.draw)

    async with Inn(address, scripted=False) as inn:
        match = await inn.duel()
        with pytest.raises(RuntimeError) as first_try:
            await inn.act(BRYNJA, roll_then_fail)
        match = await inn.run_out(await inn.move(BRYNJA, match, 3))
        assert match.view.draw == first_try.value.args[0]
        await inn.void(match)
        receipt = (await inn.proof(1)).receipt
        assert receipt.fault() is None and [sides for sides, _ in receipt.dice[:7]] == [
            *range(19, 12, -1)
        ]


def test_real_seeds_are_256_bits_and_differ(monkeypatch):
    monkeypatch.setattr(stream, "secrets", secrets)  # every other test has seeded ones
    seeds = {stream.new_seed() for _ in range(100)}
    assert len(seeds) == 100 and {len(bytes.fromhex(seed)) for seed in seeds} == {32}
