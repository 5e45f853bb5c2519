"""What a GM should look at twice before confirming an import."""

from bot.engine.moving_in.imports import ImportPlan
from bot.facts import Fact
from bot.money import Currency
from bot.rosters.roster import Roster, some
from bot.text import counted, listed_in_part
from bot.text.names import name_key
from bot.ui.names import in_brief
from bot.wording import say

_MOST_LISTED = 5


def warnings_for(plan: ImportPlan, currency: Currency) -> list[str]:
    warnings = [
        *(say(guess, currency) for guess in _guesses(plan.roster)),
        _repeats(plan),
        _namesakes(plan, currency),
        _renamed(plan, currency),
        _staked(plan, currency),
        _left_alone(plan, currency),
    ]
    return [f"⚠️ {warning}" for warning in warnings if warning]


def _guesses(roster: Roster) -> list[Fact]:
    guesses = list(roster.guesses)
    if roster.guessed_encoding:
        guesses.insert(0, Fact("not_unicode", encoding=roster.guessed_encoding))
    merged, rounded = set(roster.merged), set(roster.rounded)
    if rows := [row for row in roster.rows if row.place in merged]:
        names = [Fact("a_row_named", name=row.character, place=row.place) for row in rows]
        guesses.append(Fact("ids_merged", characters=some(names)))
    if places := [row.place for row in roster.rows if row.place in rounded]:
        guesses.append(Fact("balances_rounded", places=some(places)))
    return guesses


def _repeats(plan: ImportPlan) -> str:
    if not plan.repeats:
        return ""
    pairs = "".join(
        f"\n- {_spelling(row.character or '', row.member_name)} may be "
        f"{_spelling(earlier.name, earlier.player)}"
        for row, earlier in plan.first_repeats
    )
    has_blanks = any(choice.topic == "blank-players" for choice in plan.roster.choices)
    menu = ", or read blank players as you did last time" if has_blanks else ""
    return (
        f"**{counted(plan.repeats, 'row')} may give a character a second purse.** If so, "
        f"cancel and put the earlier spelling back{menu}.{pairs}"
    )


def _namesakes(plan: ImportPlan, currency: Currency) -> str:
    held = [
        Fact("a_namesake", id=each.user_id, name=each.name, balance=each.balance)
        for each in plan.namesakes
    ]
    return say(Fact("namesakes_in_play", held=some(held)), currency) if held else ""


def _renamed(plan: ImportPlan, currency: Currency) -> str:
    pairs = [
        Fact("a_row_renamed", written=row.character, name=change.name)
        for change in plan.changes + plan.unchanged
        if (row := change.row).purse_id and row.character and row.character != change.name
        if name_key(row.character) != name_key(change.name)
    ]
    return say(Fact("import_renames_nobody", pairs=some(pairs)), currency) if pairs else ""


def _spelling(name: str, player: str) -> str:
    return in_brief(name) + (f" ({in_brief(player)})" if player else "")


def _left_alone(plan: ImportPlan, currency: Currency) -> str:
    """Warn of characters that the file does not set: misspelt, say, or made before the move."""
    held = [f"{in_brief(each.name)} ({currency.amount(each.balance)})" for each in plan.left_alone]
    kept = listed_in_part(held, _MOST_LISTED)
    return f"These members also keep characters that the file does not set: {kept}." if held else ""


def _staked(plan: ImportPlan, currency: Currency) -> str:
    stakes = [
        f"{in_brief(each.name)} ({currency.amount(each.amount)} in #{each.match_number})"
        for each in plan.staked
    ]
    if not stakes:
        return ""
    return (
        "These have open stakes, and whatever comes back is added to the purse that you set: "
        f"{listed_in_part(stakes, _MOST_LISTED)}."
    )
