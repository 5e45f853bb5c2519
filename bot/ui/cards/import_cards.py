"""What an import would do."""

from bot.engine.admin.imports import ImportPlan
from bot.facts import Fact
from bot.money import Currency, figure
from bot.rosters import export
from bot.text import clip, counted, listed_in_part, plain
from bot.ui.card import Card, fit
from bot.ui.names import LONGEST_SHOWN_NAME, bold
from bot.wording import say

_PREVIEW_LIST_ROOM = 1000
_MOST_LEFT_ALONE_SHOWN = 5


def import_preview(plan: ImportPlan, currency: Currency) -> Card:
    """Long for a large roster, so call it off the event loop."""
    roster = plan.roster
    skipped = [(place, say(why, currency)) for place, why in roster.skipped + plan.skipped]
    card = Card(
        f"### Import {say(roster.kind, currency)}?\n"
        f"{counted(len(plan.changes), 'purse')} to set · "
        f"{len(plan.unchanged):,} already right · {len(skipped):,} skipped"
    )
    if roster.guessed_encoding:
        card.text(say(Fact("not_unicode", encoding=roster.guessed_encoding), currency))
    card.text(_staked(plan, currency))
    notes = [*(say(note, currency) for note in roster.notes), *_left_alone(plan, currency)]
    card.lines([f"-# {note}" for note in notes], spare=2 * _PREVIEW_LIST_ROOM + 350)
    more = "…and {count} more, in the file."
    changes = [
        f"{bold(change.name)} (<@{change.row.user_id}>): "
        f"{'new' if change.before is None else figure(change.before)} → "
        f"{currency.amount(change.row.amount)}"
        for change in plan.changes
    ]
    skips = [f"Skipped {place}: {reason}" for place, reason in skipped]
    lists = [fit(lines, _PREVIEW_LIST_ROOM, more) for lines in (changes, skips)]
    for text, _ in lists:
        card.text(text)
    if not all(is_whole for _, is_whole in lists):
        card.file(*_preview_file(plan, skipped))
    return card


def _left_alone(plan: ImportPlan, currency: Currency) -> list[str]:
    """A misspelt name, or a character made before the move, would otherwise go unnoticed."""
    purses = [
        f"{plain(clip(purse.name, LONGEST_SHOWN_NAME))} ({currency.amount(purse.balance)})"
        for purse in plan.left_alone
    ]
    kept = listed_in_part(purses, _MOST_LEFT_ALONE_SHOWN)
    note = f"⚠️ These members also keep characters that the file does not name: {kept}."
    return [note] if purses else []


def _preview_file(plan: ImportPlan, skipped: list[tuple[str, str]]) -> export.File:
    lines = [
        (
            change.row.place,
            f"<@{change.row.user_id}>",
            export.as_text(change.name),
            "new" if change.before is None else export.number(change.before),
            export.number(change.row.amount),
            "",
        )
        for change in plan.changes
    ]
    lines += [(place, "", "", "", "", why) for place, why in skipped]
    header = ("place", "user_id", "character", "before", "after", "skipped_because")
    return export.fitted(export.File("preview.csv", export.table(header, lines)))


def _staked(plan: ImportPlan, currency: Currency) -> str:
    stakes = [
        f"{plain(clip(each.name, LONGEST_SHOWN_NAME))} ({currency.amount(each.amount)} in "
        f"#{each.match_number})"
        for each in plan.staked
    ]
    if not stakes:
        return ""
    return (
        "⚠️ These have open stakes, and whatever comes back is added to the purse that you set: "
        f"{listed_in_part(stakes, _MOST_LEFT_ALONE_SHOWN)}."
    )
