"""`alehouse verify`."""

from pathlib import Path

from bot.config import read_text
from bot.dice.receipt import LARGEST_RECEIPT_BYTES, Receipt
from bot.errors import Refusal
from bot.store.records.subjects import TOURNAMENT


def verify(path: Path) -> None:
    receipt = Receipt.from_json(read_text(path, LARGEST_RECEIPT_BYTES))
    if fault := receipt.fault():
        raise Refusal("receipt_fails", fault=fault)
    what = "this draw" if receipt.game == TOURNAMENT else f"match #{receipt.match}"
    print(
        f"Verified: all {len(receipt.dice)} dice of {what} follow from its seed "
        f"and phrases.\nCheck that this is the commitment you saw before it:\n{receipt.commitment}"
    )
