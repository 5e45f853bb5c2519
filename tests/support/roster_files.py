"""Files for an import, and what is read from them."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl

from bot.money import Currency
from bot.rosters.reading import read_again, read_roster
from bot.wording import say

SERVER, ONE, TWO = 700000000000000007, 812345678901234567, 1212345678901234567
MINA = Currency()
SHEET_PART = "xl/worksheets/sheet1.xml"


def read(data, encoding=None, currency=MINA):
    data = data if isinstance(data, str | bytes) else json.dumps(data)
    data = data if isinstance(data, bytes) else data.encode()
    return read_roster(data, SERVER, encoding, currency)


def saved(name):
    """A file as LibreOffice wrote it."""
    return (Path(__file__).parents[1] / "fixtures" / "workbooks" / name).read_bytes()


def purses(found):
    roster = found if hasattr(found, "rows") else read(found)
    return [(row.user_id, row.character, row.amount) for row in roster.rows]


def guesses(roster):
    return " ".join(say(guess, MINA) for guess in roster.guesses)


def choosing(roster, label):
    (pick,) = [
        (topic, str(index))
        for topic, options, _ in roster.choices
        for index, option in enumerate(options)
        if say(option, MINA) == label
    ]
    return read_again(roster, *pick, MINA)


def workbook(*sheets, merge=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def altered(book, part, old, new):
    """The workbook, with some of one part's XML replaced."""
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as before,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as after,
    ):
        for name in before.namelist():
            xml = before.read(name).decode()
            assert name != part or old in xml
            after.writestr(name, xml.replace(old, new, 1) if name == part else xml)
    return data.getvalue()
