"""Finding a roster's columns by their headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.facts import Fact
from bot.text import folded

MOST_TITLE_ROWS = 50

# Each line is surer than the next, so "Discord ID" beats "Player" when a sheet has both.
_HEADINGS = {
    "member": (
        "userid discordid memberid playerid discorduserid ownerid snowflake uid",
        "id",
    ),
    "player": ("discord user member player owner discorduser mention playername username",),
    "character": (
        "character charactername char charname pc pcname oc ocname characters",
        "name names",
    ),
    "mina": (
        "mina minas currentmina currentminas balance balancemina minabalance currentbalance "
        "balances",
        "purse amount money coins gold funds wallet total credits",
        "cash bank",
    ),
    "purse": ("purseid",),
}
_RANKS = {
    heading: (column, rank)
    for column, ranks in _HEADINGS.items()
    for rank, headings in enumerate(ranks)
    for heading in headings.split()
}


def _candidates(cells: Sequence[object]) -> dict[str, list[int]]:
    """For each kind of column, the best-ranked cells that could head it."""
    found: dict[str, dict[int, list[int]]] = {}
    for index, cell in enumerate(cells):
        text = folded(cell[:100]) if isinstance(cell, str) else ""
        spellings = (re.sub(r"[\W_]", "", each) for each in (text, re.sub(r"[(\[].*", "", text)))
        if known := next((_RANKS[each] for each in spellings if each in _RANKS), None):
            found.setdefault(known[0], {}).setdefault(known[1], []).append(index)
    return {column: ranks[min(ranks)] for column, ranks in found.items()}


@dataclass(frozen=True)
class Columns:
    member: int | None
    player: int | None
    mina: int
    character: int | None
    purse: int | None
    headings: tuple[str, ...]

    @staticmethod
    def score(cells: Sequence[object]) -> int:
        return len(_candidates(cells))

    @classmethod
    def of(cls, cells: Sequence[object], place: str) -> "Columns | None":
        """`None` if this row is not the header."""
        found = _candidates(cells)
        if "mina" not in found or not found.keys() & {"member", "player", "character"}:
            return None
        for column, indexes in found.items():
            if len(indexes) > 1 and column != "player":
                raise Refusal(
                    "rival_balance_columns" if column == "mina" else "rival_columns",
                    place=place.capitalize(),
                    headings=[cells[index] for index in indexes[:5]],
                    column=column,
                )
        member, player, character, purse = (
            found[each][0] if each in found else None
            for each in ("member", "player", "character", "purse")
        )
        headings = tuple(str(cell or "").strip() for cell in cells)
        return cls(
            player if member is None else member,
            player,
            found["mina"][0],
            character,
            purse,
            headings,
        )

    def describe(self) -> Fact:
        used = {
            "members_column": self.member,
            "characters_column": self.character,
            "balances_column": self.mina,
        }
        columns = [
            Fact(kind, heading=self.headings[index])
            for kind, index in used.items()
            if index is not None
        ]
        ignored = [
            heading
            for index, heading in enumerate(self.headings)
            if heading and index not in (*used.values(), self.purse)
        ]
        if ignored:
            return Fact("columns_read_and_ignored", columns=columns, ignored=ignored[:5])
        return Fact("columns_read", columns=columns)
