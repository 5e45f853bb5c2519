"""Finding a roster in a sheet: its header, its rows, and the columns that could matter."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.rosters.grid import DITTO, Cell, Grid, Line, Skipped
from bot.rosters.roster import MOST_ROWS, first_few, too_many_rows
from bot.rosters.spreadsheet import cells, columns, headings, totals

MOST_TITLE_ROWS = 50
_MOST_HEADINGS = 500
_SAMPLED_ROWS = 200
# The grid goes back to the bot, where no cap holds, and a small workbook can make a vast one.
_MOST_KEPT_BYTES = 16 * 1024 * 1024
_MOST_KEPT_CELLS = 12 * MOST_ROWS

Numbered = tuple[int, list[Cell]]


class Merge(NamedTuple):
    column: int
    first_row: int
    last_row: int


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: Iterator[Numbered]
    merges: list[Merge] = field(default_factory=list)
    separator: str = ""  # none in a workbook
    hidden: set[int] = field(default_factory=set)


class _Top(NamedTuple):
    """A sheet's first rows, and what they seem to be."""

    sureness: int
    sheet: Sheet
    titles: list[Numbered]
    header: Numbered | None
    body: list[Numbered]


_NO_HEADER, _PART_OF_A_HEADER, _BY_CHARACTER, _BY_PLAYER, _BY_ID = range(5)


def roles_in(row: Sequence[Cell], currency: Currency) -> set[str]:
    claims = (headings.claim(cell, currency) for cell in row[:_MOST_HEADINGS])
    return {role for role, rank in filter(None, claims) if rank < headings.UNSURE}


def _sureness(roles: set[str]) -> int:
    owners = {"id": _BY_ID, "player": _BY_PLAYER, "character": _BY_CHARACTER}
    if "balance" not in roles:
        return _NO_HEADER
    return max(owners.get(role, _NO_HEADER) for role in roles)


def _is_empty(row: Sequence[Cell]) -> bool:
    return not any(not isinstance(cell, str) or cell.strip() for cell in row)


def _filled(rows: Iterator[Numbered]) -> Iterator[Numbered]:
    return ((number, row) for number, row in rows if not _is_empty(row))


def _top(sheet: Sheet, currency: Currency) -> _Top | None:
    rows = [_trimmed(each) for each in islice(_filled(sheet.rows), MOST_TITLE_ROWS)]
    if not rows:
        return None
    roles = [roles_in(row, currency) for _, row in rows]
    at = max(range(len(rows)), key=lambda index: _sureness(roles[index]))
    if sureness := _sureness(roles[at]):
        return _Top(sureness, sheet, rows[:at], rows[at], rows[at + 1 :])
    # With no header that is known, one is whatever row of words stands above the first numbers.
    is_number = cells.BalanceReader(currency).is_number
    tidied = [[cell for cell in map(cells.tidied, row) if cell != ""] for _, row in rows]
    is_data = [len(row) > 1 and any(map(is_number, row)) for row in tidied]
    first = is_data.index(True) if any(is_data) else len(rows)
    above = [index for index in range(first) if len(tidied[index]) > 1]
    if above:
        at = max(reversed(above), key=lambda index: len(roles[index]))
        return _Top(_PART_OF_A_HEADER, sheet, rows[:at], rows[at], rows[at + 1 :])
    return _Top(_NO_HEADER, sheet, rows[:first], None, rows[first:])


def _trimmed(numbered: Numbered) -> Numbered:
    number, row = numbered
    return number, row[:_MOST_HEADINGS]


