"""A tournament's board: its list of entrants, and then its bracket."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.engine.tournaments.view import TournamentView
from bot.games.bracket import Bracket
from bot.store.records.matches import Status
from bot.text import listed_in_part, plain
from bot.ui.boards import height, tournament_controls
from bot.ui.boards import tournament_words as words
from bot.ui.boards.height import LARGE, SMALL
from bot.ui.boards.layout import NAME_LENGTHS, joined
from bot.ui.boards.renaming import UNNAMED_TOURNAMENT, namer, unnamed
from bot.ui.card import BRASS, GREY, LONGEST_TEXT, Card, fit, length
from bot.ui.names import NO_BREAK, Namesake, in_brief, named
from bot.ui.pictures import bracket as picture
from bot.ui.pictures.canvas import lettered
from bot.wording import say

_MARKUP = re.compile(r"\\(.)|\*\*|^-# ")


class _Form(NamedTuple):
    """One way to fill the board."""

    above: list[str]
    picture: bytes | None
    below: list[str]
    alt_text: str = ""


def without_names(shown: TournamentView) -> TournamentView:
    """The same view with no user's text in it, for when AutoMod objects."""
    people = enumerate(shown.entrants.items(), 1)
    return replace(
        shown,
        name=UNNAMED_TOURNAMENT,
        game=shown.game.without_words(),
        currency=unnamed(shown.currency),
        organiser=replace(shown.organiser, name="The organiser"),
        referee=shown.referee and replace(shown.referee, name="The referee"),
        entrants={at: replace(who, name=f"Entrant {number}") for number, (at, who) in people},
    )


def render(shown: TournamentView, *, pictures: bool = True, names: bool = True) -> Card:
    """Build the board in the fullest form that fits a phone. It draws, so call it off the loop."""
    shown = told_apart(shown) if names else without_names(shown)
    rows, is_off = tournament_controls.rows(shown), shown.status == Status.CANCELLED
    if is_off:
        forms: Iterable[_Form] = [_called_off(shown)]
    elif shown.bracket is None:
        forms = _lobby(shown)
    else:
        forms = (_pictured if pictures else _in_words)(shown, shown.bracket)
    has_divider = shown.status == Status.LOBBY
    taken = height.SURROUND + height.DIVIDER * has_divider + sum(map(height.of_row, rows))
    form = _fullest(forms, height.SCREEN - taken)
    card = Card(joined(form.above), GREY if is_off else BRASS)
    if form.picture:
        card.picture("bracket.png", form.picture, form.alt_text)
    if has_divider:
        card.divider()
    card.lines([*filter(None, form.below)])
    for row in rows:
        card.buttons(row)
    return card


def told_apart(shown: TournamentView) -> TournamentView:
    rename = namer([], [*shown.entrants.values()])
    return replace(shown, entrants={at: rename(who) for at, who in shown.entrants.items()})


def _fullest(forms: Iterable[_Form], room: int) -> _Form:
    """The first form that fits in this height, or else the last."""
    for form in forms:
        text = joined([*form.above, *form.below])
        tall = height.of_text(text) + (height.of_picture(form.picture) if form.picture else 0)
        if tall <= room and length(text) <= LONGEST_TEXT:
            break
    return form


def _header(shown: TournamentView, names: words.Names) -> list[str]:
    champion = shown.bracket.champion if shown.bracket else None
    headline = "" if champion is None else f"{LARGE}👑 {plain(names[champion])} wins"
    return [headline, f"### 🏆 {shown.title}", words.terms(shown)]


def _rosters(shown: TournamentView) -> Iterator[str]:
    """Ever shorter lists of the entrants."""
    for longest in NAME_LENGTHS:
        names = [in_brief(name) for name in words.cut_names(shown, longest).values()]
        yield " · ".join(names)
        yield _small(names)
    for most in range(len(names) - 1, 0, -4):
        yield SMALL + listed_in_part(names, most)


def _lobby(shown: TournamentView) -> Iterator[_Form]:
    above = [*_header(shown, {}), *words.invitation(shown)]
    count = f"**{len(shown.entrants)} of {shown.seats} entered**"
    for roster in _rosters(shown):
        yield _Form(above, None, [count, roster, words.awaited(shown)])


