"""Rows of cells, from an .xlsx file."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time, timedelta
from typing import Any

from bot.errors import Refusal
from bot.rosters.grid import Cell
from bot.rosters.spreadsheet.layout import Merge, Numbered, Sheet

LARGEST_UNPACKED_BYTES = 100 * 1024 * 1024
MOST_COLUMNS = 100
MOST_SHEETS = 50
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_ROW = re.compile(rb"<(?:\w+:)?row\b([^<>]*)>")
_ROW_NUMBER = re.compile(rb"""\br=["'](\d{1,7})""")
_HIDDEN = re.compile(rb"""\bhidden=["'](?:1|true)|\bht=["']0(?:\.0+)?["']""")
# A part that only each kind of zip file has.
_OTHER_FORMATS = {
    "content.xml": "an OpenDocument file (.ods)",
    "Index/Document.iwa": "an Apple Numbers file",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
}


@contextmanager
def sheets(data: bytes) -> Iterator[list[Sheet]]:
    """Open a workbook's visible sheets. Their rows are read as they are asked for."""
    import openpyxl  # slow to import, and seldom needed

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_BYTES:
            raise Refusal("workbook_too_large")
        for part in _OTHER_FORMATS.keys() & archive.namelist():
            raise Refusal("other_format", format=_OTHER_FORMATS[part])
        # Its warnings are about styles and extensions that a roster can do without.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with closing(book):
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            yield [_sheet(archive, sheet) for sheet in visible[:MOST_SHEETS]]
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal("workbook_unreadable") from error


def _sheet(archive: zipfile.ZipFile, sheet: Any) -> Sheet:
    # To find merged cells and hidden rows, openpyxl would load the whole sheet.
    xml = archive.read(sheet._worksheet_path)
    return Sheet(sheet.title[:40], _rows(sheet), _merges(xml), hidden=set(_hidden_rows(xml)))


def _rows(sheet: Any) -> Iterator[Numbered]:
    sheet.reset_dimensions()  # some programs write the wrong ones
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        yield number, [*map(_cell, row[:MOST_COLUMNS])]


def _cell(value: object) -> Cell:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case time() | timedelta():
            return "(a time)"
        case int() | float():
            return value
    return str(value)


def _hidden_rows(xml: bytes) -> Iterator[int]:
    number = 0
    for row in _ROW.finditer(xml):
        given = _ROW_NUMBER.search(row[1])
        number = int(given[1]) if given else number + 1
        if _HIDDEN.search(row[1]):
            yield number


def _merges(xml: bytes) -> list[Merge]:
    from openpyxl.utils import column_index_from_string

    return [
        Merge(column_index_from_string(column.decode()) - 1, int(first), int(last))
        for column, first, last in _MERGE.findall(xml)
    ]
