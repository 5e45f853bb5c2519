"""Rows of cells, from delimited text or a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice

from bot.errors import Refusal
from bot.rosters.spreadsheet.columns import MOST_TITLE_ROWS, Columns

LARGEST_UNPACKED_BYTES = 100 * 1024 * 1024
MOST_COLUMNS = 100
MOST_SHEETS = 50
_SEPARATORS = ",;\t|"

Cells = Sequence[object]
Sheet = tuple[str, Iterable[Cells]]


def _split(text: str, separator: str, *, strict: bool) -> Iterator[Cells]:
    if strict:
        # Spaces after a closing quote are harmless, but strict reading would refuse them.
        text = re.sub(rf'(?<=[^"{separator}\n]") +(?=[{separator}\n])', "", text)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):  # noqa: B007
            yield cells
    except csv.Error:
        raise Refusal("stray_quote", row=number + 1) from None


def delimited(text: str) -> Iterator[Cells]:
    """The separator is whichever one makes a header appear."""
    head = text[:100_000]

    def headings_found(separator: str) -> int:
        rows = islice(_split(head, separator, strict=False), MOST_TITLE_ROWS)
        return max((Columns.score(cells) for cells in rows), default=0)

    return _split(text, max(_SEPARATORS, key=headings_found), strict=True)


@contextmanager
def workbook(data: bytes) -> Iterator[list[Sheet]]:
    import openpyxl  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never reads past a member's declared size, so these sizes can be trusted.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_BYTES:
                raise Refusal("workbook_too_large")
        with warnings.catch_warnings():
            # They are about styles and extensions that a roster can do without.
            warnings.simplefilter("ignore")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with closing(book):
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in visible:
                sheet.reset_dimensions()  # some programs write the wrong ones
            yield [
                (sheet.title, sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True))
                for sheet in visible[:MOST_SHEETS]
            ]
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal("workbook_unreadable") from error