def grid_in(kind: Fact, sheets: list[Sheet], currency: Currency) -> Grid:
    """Make the grid of whichever sheet is likeliest to be the roster."""
    tops = [top for sheet in sheets if (top := _top(sheet, currency))]
    if not tops:
        raise Refusal("roster_empty")
    best = max(tops, key=lambda top: top.sureness)
    rosters = [top for top in tops if top.sureness >= _BY_CHARACTER]
    if len(equals := [top.sheet.title for top in rosters if top.sureness == best.sureness]) > 1:
        raise Refusal("several_rosters", titles=equals[:5])
    if not best.header and not best.body:
        raise Refusal("no_header", first=cells.tidied(best.titles[0][1][0]))
    grid = _gather(kind, best, currency)
    if others := [top.sheet.title for top in rosters or tops if top is not best]:
        grid.guesses.append(Fact("one_sheet_read", title=best.sheet.title, others=others[:3]))
    if not best.header:
        grid.guesses.append(Fact("header_missing"))
    return grid


def _gather(kind: Fact, top: _Top, currency: Currency) -> Grid:
    rest = _filled(top.sheet.rows)
    sample = top.body + [_trimmed(each) for each in islice(rest, _SAMPLED_ROWS)]
    header = [str(cells.tidied(cell)) for cell in top.header[1]] if top.header else None
    width = len(header or sample[0][1])
    if not top.sheet.separator:
        width = max([width, *(len(row) for _, row in sample)])
    survey = columns.Survey(header, width, [row for _, row in sample], currency)
    grid, kept = survey.empty_grid(kind)
    notes = [at for at in survey.balances if header and _has_notes_after(header, at)]
    split: list[str] = []
    last, room = 0, _MOST_KEPT_BYTES
    every_row = chain(top.titles, filter(None, [top.header]), sample, rest)
    for count, (number, row) in enumerate(every_row):
        place = f"row {number}"
        if count > MOST_ROWS + 2 * MOST_TITLE_ROWS:
            raise too_many_rows()
        if number == last + 2:
            grid.skipped.append(Skipped(f"row {last + 1}", Fact("row_is_empty")))
        elif number > last + 2:
            grid.skipped.append(Skipped(f"rows {last + 1}–{number - 1}", Fact("rows_are_empty")))
        last = number
        if count < len(top.titles):
            grid.skipped.append(Skipped(place, Fact("row_is_a_title")))
        elif not top.header or number > top.header[0]:
            if top.sheet.separator and not _is_empty(row[width:]):
                raise Refusal("split_cell", place=place.capitalize())
            row += [""] * (max(kept, default=0) + 2 - len(row))
            if top.sheet.separator == "," and any(_may_be_split(row, at) for at in notes):
                split.append(place)
            line = _line(number, row, kept, number in top.sheet.hidden)
            grid.packed_lines.append(line.packed())
            room -= len(str(line.cells).encode())
            if room < 0 or len(grid.packed_lines) * len(kept) > _MOST_KEPT_CELLS:
                raise Refusal("too_much_besides")
    if split:
        grid.guesses.append(Fact("number_under_notes", places=first_few(split)))
    _mark_merges(grid, kept, top.sheet.merges)
    return grid


def _has_notes_after(header: list[str], column: int) -> bool:
    return any(not each or headings.is_for_notes(each) for each in header[column + 1 : column + 2])


def _may_be_split(row: list[Cell], column: int) -> bool:
    return bool(re.fullmatch(r"\d{1,3},\d{3}(\.\d+)?", f"{row[column]},{row[column + 1]}"))


def _line(number: int, row: list[Cell], kept: list[int], is_hidden: bool) -> Line:
    found = [cells.tidied(row[column]) for column in kept]
    user_ids = [user_id for cell in found if (user_id := cells.user_id_of(cell))]
    return Line(number, totals.is_a_total(str(row[0])[:100]), found, user_ids, is_hidden)


def _mark_merges(grid: Grid, kept: list[int], merges: list[Merge]) -> None:
    for index, column in enumerate(kept):
        ends = {each.first_row: each.last_row for each in merges if each.column == column}
        until = 0
        for at, line in enumerate(grid.lines if ends else ()):
            if line.number <= until and line.cells[index] == "":
                line.cells[index] = DITTO
                grid.packed_lines[at] = line.packed()
            until = max(until, ends.get(line.number, 0))
