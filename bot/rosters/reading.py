"""Recognising what kind of file a GM has brought."""

import io
import re
import zipfile
from dataclasses import replace

from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.rosters import other_bots
from bot.rosters.roster import Roster, check_size
from bot.rosters.spreadsheet import delimited, rows, workbook
from bot.rosters.spreadsheet.layout import grid_in
from bot.text.decoding import decode

_MINA = Currency()
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r"\s{0,100}<(\?xml|!doctype|html|table)", re.IGNORECASE)


def read_roster(
    data: bytes, server_id: int, encoding: str | None = None, currency: Currency = _MINA
) -> Roster:
    """Read a roster by what the file holds, never by its name. A workbook ignores `encoding`."""
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise Refusal("old_workbook")
    if data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data)):
        with workbook.sheets(data) as sheets:
            grid = grid_in(Fact("a_workbook"), sheets, currency)
        return rows.read(grid, {}, currency)
    return _read_text(data, server_id, encoding, currency)


def read_again(roster: Roster, topic: str, option: str, currency: Currency) -> Roster:
    """Read a roster's grid again, with one of its choices made another way."""
    choice = next((each for each in roster.choices if each.topic == topic), None)
    if not roster.grid or not choice or option not in map(str, range(len(choice.options))):
        raise Refusal("preview_gone")
    earlier = {each: pick for each, pick in roster.picks.items() if each != topic}
    return rows.read(roster.grid, earlier | {choice.topic: int(option)}, currency)


def _read_text(data: bytes, server_id: int, encoding: str | None, currency: Currency) -> Roster:
    text, guessed = _decode(data, encoding)
    if fence := re.match(r"\s{0,100}```\w{0,20}\n", text):  # as when it was copied out of Discord
        text = text[fence.end() :]
    text = text.rstrip().removesuffix("\n```")
    if not text:
        raise Refusal("roster_empty")
    if "\x00" in text:
        raise Refusal("roster_unreadable")
    if _MARKUP.match(text):
        raise Refusal("other_format", format="a web page or an XML file")
    if not other_bots.looks_like_json(text):
        grid = grid_in(Fact("a_spreadsheet"), [delimited.sheet(text, currency)], currency)
    elif isinstance(found := other_bots.read(text, server_id), Roster):
        return replace(found, guessed_encoding=guessed)
    else:
        grid = grid_in(Fact("another_bots_accounts"), [found], currency)
    return rows.read(replace(grid, guessed_encoding=guessed), {}, currency)


def _decode(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    try:
        return decode(data, encoding)
    except UnicodeError:
        if encoding:
            raise Refusal("wrong_encoding", encoding=encoding) from None
        raise Refusal("roster_unreadable") from None
    except (LookupError, ValueError):
        raise Refusal("unknown_encoding", encoding=encoding) from None