def _called_off(shown: TournamentView) -> _Form:
    why = say(shown.remark, shown.currency) if shown.remark else ""
    refund = "Everything in the pot has gone back to those who paid it." * bool(shown.pot)
    return _Form([f"{LARGE}Called off", f"### 🏆 {shown.title}"], None, [why, refund])


def _in_words(shown: TournamentView, bracket: Bracket) -> Iterator[_Form]:
    """Every round. A large field fits no phone, and takes the longest names that Discord will."""
    forms = []
    for longest in NAME_LENGTHS:
        names = words.cut_names(shown, longest)
        past = [bout for bout in bracket.bouts if bout not in bracket.to_play]
        lines = [*words.prizes(shown, bracket, names), *words.now_playing(bracket, names)]
        lines += words.rounds(bracket, past, names)
        namesakes = [named(name) for name in names.values() if isinstance(name, Namesake)]
        forms.append(_Form(_header(shown, names), None, [*lines, _small(namesakes)]))
    yield from forms
    allowed = (it for it in forms if length(joined([*it.above, *it.below])) < LONGEST_TEXT)
    yield next(allowed, forms[-1])


def _small(parts: list[str]) -> str:
    return SMALL * bool(parts) + " · ".join(parts)


def _pictured(shown: TournamentView, bracket: Bracket) -> Iterator[_Form]:
    """Give up the list of open bouts, then the ends of names, and then the tree of sixteen."""
    cut = cache(lambda longest: words.cut_names(shown, longest))
    whole, numbers = cut(NAME_LENGTHS[0]), words.numbers(shown)
    plans = [picture.plan_for(bracket)]
    if (smaller := picture.plan_for(bracket, picture.LARGEST_TREE // 2)) not in plans:
        plans.append(smaller)
    for plan in plans:
        labels = picture.labels(whole, plan.plaque)
        drawn = {
            at: labels.get(at, f"{picture.NUMBERED}{number}") for at, number in numbers.items()
        }
        headings = {room: words.heading(room) for room in plan.headings}
        png = picture.draw(bracket, plan, drawn, headings, _banner(shown, bracket, drawn))
        seen = sorted({it for bout in plan.bouts for it in bracket.sides(bout) if it is not None})
        alt_text = _alt_text(bracket, plan, cut(NAME_LENGTHS[1]))
        for is_brief, lengths in ((False, NAME_LENGTHS[:2]), (True, NAME_LENGTHS)):
            for names in map(cut, lengths):
                key = [
                    f"**{numbers[at]}**{NO_BREAK}" * (at not in labels) + in_brief(names[at])
                    for at in seen
                    if at not in labels or isinstance(names[at], Namesake)
                ]
                key += ["🏳️ withdrew"] * any(at in bracket.withdrawn for at in seen)
                now = words.now_playing(bracket, None if is_brief else names)
                below = [_small(key), *now, *words.prizes(shown, bracket, names, is_brief=is_brief)]
                yield _Form(_header(shown, names), png, below, alt_text)


def _banner(shown: TournamentView, bracket: Bracket, drawn: words.Names) -> picture.Banner | None:
    if (champion := bracket.champion) is None:
        return None
    name, prize = shown.entrants[champion].name, shown.prizes.get(champion)
    takes = lettered(f"takes {shown.currency.amount(prize)}") if prize else ""
    return picture.Banner(
        f"Champion of {shown.name}" if lettered(shown.name) else "Champion",
        lettered(name) or drawn[champion],
        takes or f"the last of {len(shown.entrants)} standing",
    )


def _alt_text(bracket: Bracket, plan: picture.Plan, names: words.Names) -> str:
    past = plan.bouts.keys() - bracket.to_play
    lines = [*words.now_playing(bracket, names), *words.rounds(bracket, past, names)]
    parts = [part for line in lines for part in _MARKUP.sub(r"\1", line).split(" · ")]
    return fit(["The bracket.", *(f"{part.removeprefix('⚔️ ')}." for part in parts)], 1024)[0]
