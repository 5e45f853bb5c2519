"""Rows of cells, from text with commas or the like between them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.errors import Refusal
from bot.money import Currency
from bot.rosters.grid import Cell
from bot.rosters.spreadsheet.layout import MOST_TITLE_ROWS, Sheet, roles_in

_SEPARATORS = ",;\t|"


def _split(text: str, separator: str, *, strict: bool) -> Iterator[list[Cell]]:
    # Spaces after a closing quote are harmless, but strict reading would refuse them.
    padding = re.compile(rf'(?<=[^"{separator}\n]") +(?=[{separator}\n]|\Z)')
    lines, number = (padding.sub("", line[0]) for line in re.finditer(r".*\n|.+", text)), 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            yield list(cells)
    except csv.Error:
        raise Refusal("stray_quote", row=number + 1) from None


def sheet(text: str, currency: Currency) -> Sheet:
    """Split text by whichever separator makes a header appear, or else splits the most rows."""
    head = text[:100_000]

    def fitness(separator: str) -> tuple[int, int, bool]:
        rows: list[list[Cell]] = []
        with suppress(Refusal):
            rows += islice(_split(head, separator, strict=False), MOST_TITLE_ROWS)
        roles = max((len(roles_in(row, currency)) for row in rows if len(row) > 1), default=0)
        # Where another mark does as well, the commas are inside numbers.
        return roles * (roles > 1), sum(len(row) > 1 for row in rows), separator != ","

    separator = max(_SEPARATORS, key=fitness)
    return Sheet("", enumerate(_split(text, separator, strict=True), 1), separator=separator)
