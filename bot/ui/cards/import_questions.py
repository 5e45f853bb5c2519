"""What a GM must answer before an import: first who a row is, then what becomes of a purse."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from bot.engine.moving_in.changes import Change
from bot.engine.moving_in.import_plan import ImportPlan
from bot.engine.moving_in.import_previews import ALL, Answer
from bot.engine.moving_in.lookalikes import Lookalike
from bot.money import Currency, figure
from bot.rosters import export
from bot.rosters.roster import Row
from bot.text import counted
from bot.ui import button_ids as ids
from bot.ui.card import MOST_OPTIONS, PRIMARY, Card, button
from bot.ui.cards.import_lists import LIST_ROOM, listing, option, owner, whose
from bot.ui.names import named

QuestionT = TypeVar("QuestionT", Lookalike, Change)

_MOST_IN_MENU = MOST_OPTIONS - 1  # after the one for all


def ask(card: Card, plan: ImportPlan, currency: Currency, preview_id: int, which: int) -> None:
    """Add the questions of one kind, with buttons that answer `ALL`, or the one of that number."""
    answers: dict[str, Answer]
    if alike := plan.lookalikes:
        card.text(f"**{counted(len(alike), 'character')} may be here already.**")
        if not _add_list(card, alike, which, partial(_lookalike_line, currency=currency)):
            card.file(*_lookalikes_file(alike))
        card.text("-# `New character` makes a second character and purse.")
        _add_menu(card, [each.row for each in alike], preview_id, which, len(alike))
        answers = {"Same character": "same", "New character": "new"}
    else:
        purses = plan.undecided
        card.text(f"**The sheet would overwrite {counted(len(purses), 'purse')} in use.**")
        if not _add_list(card, purses, which, partial(_purse_line, currency=currency)):
            card.file(*_purses_file(purses))
        if any(it.earlier and it.row.amount - it.earlier < -(it.before or 0) for it in purses):
            card.text(
                "-# `Add the difference` stops at 0. `/gm history` shows where the rest went."
            )
        if left := plan.left_alone:
            card.text(f"-# `Set every purse` also overwrites {left:,} whose rows are unchanged.")
        rows = [each.row._replace(character=each.name) for each in purses[:_MOST_IN_MENU]]
        _add_menu(card, rows, preview_id, which, len(purses))
        answers = {"Set to the sheet": "set", "Add the difference": "add", "Leave them": "leave"}
        if all(each.earlier is None for each in _chosen(purses, which)):
            del answers["Add the difference"]
    card.buttons(
        button(label, ids.ImportAnswer(preview_id, answer, which), PRIMARY)
        for label, answer in answers.items()
    )


def _chosen(questions: list[QuestionT], which: int) -> list[QuestionT]:
    return questions if which == ALL else questions[which - 1 : which]


def _add_list(
    card: Card, questions: list[QuestionT], which: int, line: Callable[[QuestionT], str]
) -> bool:
    """List those that the buttons answer, and say whether all of them fitted."""
    chosen: list[QuestionT] = _chosen(questions, which)
    lines = [f"- {line(each)}" for each in chosen[:LIST_ROOM]]
    text, is_whole = listing(lines, len(chosen), min(LIST_ROOM, card.room // 2))
    card.text(text)
    return is_whole


def _add_menu(card: Card, rows: Sequence[Row], preview_id: int, which: int, count: int) -> None:
    if count > 1:
        each = [option(f"Only {row.character} ({row.place})") for row in rows[:_MOST_IN_MENU]]
        card.menu(
            ids.ImportFocus(preview_id),
            [f"Answer for all {count:,}" if count > 2 else "Answer for both", *each],
            which,
        )


def _lookalike_line(each: Lookalike, currency: Currency) -> str:
    row, known = each.row, each.known
    return (
        f"{named(row.character or '')} ({owner(row.user_id, row.member_name)}) may be "
        f"{named(known.name)} ({owner(known.user_id, known.player or '')}, "
        f"{'retired' if known.retired else currency.amount(each.balance)})"
    )


def _purse_line(change: Change, currency: Currency) -> str:
    held, listed = currency.amount(change.before or 0), figure(change.row.amount)
    if change.earlier is not None:
        listed = f"{figure(change.earlier)} → {listed}"
    return f"{whose(change)} has {held}. Sheet: {listed}"


def _holder(user_id: int | None, player: str) -> str:
    return f"<@{user_id}>" if user_id else export.as_text(player)


def _file(header: export.Line, lines: Iterable[export.Line]) -> export.File:
    return export.fitted(export.File("questions.csv", export.table(header, lines)))


def _lookalikes_file(alike: list[Lookalike]) -> export.File:
    lines = (
        (
            row.place,
            export.as_text(row.character or ""),
            _holder(row.user_id, row.member_name),
            export.as_text(known.name),
            _holder(known.user_id, known.player or ""),
            export.number(balance),
        )
        for row, known, balance in alike
    )
    return _file(("place", "character", "player", "may_be", "their_player", "their_purse"), lines)


def _purses_file(purses: list[Change]) -> export.File:
    lines = (
        (
            each.row.place,
            export.as_text(each.name),
            _holder(each.holder_id, each.row.member_name),
            export.number(each.before or 0),
            "" if each.earlier is None else export.number(each.earlier),
            export.number(each.row.amount),
        )
        for each in purses
    )
    return _file(("place", "character", "player", "purse", "sheet_before", "sheet_now"), lines)
