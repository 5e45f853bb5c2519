"""Recognising what kind of file a GM has brought."""

import codecs
import io
import re
import zipfile

from bot.decoding import decode
from bot.errors import Refusal
from bot.facts import Fact
from bot.rosters import other_bots
from bot.rosters.roster import Roster, check_size
from bot.rosters.spreadsheet import rows, sheets

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# These spell host names, and take quadratic time over anything as long as a file.
_NOT_FOR_FILES = ("idna", "punycode")


def read_roster(data: bytes, server_id: int, encoding: str | None = None) -> Roster:
    """Goes by what the file holds, never by its name. A workbook has no use for `encoding`."""
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise Refusal("old_workbook")
    if data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data)):
        with sheets.workbook(data) as found:
            roster = rows.read(Fact("a_workbook"), found)
    else:
        roster = _read_text(data, server_id, encoding)
    if not roster.rows:
        raise _no_rows(roster)
    return roster


def _no_rows(roster: Roster) -> Refusal:
    if not roster.skipped:
        return Refusal("nothing_to_import", source=roster.kind)
    first = roster.skipped[:3]
    reasons = [Fact("row_skipped", place=place.capitalize(), reason=why) for place, why in first]
    if any(why.kind in ("row_has_no_id", "row_has_a_bad_id") for _, why in first):
        reasons.append(Fact("how_to_copy_an_id"))
    return Refusal("every_row_skipped", source=roster.kind, reasons=reasons)


def _read_text(data: bytes, server_id: int, encoding: str | None) -> Roster:
    text, guessed = _decode(data, encoding)
    text = re.sub(r"\A\s*```\w*\n|\n```\s*\Z", "", text)  # as when it was copied out of Discord
    if not text.strip():
        raise Refusal("roster_empty")
    if "\x00" in text:
        raise Refusal("roster_unreadable")
    if other_bots.looks_like_json(text):
        roster = other_bots.read(text, server_id)
    else:
        roster = rows.read(Fact("a_spreadsheet"), [("", sheets.delimited(text))])
    roster.guessed_encoding = guessed
    return roster


def _decode(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    try:
        if encoding and codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise LookupError(encoding)
        return decode(data, encoding)
    except UnicodeError:
        if encoding:
            raise Refusal("wrong_encoding", encoding=encoding) from None
        raise Refusal("roster_unreadable") from None
    except (LookupError, ValueError):
        raise Refusal("unknown_encoding", encoding=encoding) from None
