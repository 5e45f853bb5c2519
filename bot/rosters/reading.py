"""Recognising what kind of file a GM has brought."""

import io
import re
import zipfile

from bot.errors import Refusal
from bot.rosters import other_bots
from bot.rosters.decoding import decode
from bot.rosters.roster import HOW_TO_COPY_AN_ID, Roster, check_size
from bot.rosters.spreadsheet import rows, sheets

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_roster(data: bytes, server_id: int) -> Roster:
    """Goes by what the file holds, never by its name."""
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise Refusal(
            "as_written",
            text="That is an old or password-protected workbook. Save it as plain .xlsx or CSV.",
        )
    if data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data)):
        with sheets.workbook(data) as found:
            roster = rows.read("an Excel workbook", found)
    else:
        roster = _read_text(data, server_id)
    if not roster.rows:
        why = "".join(f" {place.capitalize()}: {reason}." for place, reason in roster.skipped[:3])
        why += f" {HOW_TO_COPY_AN_ID}" * ("Discord id" in why)
        raise Refusal(
            "as_written", text=f"That looks like {roster.kind}, but no row can be imported.{why}"
        )
    return roster


def _read_text(data: bytes, server_id: int) -> Roster:
    text, guessed = decode(data)
    text = re.sub(r"\A\s*```\w*\n|\n```\s*\Z", "", text)  # as when it was copied out of Discord
    if not text.strip():
        raise Refusal(
            "as_written", text="That file is empty. Save it again, and upload the saved copy."
        )
    if "\x00" in text:
        raise Refusal(
            "as_written",
            text="That is not a file that I can read. Upload a CSV, TSV, .xlsx or JSON file.",
        )
    if other_bots.looks_like_json(text):
        roster = other_bots.read(text, server_id)
    else:
        roster = rows.read("a spreadsheet", [("", sheets.delimited(text))])
    if guessed:
        roster.notes.append(
            f"The file is not Unicode, so I read it as {guessed}. If a name looks wrong, cancel "
            "and save it as CSV UTF-8."
        )
    return roster
