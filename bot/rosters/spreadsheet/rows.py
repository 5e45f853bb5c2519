"""A GM's roster: a header somewhere near the top, then a row for each purse."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.errors import Refusal
from bot.facts import Fact
from bot.rosters.roster import MOST_ROWS, Roster, too_many_rows
from bot.rosters.spreadsheet import cells
from bot.rosters.spreadsheet.columns import MOST_TITLE_ROWS, Columns
from bot.rosters.spreadsheet.sheets import Cells, Sheet
from bot.text import LONGEST_NAME

_TOTAL = re.compile(r"\b(sub-?)?(totals?|sum)\b", re.IGNORECASE)
_NOTES = re.compile("note|comment|remark", re.IGNORECASE)
_NO_VALUE = ("", "-", "–", "—", "n/a", "na", "null", "none")
# Spreadsheets keep formatted empty rows long after the data ends.
_MOST_EMPTY_ROWS = 2**20

Numbered = Iterator[tuple[int, Cells]]


def _is_empty(row: Cells) -> bool:
    return not any(cell is not None and str(cell).strip() for cell in row)


def read(kind: Fact, sheets: list[Sheet]) -> Roster:
    found = []
    for title, rows in sheets:
        roster, numbered = Roster(kind), enumerate(rows, 1)
        if columns := _find_header(roster, numbered):
            found.append((title, roster, columns, numbered))
    if not found:
        raise Refusal("no_header", advice=Fact("how_to_copy_an_id"))
    if len(found) > 1:
        raise Refusal("several_rosters", titles=[title for title, *_ in found[:5]])
    _, roster, columns, numbered = found[0]
    roster.notes.append(columns.describe())
    _read_body(roster, columns, numbered)
    _check_for_rounding(roster)
    return roster


def _check_for_rounding(roster: Roster) -> None:
    """A real id can end in zeros, but seldom does."""
    suspects = [row for row in roster.rows if row.user_id and cells.looks_rounded(row.user_id)]
    count, members = (len({row.user_id for row in rows}) for rows in (suspects, roster.rows))
    if count > 1 and count >= members / 4:
        raise cells.rounded_ids(suspects[0].place, suspects[0].user_id)
    if suspects:
        roster.notes.append(Fact("id_ends_in_zeros", places=[row.place for row in suspects[:5]]))


def _find_header(roster: Roster, rows: Numbered) -> Columns | None:
    for number, row in islice(rows, MOST_TITLE_ROWS):
        if columns := Columns.of(row, f"row {number}"):
            return columns
        roster.skip(f"row {number}", Fact("row_is_empty" if _is_empty(row) else "row_is_a_title"))
    return None


def _read_body(roster: Roster, columns: Columns, rows: Numbered) -> None:
    member_above: int | None = None
    player_above = ""
    inherited: list[str] = []
    unreadable: list[tuple[str, Fact]] = []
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
        member, name, balance, purse_id = _fields(row, columns, place)
        user_id = cells.user_id_of(member, place)
        player = (
            "" if columns.player is None else cells.name_of([*row, *[None] * 100][columns.player])
        )
        player = "" if user_id and columns.player == columns.member else player
        is_merged = bool(
            not cells.text_of(member) and member_above and name and not purse_id
        ) and player in ("", player_above)
        is_unclaimed = name and (columns.player == columns.member or not cells.text_of(member))
        if user_id is None and _TOTAL.search(f"{cells.text_of(member)} {name} {row[0]}"):
            roster.skip(place, Fact("row_is_a_total"))
        elif user_id is None and not is_merged and (not is_unclaimed or Columns.of(row, place)):
            roster.skip(place, _why_no_member(row, member, place))
        elif cells.text_of(balance).lower() in _NO_VALUE:
            roster.skip(place, Fact("row_has_no_balance"))
        elif len(name) > LONGEST_NAME:
            roster.skip(place, Fact("row_name_too_long", most=LONGEST_NAME))
        else:
            owner = user_id or (member_above if is_merged else None)
            try:
                amount = cells.balance_of(balance, place)
            except Refusal as refusal:
                unreadable.append((place, refusal.fact))
            else:
                roster.add(place, owner, name or None, amount, player, purse_id)
            inherited += [place] * is_merged
        player_above = player_above if is_merged else player
        member_above = user_id or (member_above if is_merged else None)
    if unreadable:
        raise _all_at_once(unreadable)
    if inherited:
        roster.notes.append(Fact("ids_merged", rows=len(inherited), places=inherited[:5]))


def _all_at_once(unreadable: list[tuple[str, Fact]]) -> Refusal:
    """So that a GM need not upload the file again for each bad balance."""
    (_, first), *rest = unreadable
    if not rest:
        return Refusal(first.kind, **first.values)
    return Refusal("several_bad_balances", first=first, places=[place for place, _ in rest])


def _skip_empty(roster: Roster, first: int, last: int) -> None:
    if first == last:
        roster.skip(f"row {first}", Fact("row_is_empty"))
    else:
        roster.skip(f"rows {first}–{last}", Fact("rows_are_empty"))


def _fields(row: Cells, columns: Columns, place: str) -> tuple[object, str, object, str]:
    padded = [*row, *[None] * (len(columns.headings) + 1 - len(row))]
    after = columns.mina + 1
    spills_into_notes = _NOTES.match("".join(columns.headings[after : after + 1])) and (
        re.fullmatch(r"\d{1,3},\d{3}(\.\d+)?", f"{padded[columns.mina]},{padded[after]}")
    )
    if spills_into_notes or not _is_empty(row[len(columns.headings) :]):
        raise Refusal("split_cell", place=place.capitalize())
    name, purse_id = (
        "" if index is None else cells.name_of(padded[index])
        for index in (columns.character, columns.purse)
    )
    return (
        None if columns.member is None else padded[columns.member],
        name,
        padded[columns.mina],
        purse_id,
    )


def _why_no_member(row: Cells, member: object, place: str) -> Fact:
    if Columns.of(row, place):
        return Fact("row_repeats_header")
    if text := cells.text_of(member):
        return Fact("row_has_a_bad_id", cell=text)
    return Fact("row_has_no_id")
