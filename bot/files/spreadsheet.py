"""A GM's roster: a header somewhere near the top, then a row for each purse."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.errors import Refusal
from bot.files import cells
from bot.files.columns import MOST_TITLE_ROWS, Columns
from bot.files.roster import MOST_ROWS, Roster, too_many_rows
from bot.files.sheets import Cells, Sheet
from bot.text import LONGEST_NAME, counted, listed, quoted

_TOTAL = re.compile(r"(grand |sub-? ?)?(totals?|sum)\W*", re.IGNORECASE)
_NO_VALUE = ("", "-", "–", "—", "n/a", "na", "null", "none")
# Spreadsheets keep formatted empty rows long after the data ends.
_MOST_EMPTY_ROWS = 2**20

Numbered = Iterator[tuple[int, Cells]]


def _is_empty(row: Cells) -> bool:
    return not any(cell is not None and str(cell).strip() for cell in row)


def read(kind: str, sheets: list[Sheet]) -> Roster:
    found = []
    for title, rows in sheets:
        roster, numbered = Roster(kind), enumerate(rows, 1)
        if columns := _find_header(roster, numbered):
            found.append((title, roster, columns, numbered))
    if not found:
        raise Refusal(
            "I found no header row. Near the top there must be one with a `Discord ID` column and "
            "a `Mina` column; `Character` is optional. Names alone cannot identify a member."
        )
    if len(found) > 1:
        titles = listed([quoted(title) for title, *_ in found[:5]])
        raise Refusal(f"The sheets {titles} each hold a roster. Import one at a time, as CSV.")
    _, roster, columns, numbered = found[0]
    roster.notes.append(columns.describe())
    _read_body(roster, columns, numbered)
    _check_for_rounding(roster)
    return roster


def _check_for_rounding(roster: Roster) -> None:
    """A real id can end in zeros, but those of two members together hardly will."""
    ids = {row.user_id for row in roster.rows}
    if not ids or not all(map(cells.looks_rounded, ids)):
        return
    if len(ids) > 1:
        raise cells.rounded_ids(roster.rows[0].place, roster.rows[0].user_id)
    roster.notes.append("⚠️ That id ends in zeros. Check that the spreadsheet has not rounded it.")


def _find_header(roster: Roster, rows: Numbered) -> Columns | None:
    for number, row in islice(rows, MOST_TITLE_ROWS):
        if columns := Columns.of(row, f"row {number}"):
            return columns
        roster.skip(f"row {number}", "it is empty" if _is_empty(row) else "it is a title")
    return None


def _read_body(roster: Roster, columns: Columns, rows: Numbered) -> None:
    member_above: int | None = None
    inherited: list[str] = []
    empty_since: int | None = None
    filled = 0
    for number, row in rows:
        place = f"row {number}"
        if number > _MOST_EMPTY_ROWS or filled > MOST_ROWS + MOST_TITLE_ROWS:
            raise too_many_rows()
        if _is_empty(row):
            member_above, empty_since = None, empty_since or number
            continue
        if empty_since:
            _skip_empty(roster, empty_since, number - 1)
        empty_since, filled = None, filled + 1
        member, name, balance = _fields(row, columns, place)
        user_id = cells.user_id_of(member, place)
        is_merged = not cells.text_of(member) and member_above is not None and name
        if user_id is None and any(_TOTAL.fullmatch(cells.text_of(cell)) for cell in row[:5]):
            roster.skip(place, "it is a total")
        elif user_id is None and not is_merged:
            roster.skip(place, _why_no_member(row, member, place))
        elif cells.text_of(balance).lower() in _NO_VALUE:
            roster.skip(place, "it has no balance")
        elif len(name) > LONGEST_NAME:
            roster.skip(place, f"its name is over {LONGEST_NAME} characters")
        elif owner := user_id or member_above:
            roster.add(place, owner, name or None, cells.balance_of(balance, place))
            inherited += [place] * (user_id is None)
        member_above = user_id or (member_above if is_merged else None)
    if inherited:
        roster.notes.append(
            f"{counted(len(inherited), 'row')} had a blank id, which I read as a merged cell: "
            f"the same member as above ({listed(inherited[:5])})."
        )


def _skip_empty(roster: Roster, first: int, last: int) -> None:
    if first == last:
        roster.skip(f"row {first}", "it is empty")
    else:
        roster.skip(f"rows {first}–{last}", "they are empty")


def _fields(row: Cells, columns: Columns, place: str) -> tuple[object, str, object]:
    if not _is_empty(row[len(columns.headings) :]):
        raise Refusal(
            f"{place.capitalize()} has more cells than the header. If a name or number holds a "
            'comma, put it in quotes: "1,250".'
        )
    padded = [*row, *[None] * (len(columns.headings) - len(row))]
    name = "" if columns.character is None else cells.name_of(padded[columns.character])
    return padded[columns.member], name, padded[columns.mina]


def _why_no_member(row: Cells, member: object, place: str) -> str:
    if Columns.of(row, place):
        return "it repeats the header"
    if text := cells.text_of(member):
        return f"{quoted(text)} is not a Discord id"
    return "it has no Discord id"
