"""What an import would do."""

from itertools import chain

from bot.engine.core.confirmations import Asked
from bot.engine.moving_in.imports import ImportPlan
from bot.engine.moving_in.recognising import Change
from bot.engine.people.members import NAMELESS
from bot.facts import Fact
from bot.money import Currency, figure
from bot.rosters import export
from bot.rosters.roster import Roster, Row, Skipped
from bot.text import clip, counted
from bot.text.names import player_key
from bot.ui import button_ids as ids
from bot.ui.card import Card, button, fit, length
from bot.ui.cards.import_warnings import warnings_for
from bot.ui.names import bold, in_brief, named
from bot.wording import say

_LIST_ROOM = 1000
_SAMPLE_ROOM = 280
_ROOM_AFTER_WARNINGS = 1100
_HEADING_ROOM = 200  # for the word that things have changed
_LONGEST_OPTION = 100
# Listed last, so that they cannot crowd out a character who is skipped.
_HARMLESS = ("row_is_a_title", "row_is_empty", "rows_are_empty", "row_is_a_total")


def import_preview(asked: Asked[ImportPlan], currency: Currency) -> Card:
    """Show what an import would do. Slow for a large roster, so call it off the event loop."""
    plan, roster, preview_id = asked.plan, asked.plan.roster, asked.preview.id
    if roster.problem:
        return _blocked(roster, roster.problem, currency, preview_id)
    by_weight = sorted(roster.skipped + plan.skipped, key=lambda each: each[1].kind in _HARMLESS)
    skipped = [(place, say(why, currency)) for place, why in by_weight]
    unset = {row.place: row for row in roster.unset}
    card = Card(f"### Import {say(roster.kind, currency)}?")
    card.room -= _HEADING_ROOM
    card.lines(warnings_for(plan, currency), spare=_ROOM_AFTER_WARNINGS)
    counts = {"already right": len(plan.unchanged), "skipped": len(skipped)}
    card.text(
        f"**{counted(len(plan.changes), 'purse')} to set**"
        + "".join(f" · {count:,} {what}" for what, count in counts.items() if count)
    )
    if any(change.before is not None for change in plan.changes):
        card.text(
            "-# This overwrites whatever they have won, lost or paid since the file was made."
        )
    _add_menus(card, roster, currency, preview_id)
    card.text(_unclaimed(plan, currency)).divider()
    notes = fit([f"-# {say(note, currency)}" for note in roster.notes], card.room // 2)[0]
    changes = [_change_line(change, currency) for change in plan.changes[:_LIST_ROOM]]
    skips = [_skip_line(each, unset.get(each[0]), currency) for each in by_weight[:_LIST_ROOM]]
    room = min(_LIST_ROOM, (card.room - length(notes)) // 2)
    lists = [_listing(changes, len(plan.changes), room), _listing(skips, len(skipped), room)]
    for text, _ in lists:
        card.text(text)
    card.text(notes)
    if not all(is_whole for _, is_whole in lists):
        card.file(*_preview_file(plan, skipped, unset))
    return card.confirmation(ids.Import, preview_id)


def _listing(lines: list[str], count: int, room: int) -> tuple[str, bool]:
    """Fit a list whole, or else cut it to a sample, which keeps Confirm within reach."""
    more = "…and {count} more, in the file."
    text, is_whole = fit(lines, room, more, count)
    return (text, True) if is_whole else fit(lines, min(room, _SAMPLE_ROOM), more, count)


def _blocked(roster: Roster, problem: Fact, currency: Currency, preview_id: int) -> Card:
    card = Card(f"⚠️ {say(problem, currency)}\n{say(Fact('or_choose_columns'), currency)}")
    _add_menus(card, roster, currency, preview_id)
    return card.buttons([button("Cancel", ids.Import("no", preview_id))])


def _add_menus(card: Card, roster: Roster, currency: Currency, preview_id: int) -> None:
    for topic, options, chosen in roster.choices:
        labels = [say(option, currency) for option in options]
        labels = [label[0].upper() + _within(label[1:], _LONGEST_OPTION - 1) for label in labels]
        card.menu(ids.ImportChoice(preview_id, topic), labels, chosen)


def _within(text: str, room: int) -> str:
    return text if length(text) <= room else clip(text, room // 2)


def _unclaimed(plan: ImportPlan, currency: Currency) -> str:
    have_players = [bool(player_key(change.row.member_name)) for change in plan.unclaimed]
    if not have_players:
        return ""
    advice = [Fact("they_wait_for_players")] if any(have_players) else []
    if not all(have_players):
        advice.append(Fact("they_wait_for_a_gm"))
    count = say(Fact("will_be_unclaimed", count=len(have_players)), currency)
    return f"{count}\n-# {' '.join(say(fact, currency) for fact in advice)}"


def _change_line(change: Change, currency: Currency) -> str:
    if change.holder_id is None:
        player = in_brief(change.row.member_name)
        whose = f"{bold(change.name)} ({player or 'no player'})"
        if change.before is None:  # most lines of a first import, so kept to one on a phone
            return f"{whose}: {currency.amount(change.row.amount)}"
    elif change.name == NAMELESS and not change.row.character:
        whose = f"<@{change.holder_id}>"
    else:
        whose = f"{bold(change.name)} ({'goes to ' * change.is_handed_over}<@{change.holder_id}>)"
    before = "new" if change.before is None else figure(change.before)
    return f"{whose}: {before} → {currency.amount(change.row.amount)}"


def _skip_line(skipped: Skipped, row: Row | None, currency: Currency) -> str:
    which, why = skipped
    if row and row.character:
        which += f" ({named(row.character)})"
    elif row and row.user_id:
        which += f" (<@{row.user_id}>)"
    return f"{'-# ' * (why.kind in _HARMLESS)}Skipped {which}: {say(why, currency)}"


def _preview_file(
    plan: ImportPlan, skipped: list[tuple[str, str]], unset: dict[str, Row]
) -> export.File:
    changes = (
        (
            change.row.place,
            f"<@{change.holder_id}>" if change.holder_id else "",
            export.as_text(change.name),
            "new" if change.before is None else export.number(change.before),
            export.number(change.row.amount),
            "",
            "" if change.holder_id else export.as_text(change.row.member_name),
        )
        for change in plan.changes
    )
    names = {place: export.as_text(row.character or "") for place, row in unset.items()}
    skips = ((place, "", names.get(place, ""), "", "", why, "") for place, why in skipped)
    header = ("place", "user_id", "character", "before", "after", "skipped_because", "waits_for")
    return export.fitted(export.File("preview.csv", export.table(header, chain(changes, skips))))
