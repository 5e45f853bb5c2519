"""Rows of cells, from an .xlsx file.

It is parsed as a stream, since openpyxl builds whole rows and parts before anything can measure
them, and a few kilobytes can ask it for gigabytes.
"""

import io
import posixpath
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from xml.parsers import expat

from bot.errors import Refusal
from bot.rosters.spreadsheet.cells import LONGEST_CELL
from bot.rosters.spreadsheet.layout import Merge, Sheet
from bot.rosters.table import Cell

LARGEST_UNPACKED_BYTES = 100 * 1024 * 1024
MOST_COLUMNS = 100
MOST_SHEETS = 50
# Each of these is far beyond anything that a spreadsheet program writes for a roster.
_MOST_PARTS = 10_000
_MOST_TAGS = 6_000_000
_FREE_TAGS, _TAGS_PER_PACKED_BYTE = 200_000, 4
_MOST_TAG_NAMES = 5000
_DEEPEST = 64
_LONGEST_TAG = 1024 * 1024
_MOST_LISTED = 100_000  # styles, or merged ranges
_MOST_TEXT_BYTES = 50 * 1024 * 1024
_WIDEST_ROW = 16_384
_CHUNK_BYTES = 32 * 1024
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, expat.ExpatError),
    *(ArithmeticError, EOFError, LookupError, OSError, RuntimeError, ValueError),
)

Attributes = dict[str, str]


def _too_full() -> Refusal:
    return Refusal("too_much_besides")


class _Package:
    """The zip file, read within one allowance however often a part is asked for."""

    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > _MOST_PARTS:
            raise _too_full()
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        parts = self._archive.infolist()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED_BYTES:
            raise Refusal("workbook_too_large")
        # Workbooks use no others, and zipfile would unpack those without a limit.
        if {part.compress_type for part in parts} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise zipfile.BadZipFile
        self._bytes_left = LARGEST_UNPACKED_BYTES
        self._tags_allowed, self._tags_read = _FREE_TAGS, 0
        self._packed = {part.filename: part.compress_size for part in parts}

    def parse(
        self,
        path: str,
        opened: Callable[[str, Attributes], None],
        closed: Callable[[str, str], None] = lambda tag, text: None,
    ) -> Iterator[None]:
        """Pauses after each chunk. `closed` is given the text that came just before the tag."""
        depth, text = 0, ""

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal depth, text
            depth, text = depth + 1, ""
            opened(tag.rpartition(":")[2], attributes)

        def characters(more: str) -> None:
            nonlocal text
            text = (text + more)[: 4 * LONGEST_CELL]

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            closed(tag.rpartition(":")[2], text)

        def doctype(*_: object) -> None:
            raise ValueError("entities can unfold without end")

        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text, parser.StartDoctypeDeclHandler = True, doctype
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = characters
        # Real cells differ, so they cannot pack into next to nothing.
        self._tags_allowed += _TAGS_PER_PACKED_BYTE * self._packed.pop(path, 0)
        with self._archive.open(path) as part:
            while chunk := part.read(_CHUNK_BYTES):
                self._bytes_left -= len(chunk)
                self._tags_read += chunk.count(b"<") - chunk.count(b"</")
                parser.Parse(chunk)
                if (
                    self._bytes_left < 0
                    or self._tags_read > min(self._tags_allowed, _MOST_TAGS)
                    or depth > _DEEPEST
                    or len(names) > _MOST_TAG_NAMES
                    or part.tell() - parser.CurrentByteIndex > _LONGEST_TAG
                ):
                    raise _too_full()
                yield
        parser.Parse(b"", True)
        yield

    def listed(self, path: str, wanted: str) -> list[Attributes]:
        """The attributes of each tag of that kind."""
        found, size = [], 0

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal size
            if tag == wanted:
                found.append({key.rpartition(":")[2]: each for key, each in attributes.items()})
                size += sum(map(sys.getsizeof, (attributes, *attributes, *attributes.values())))

        for _ in self.parse(path, opened):
            if size > _MOST_TEXT_BYTES // 10:
                raise _too_full()
        return found

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that this one refers to, by its id."""
        folder, name = posixpath.split(path)
        found = self.listed(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for link in found
        }


class _Text:
    """Gathers a cell's runs of text, without the hints on how to pronounce them."""

    def __init__(self) -> None:
        self._text, self._is_hint = "", False

    def note(self, tag: str, text: str = "") -> None:
        if tag == "rPh":
            self._is_hint = not self._is_hint
        elif tag == "t" and not self._is_hint and len(self._text) < LONGEST_CELL:
            self._text += text

    def take(self) -> str:
        text, self._text = self._text, ""
        if "_x" in text:
            text = re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), text)
        return text if len(text) <= LONGEST_CELL else " ".join(text.split())[:LONGEST_CELL]


