"""CSV that a spreadsheet opens properly: ids and names intact, and no cell a formula."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain, islice
from typing import NamedTuple

from bot.money import figure
from bot.rosters.roster import MOST_ROWS, TILL_HEADING

# Under Discord's 10 MiB, with room for the rest of the request.
LARGEST_UPLOAD_BYTES = 9 * 1024 * 1024
FILES_PER_MESSAGE = 10
# Well under the rows that a spreadsheet can hold.
LEDGER_ROWS_PER_FILE = 250_000
# What a spreadsheet would run as a formula or turn into a number, date or truth value.
_UNSAFE = re.compile(
    r"[-=+@'＝＋－＠\d.($#]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d",
    re.IGNORECASE,
)

Line = Sequence[object]


class File(NamedTuple):
    name: str
    data: bytes


class LedgerLine(NamedTuple):
    at: float
    source: str
    source_name: str
    target: str
    target_name: str
    amount: int
    reason: str
    match_number: int | None
    entry_number: int | None
    note: str


def as_text(text: str) -> str:
    return f"'{text}" if _UNSAFE.match(text) else text


def from_text(text: str) -> str:
    return text[1:] if text.startswith("'") and _UNSAFE.match(text[1:]) else text


def number(amount: int) -> str:
    return figure(amount).replace(",", "").replace("−", "-")


def table(header: Line, lines: Iterable[Line]) -> bytes:
    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8-sig", newline="")  # Excel needs the mark
    # Quoting all text keeps a name in one cell where the spreadsheet splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(header)
    for line in lines:  # `writerows` would keep every other thread waiting until it was done
        writer.writerow(line)
    text.flush()
    return data.getvalue()


def fitted(file: File) -> File:
    """The file as it is, or zipped if it is too large to upload."""
    if len(file.data) <= LARGEST_UPLOAD_BYTES:
        return file
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    return File(f"{file.name.rpartition('.')[0]}.zip", packed.getvalue())


def in_messages(files: list[File]) -> list[list[File]]:
    messages: list[list[File]] = [[]]
    for file in files:
        size = sum(len(each.data) for each in (*messages[-1], file))
        if messages[-1] and (size > LARGEST_UPLOAD_BYTES or len(messages[-1]) == FILES_PER_MESSAGE):
            messages.append([])
        messages[-1].append(file)
    return messages


def _files(
    stem: str, header: Line, lines: Iterator[Line], most_rows: int, may_zip: bool
) -> list[File]:
    files: list[File] = []

    def add(part: list[Line]) -> None:
        file = File(f"{stem}{f'-{len(files) + 1}' * bool(files)}.csv", table(header, part))
        file = fitted(file) if may_zip else file
        if len(file.data) > LARGEST_UPLOAD_BYTES and len(part) > 1:
            add(part[: len(part) // 2])
            add(part[len(part) // 2 :])
        else:
            files.append(file)

    while (part := list(islice(lines, most_rows))) or not files:
        add(part)
    return files


def purse_id(server_id: int, character_id: int) -> str:
    """An id that finds a character after a change of name, on the server that exported it."""
    return f"purse:{character_id}:{server_id}"


def character_in(server_id: int, exported: str) -> int | None:
    """The character whom a `purse_id` means, if this server exported it."""
    found = re.fullmatch(rf"purse:([0-9]{{1,9}}):{server_id}", exported)
    return int(found[1]) if found else None


def balances(
    server_id: int,
    roster: Iterable[tuple[int, int, str, int]],
    unclaimed: Sequence[tuple[str, int, str, int]] = (),
) -> list[File]:
    """Write every balance as CSV, never zipped, so that each file can be imported as it is.

    Unclaimed characters have a player's name in place of an id, in a column of its own.
    """

    def line(member: str, player: str, character_id: int, name: str, amount: int) -> Line:
        cells = (member, as_text(name), number(amount), purse_id(server_id, character_id))
        return (*cells, as_text(player)) if unclaimed else cells

    lines = chain(
        # First, since an empty id beneath a member's would look like a merged cell.
        (line("", *each) for each in unclaimed),
        # Written as a mention, an id is text, which a spreadsheet will not round.
        (line(f"<@{each[0]}>", "", *each[1:]) for each in roster),
    )
    header = ("user_id", "character", "mina", "purse_id", *["player"] * bool(unclaimed))
    return _files("balances", header, lines, MOST_ROWS, may_zip=False)


def tills(found: Sequence[tuple[str, str, int]]) -> list[File]:
    """Write each till's account, name and balance, if there are any."""
    lines = [(account, as_text(name), number(amount)) for account, name, amount in found]
    return [File("tills.csv", table((TILL_HEADING, "tavern", "mina"), lines))] if lines else []


def ledger(transfers: Iterable[LedgerLine]) -> list[File]:
    header = "time_utc from from_name to to_name mina reason match entry note"
    lines = (
        (
            f"{datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M:%S}",
            line.source,
            as_text(line.source_name),
            line.target,
            as_text(line.target_name),
            number(line.amount),
            line.reason,
            line.match_number,
            line.entry_number,
            as_text(line.note),
        )
        for line in transfers
    )
    return _files("ledger", header.split(), lines, LEDGER_ROWS_PER_FILE, may_zip=True)
