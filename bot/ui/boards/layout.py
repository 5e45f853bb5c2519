"""The shape that every board has, and what a crowded one gives up to fit a phone."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from discord import ui

from bot.store.records.people import Person
from bot.ui.boards import height
from bot.ui.boards.games.base import Play
from bot.ui.boards.height import SMALL
from bot.ui.card import BUTTONS_PER_ROW, Button, Card, Control, in_rows
from bot.ui.names import LONGEST_SHOWN_NAME

_MARKUP = re.compile(r"\\(.)|\*\*|`|^-# | \(<@\d+>\)")
NAME_LENGTHS = (LONGEST_SHOWN_NAME, 16, 12, 8)


@dataclass(frozen=True)
class Layout:
    """The parts of a board, top to bottom."""

    colour: int
    headline: str  # the result, which is never given up
    header: list[str]
    voice: str  # the dealer's line
    dealer: Person | None  # for a portrait, as is `featured`
    play: Play
    picture: bytes | None
    featured: Person | None
    money: Sequence[list[str]]  # ways to say it, from the fullest to the briefest
    clock: str
    rows: Sequence[Sequence[Control]]
    top_row: Sequence[Button] = ()  # beneath the headline
    per_row: int = BUTTONS_PER_ROW
    is_small: bool = False


def joined(lines: Sequence[str]) -> str:
    return "\n".join(filter(None, lines))


def fitted(lay_out: Callable[[int], Layout], picture_name: str) -> Card:
    """Build the card in the fullest form that fits a phone, or else in the shortest.

    `lay_out` gives the board with its names cut to a length. The picture is the last thing to go.
    """
    lay_out = cache(lay_out)
    bare = _every_form(lambda longest: replace(lay_out(longest), picture=None))
    fitting = (form for form in chain(_every_form(lay_out), bare) if _height(form) <= height.SCREEN)
    chosen = next(fitting, None) or min(_every_form(lay_out), key=_height)
    (header, dealer), (play, featured), (footer, featured_below) = _texts(chosen)
    card = Card(colour=chosen.colour)
    if chosen.top_row:
        card.choice(_headline(chosen), chosen.top_row)
    else:
        card.text(_headline(chosen))
    _add(card, header, dealer)
    if chosen.picture:
        card.picture(picture_name, chosen.picture, _alt_text(chosen.play))
    _add(card, play, featured)
    if _has_divider(chosen):
        card.divider()
    _add(card, footer, featured_below)
    for row in chosen.rows:
        card.buttons(row, chosen.per_row)
    return card


def _every_form(lay_out: Callable[[int], Layout]) -> Iterator[Layout]:
    """Yield ever shorter forms: less ornament, then shorter names, and only then fewer figures."""
    plainest = []
    for longest in NAME_LENGTHS:
        for form in _forms(lay_out(longest)):
            yield form
        plainest.append(form)
    for _ in plainest[0].money[1:]:
        yield from (plainest := [*map(_briefer, plainest)])


def _forms(layout: Layout) -> Iterator[Layout]:
    """Give up wordiness, portraits, the dealer's line, large type, and then hints and emoji."""
    yield layout  # before any other is made, since it nearly always fits
    yield _briefer(layout)
    has_featured = layout.featured and layout.featured.portrait
    one_portrait = replace(layout, dealer=None) if has_featured else layout
    plain = replace(layout, dealer=None, featured=None)
    for form in (one_portrait, replace(one_portrait, voice=""), plain):
        yield form
        yield _briefer(form)
    yield (plain := replace(_briefer(plain), voice=""))
    yield (small := replace(plain, is_small=True))
    yield (small := _briefer(small))
    lines = [line for line in small.play.lines if line not in small.play.spare]
    yield (small := replace(small, play=replace(small.play, lines=lines)))
    yield replace(small, rows=[[*map(_without_emoji, row)] for row in small.rows])


def _without_emoji(button: Control) -> Control:
    if not isinstance(button, ui.Button):
        return button
    return Button(
        label=button.label, custom_id=button.custom_id, style=button.style, disabled=button.disabled
    )


def _briefer(layout: Layout) -> Layout:
    return replace(layout, money=layout.money[1:] or layout.money)


def _headline(layout: Layout) -> str:
    return layout.headline and height.LARGE + layout.headline


def _texts(layout: Layout) -> list[tuple[str, Person | None]]:
    """The texts above the picture, below it and below the divider, each with its portrait."""
    play, money, (heading, *header) = layout.play, layout.money[0], layout.header
    lines = [*(play.key if layout.picture else play.pictured), *play.lines]
    if layout.is_small:
        header, lines, money = _small(header), _small(lines), _small(money)
    middle = joined(lines)
    return [
        (joined([heading, *header, layout.voice]), layout.dealer),
        (middle, layout.featured),
        (joined([*money, layout.clock]), None if middle else layout.featured),
    ]


def _small(lines: Sequence[str]) -> list[str]:
    return [SMALL + line.removeprefix(SMALL) for line in joined(lines).splitlines()]


def _height(layout: Layout) -> int:
    total = height.SURROUND + height.DIVIDER * _has_divider(layout)
    for text, person in _texts(layout):
        total += height.of_text(text) + height.PORTRAIT * bool(text and person and person.portrait)
    total += height.of_picture(layout.picture) if layout.picture else 0
    rows = [layout.top_row, *(each for row in layout.rows for each in in_rows(row, layout.per_row))]
    return total + height.of_text(_headline(layout)) + sum(map(height.of_row, rows))


def _has_divider(layout: Layout) -> bool:
    _, (above, _), (below, _) = _texts(layout)
    return bool(above and below) and not layout.is_small


def _add(card: Card, text: str, person: Person | None) -> None:
    card.text(text, person.portrait if person else None, person.name if person else "")


def _alt_text(play: Play) -> str:
    """The words that the picture stands for, less the marks that a screen reader would spell."""
    sentences = []
    for line in (play.alt_text, *play.pictured):
        marks = (mark for mark in _MARKUP.sub(r"\1", line) if unicodedata.category(mark) != "So")
        if words := " ".join("".join(marks).split()):
            sentences.append(f"{words.removesuffix('.')}.")
    return " ".join(sentences)
