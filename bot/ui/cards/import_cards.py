"""What an import would do."""

from itertools import chain

from bot.engine.core.confirmations import Asked
from bot.engine.moving_in.changes import Answers, Change, Result, losses_first
from bot.engine.moving_in.import_plan import ImportPlan
from bot.engine.moving_in.import_previews import ALL
from bot.facts import Fact
from bot.money import Currency, figure
from bot.rosters import export
from bot.rosters.grid import Skipped
from bot.rosters.roster import Roster, Row
from bot.text import counted
from bot.text.names import player_key
from bot.ui import button_ids as ids
from bot.ui.card import Button, Card, button, fit, length
from bot.ui.cards import import_questions
from bot.ui.cards.import_lists import LIST_ROOM, listing, option, whose
from bot.ui.cards.import_warnings import warnings_for
from bot.ui.names import named
from bot.wording import say

_ROOM_AFTER_WARNINGS = 1100
_HEADING_ROOM = 200  # for the word that things have changed
# Listed last, so that they cannot crowd out a character who is skipped.
_HARMLESS = ("row_is_a_title", "row_is_empty", "rows_are_empty", "row_is_a_total")


def import_preview(asked: Asked[ImportPlan], currency: Currency, which: int = ALL) -> Card:
    """Show an import's questions, or else what it would do. Call it off the event loop."""
    plan, roster, preview_id = asked.plan, asked.plan.roster, asked.preview.id
    if roster.problem:
        return _blocked(roster, roster.problem, currency, preview_id)
    card = Card(f"### Import {say(roster.kind, currency)}?")
    card.room -= _HEADING_ROOM
    card.lines(warnings_for(plan, currency), spare=_ROOM_AFTER_WARNINGS)
    if plan.has_questions:
        _add_menus(card, roster, currency, preview_id)
        import_questions.ask(card, plan, currency, preview_id, which)
        cancel = button("Cancel", ids.Import("no", preview_id))
        return card.buttons([*_other_ways(plan, preview_id), cancel])
    _add_outcome(card, plan, currency, preview_id)
    return card.confirmation(ids.Import, preview_id).buttons(_other_ways(plan, preview_id))


def _other_ways(plan: ImportPlan, preview_id: int) -> list[Button]:
    found = chain(plan.undecided, plan.changes, plan.unchanged)
    buttons = []
    if not plan.lookalikes and any(each.result != Result.SET for each in found):
        buttons.append(button("Set every purse", ids.ImportAnswer(preview_id, "every", ALL)))
    if plan.answers != Answers():
        buttons.append(button("Choose again", ids.ImportAnswer(preview_id, "again", ALL)))
    return buttons


def _add_outcome(card: Card, plan: ImportPlan, currency: Currency, preview_id: int) -> None:
    roster, ordered = plan.roster, sorted(plan.changes, key=losses_first)
    by_weight = sorted(
        roster.skipped + plan.skipped, key=lambda each: each.reason.kind in _HARMLESS
    )
    skipped = [(place, say(why, currency)) for place, why in by_weight]
    unset = {row.place: row for row in roster.unset}
    left = plan.left_alone
    counts = {
        "only renamed": sum(
            it.before == it.after and it.old_name not in (None, it.name) for it in ordered
        ),
        "going down": sum(each.gain < 0 for each in ordered),
        "left alone": left,
        "already right": len(plan.unchanged) - left,
        "skipped": sum(each.reason.kind not in _HARMLESS for each in by_weight),
    }
    card.text(
        f"**{counted(len(ordered), 'purse')} to set**"
        + "".join(f" · {count:,} {what}" for what, count in counts.items() if count)
    )
    _add_menus(card, roster, currency, preview_id)
    if count := plan.starting_purses_replaced:
        card.text(f"-# {say(Fact('starting_purses_go', count=count), currency)}")
    card.text(_unclaimed(plan, currency)).divider()
    notes = fit([f"-# {say(note, currency)}" for note in roster.notes], card.room // 2)[0]
    changes = [_change_line(change, currency) for change in ordered[:LIST_ROOM]]
    skips = [_skip_line(each, unset.get(each.place), currency) for each in by_weight[:LIST_ROOM]]
    room = min(LIST_ROOM, (card.room - length(notes)) // 2)
    lists = [listing(changes, len(ordered), room), listing(skips, len(skipped), room)]
    for text, _ in lists:
        card.text(text)
    card.text(notes)
    if not all(is_whole for _, is_whole in lists):
        card.file(*_preview_file(ordered, skipped, unset))


def _blocked(roster: Roster, problem: Fact, currency: Currency, preview_id: int) -> Card:
    card = Card(f"⚠️ {say(problem, currency)}\n{say(Fact('or_choose_columns'), currency)}")
    _add_menus(card, roster, currency, preview_id)
    return card.buttons([button("Cancel", ids.Import("no", preview_id))])


def _add_menus(card: Card, roster: Roster, currency: Currency, preview_id: int) -> None:
    for topic, options, chosen in roster.choices:
        labels = [say(each, currency) for each in options]
        labels = [option(label[0].upper() + label[1:]) for label in labels]
        card.menu(ids.ImportChoice(preview_id, topic), labels, chosen)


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
    amount = currency.amount(change.after)
    is_new_and_unclaimed = change.before is None and change.holder_id is None
    if is_new_and_unclaimed or change.before == change.after:  # kept to one line on a phone
        return f"{whose(change)}: {amount}"
    before = "new" if change.before is None else figure(change.before)
    return f"{whose(change)}: {before} → {amount}"


def _skip_line(skipped: Skipped, row: Row | None, currency: Currency) -> str:
    which, why = skipped
    if row and row.character:
        which += f" ({named(row.character)})"
    elif row and row.user_id:
        which += f" (<@{row.user_id}>)"
    return f"{'-# ' * (why.kind in _HARMLESS)}Skipped {which}: {say(why, currency)}"


def _preview_file(
    ordered: list[Change], skipped: list[tuple[str, str]], unset: dict[str, Row]
) -> export.File:
    changes = (
        (
            change.row.place,
            f"<@{change.holder_id}>" if change.holder_id else "",
            export.as_text(change.name),
            "new" if change.before is None else export.number(change.before),
            export.number(change.after),
            "",
            "" if change.holder_id else export.as_text(change.row.member_name),
        )
        for change in ordered
    )
    names = {place: export.as_text(row.character or "") for place, row in unset.items()}
    skips = ((place, "", names.get(place, ""), "", "", why, "") for place, why in skipped)
    header = ("place", "user_id", "character", "before", "after", "skipped_because", "waits_for")
    return export.fitted(export.File("preview.csv", export.table(header, chain(changes, skips))))
