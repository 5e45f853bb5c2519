"""What the boards of all a server's own games share."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Generic

from bot.games.own.base import CardT, OwnGame
from bot.games.own.dice import Dice, Pattern
from bot.text import listed, listed_in_part, plain
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import GameBoard, Play, picture_key
from bot.ui.boards.games.own import words
from bot.ui.card import length
from bot.ui.names import bold
from bot.ui.pictures import own as picture
from bot.ui.pictures.dice import stand_ins
from bot.ui.pictures.own import Chip, Row

LONGEST_RULES = 2200
LONGEST_REMINDER = 60  # of a rule, on a board
_THE_REST = "…Its card has the rest."
_ROOM_FOR_FACES = 120  # letters, shared among the rows, where words stand for the picture
_MOST_FACES_IN_A_KEY = 10

AGAINST_A_BANK = (
    "- With `seats`, up to six guests play, each for their own stake.\n"
    "- A payout is all that comes back, your stake included, and is never rounded.\n"
    f"{shared_rules.EVERY_MATCH}"
)


def about_patterns(dice: Dice, patterns: set[Pattern]) -> list[str]:
    """The fine print for a card that speaks of these."""
    lines = []
    if patterns - {Pattern.RUN}:
        lines.append("A throw need only contain a pattern: three alike hold a pair, too.")
    if Pattern.FULL_HOUSE in patterns:
        lines.append("A full house is three of one face and two of another.")
    if Pattern.RUN in patterns:
        order = ", in the order of the card's faces" * bool(dice.words)
        lines.append(f"A run is all {dice.count} dice in sequence{order}.")
    return [" ".join(lines)] if lines else []


def bulleted(lines: Iterable[str]) -> list[str]:
    return [f"- {line}" for line in lines]


def _in_words(row: Row, room: int) -> str:
    faces = words.faces_of(row.dice, row.faces, added=False).replace(" ·", ",")
    parts = [
        f"**{row.figure}**" if row.figure else "",
        faces if len(faces) <= room and faces != row.figure else "",
        row.note,
        f"{row.lives} {'life' if row.lives == 1 else 'lives'}" if row.lives else "",
    ]
    return ": ".join(filter(None, [bold(row.name), " · ".join(filter(None, parts))]))


def _key(rows: Sequence[Row], chips: Sequence[Chip]) -> list[str]:
    labelled: list[Row | Chip] = [*(row for row in rows if row.name), *chips]
    key = picture_key([each.name for each in labelled], [each.stand_in for each in labelled])
    dice = rows[0].dice
    shown = {face for row in rows if row.dice == dice for face in row.faces}
    faces = [
        f"{words.face(dice, face)} ({mark})"
        for face, mark in stand_ins(dice).items()
        if face in shown
    ]
    return [*key, f"-# {listed_in_part(faces, _MOST_FACES_IN_A_KEY)}"] if faces else key


def dice_table(
    rows: Sequence[Row], latest: int = 0, chips: Sequence[Chip] = (), *, has_head: bool = False
) -> Play:
    """A board's picture, and the words that stand for it."""
    told = [_in_words(row, _ROOM_FOR_FACES // len(rows)) for row in rows if row.name]
    if not any(row.faces for row in rows):
        told = [listed([bold(row.name) for row in rows if row.name])]
    draw = partial(picture.draw, rows, latest, chips, has_head=has_head)
    return Play([], picture=draw, alt_text="Dice on a table.", pictured=told, key=_key(rows, chips))


class OwnBoard(GameBoard, Generic[CardT]):
    game: OwnGame[CardT, Any, Any]
    dealers_lines = "own"

    @property
    def card(self) -> CardT:
        return self.game.card

    @abstractmethod
    def in_brief(self) -> str: ...

    @abstractmethod
    def rule_lines(self) -> list[str]:
        """The lines of `how_to_play`, the most needed first."""

    def how_to_play(self, rules: Any) -> str:
        story = [f"*{plain(self.card.about)}*"] if self.card.about else []
        lines, room = [*story, *self.rule_lines()], LONGEST_RULES - len(_THE_REST) - 2
        if length("\n".join(lines)) <= LONGEST_RULES:
            return "\n".join(lines)
        while length("\n".join(lines)) > room:
            lines.pop()
        return "\n".join([*lines, "", _THE_REST])
