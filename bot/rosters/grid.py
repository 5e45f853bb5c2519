"""The part of a spreadsheet that could matter, kept so that a GM can have it read another way."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from bot.facts import Fact
from bot.text.names import player_key

Role = Literal["balance", "id", "character", "player"]
# What a GM can choose: a column for each role, and how to read blank cells, hidden rows and a log.
Topic = Literal[Role, "blank-ids", "blank-players", "hidden-rows", "log"]
Picks = dict[Topic, int]
Cell = str | int | float
# In a workbook's cell that is merged with the one above. No tidied text is a tab.
DITTO = "\t"


class Skipped(NamedTuple):
    place: str
    reason: Fact


class Line(NamedTuple):
    number: int
    is_labelled_total: bool
    cells: list[Cell]
    user_ids: list[int]  # in any of its cells
    is_hidden: bool = False

    @property
    def place(self) -> str:
        return f"row {self.number}"

    def cell(self, column: int | None) -> Cell:
        return "" if column is None else self.cells[column]

    def packed(self) -> str:
        """The line as JSON: a fifth of the memory, and no work for the garbage collector."""
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def unpacked(cls, packed: str) -> "Line":
        return cls(*json.loads(packed))


@dataclass(frozen=True)
class Grid:
    kind: Fact
    headings: list[str]  # of the columns that are kept, which is what every index here counts
    every_heading: list[str]
    options: dict[Role, list[list[int]]]  # likeliest first: no column, one, or two to add up
    rivals: dict[Role, list[int]]  # columns whose heading claims the role
    purse: int | None
    has_header: bool
    packed_lines: list[str]
    skipped: list[Skipped]
    guesses: list[Fact]
    guessed_encoding: str | None = None
    date: int | None = None
    direction: int | None = None  # the column that says `earned` or `spent`

    @property
    def lines(self) -> Iterator[Line]:
        return map(Line.unpacked, self.packed_lines)

    def without(self, forgotten: set[int], places: Collection[str]) -> "Grid":
        """Drop forgotten members' lines, and any others that could be read as theirs."""
        players = [index for option in self.options["player"] for index in option]
        names = [index for option in self.options["id"] for index in option] + players[:1]
        if self.date is not None:  # a log may say only once whose a character is
            names += self.options["character"][0]

        def names_in(line: Line) -> set[str]:
            return {player_key(str(line.cells[at])) for at in names} - {""}

        with_their_ids = (line for line in self.lines if forgotten.intersection(line.user_ids))
        their_names = {name for line in with_their_ids for name in names_in(line)}
        lines, skipped = [], list(self.skipped)
        theirs: Line | None = None
        above = 0
        for line in self.lines:
            is_named = their_names and not line.user_ids and their_names & names_in(line)
            if forgotten.intersection(line.user_ids) or line.place in places or is_named:
                theirs = line
            elif theirs and (
                line.user_ids
                or line.number > above + 1
                or self.purse is not None
                or not theirs.user_ids
                or any(line.cells[at] not in ("", DITTO, theirs.cells[at]) for at in players[:1])
            ):
                theirs = None
            if theirs:
                skipped.append(Skipped(line.place, Fact("row_of_the_forgotten")))
            else:
                lines.append(line.packed())
            above = line.number
        return replace(self, packed_lines=lines, skipped=skipped)

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> "Grid":
        return replace(cls(**stored), skipped=[*map(Skipped._make, stored["skipped"])])