def _shared_strings(package: _Package, path: str) -> list[str]:
    strings, runs, size = [], _Text(), 0

    def closed(tag: str, text: str) -> None:
        nonlocal size
        runs.note(tag, text)
        if tag == "si":
            strings.append(runs.take())
            size += sys.getsizeof(strings[-1])

    for _ in package.parse(path, lambda tag, _: runs.note(tag), closed):
        if size > _MOST_TEXT_BYTES:
            raise _too_full()
    return strings


def _date_styles(package: _Package, path: str) -> set[str]:
    """A date is stored as a number, and must never be taken for a balance."""
    from openpyxl.styles import numbers  # slow to import, and seldom needed

    formats = {str(number): code for number, code in numbers.BUILTIN_FORMATS.items()}
    used: list[str] = []
    section = ""

    def opened(tag: str, attributes: Attributes) -> None:
        nonlocal section
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            formats[attributes["numFmtId"][:10]] = attributes["formatCode"][:100]
        elif (section, tag) == ("cellXfs", "xf"):
            used.append(attributes.get("numFmtId", "0")[:10])

    for _ in package.parse(path, opened):
        if len(used) + len(formats) > _MOST_LISTED:
            raise _too_full()
    dates = {number for number in set(used) if numbers.is_date_format(formats.get(number, ""))}
    return {str(style) for style, number in enumerate(used) if number in dates}


@lru_cache(1024)
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1


class _Worksheet:
    def __init__(self, strings: list[str], date_styles: set[str]) -> None:
        self.merges: list[Merge] = []
        self._strings, self._date_styles = strings, date_styles
        self._finished: list[tuple[int, list[Cell]]] = []
        self._row: list[Cell] = []
        self._cell: Attributes = {}
        self._number, self._column, self._runs = 0, -1, _Text()

    def rows(self, package: _Package, path: str) -> Iterator[tuple[int, list[Cell]]]:
        for _ in package.parse(path, self._opened, self._closed):
            if self._column >= _WIDEST_ROW or len(self.merges) > _MOST_LISTED:
                raise _too_full()
            yield from self._finished
            self._finished.clear()

    def _opened(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._cell, letters = attributes, attributes.get("r", "").rstrip("0123456789")
            self._column = _column(letters[:4].upper()) if letters else self._column + 1
        elif tag == "row":
            self._number = max(int(float(attributes.get("r", 0))), self._number + 1)
            self._row, self._column = [], -1
        elif tag == "rPh":
            self._runs.note(tag)
        elif tag == "mergeCell" and (
            found := re.fullmatch(r"([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})", attributes["ref"])
        ):
            self.merges.append(Merge(_column(found[1]), int(found[2]), int(found[3])))

    def _closed(self, tag: str, text: str) -> None:
        if tag == "v" and text and self._column < MOST_COLUMNS:
            self._put(self._value(text))
        elif tag in ("t", "rPh"):
            self._runs.note(tag, text)
        elif tag == "is":
            self._put(self._runs.take())
        elif tag == "row" and self._row:
            self._finished.append((self._number, self._row))

    def _put(self, cell: Cell) -> None:
        if 0 <= self._column < MOST_COLUMNS:
            self._row += [""] * (self._column + 1 - len(self._row))
            self._row[self._column] = cell

    def _value(self, text: str) -> Cell:
        match self._cell.get("t", "n"):
            case "s":
                return self._strings[int(text)]
            case "b":
                return "TRUE" if int(text) else "FALSE"
            case "n" if self._cell.get("s", "0") in self._date_styles:
                return "(a date)"
            case "n":
                return int(text) if text.isdecimal() and len(text) < 30 else float(text)
        return text


@contextmanager
def sheets(data: bytes) -> Iterator[list[Sheet]]:
    """The visible ones. Their rows are read as they are asked for."""
    try:
        package = _Package(data)
        book = dict(package.links("").values())["officeDocument"]
        links = package.links(book)
        parts = dict(links.values())
        shared, styles = parts.get("sharedStrings"), parts.get("styles")
        strings = _shared_strings(package, shared) if shared else []
        date_styles = _date_styles(package, styles) if styles else set()
        found: list[Sheet] = []
        for sheet in package.listed(book, "sheet"):
            kind, path = links[sheet["id"]]
            is_visible = sheet.get("state", "visible") == "visible"
            if kind == "worksheet" and is_visible and len(found) < MOST_SHEETS:
                reader = _Worksheet(strings, date_styles)
                found.append(Sheet(sheet["name"][:40], reader.rows(package, path), reader.merges))
        yield found
    except _DAMAGE as error:
        raise Refusal("workbook_unreadable") from error
