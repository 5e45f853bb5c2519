"""The traditional games that a GM can start from."""

from pathlib import Path

_CARDS = Path(__file__).with_name("book.txt").read_text("utf-8").strip().split("\n\n")
BOOK: dict[str, str] = {card.split("\n")[0].removeprefix("name: "): card for card in _CARDS}
