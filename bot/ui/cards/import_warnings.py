"""What a GM should look at twice before confirming an import."""

from bot.engine.moving_in.import_plan import ImportPlan
from bot.facts import Fact
from bot.money import Currency
from bot.rosters.roster import Roster, first_few
from bot.text import listed_in_part
from bot.text.names import name_key
from bot.ui.names import in_brief
from bot.wording import say

_MOST_LISTED = 5


def warnings_for(plan: ImportPlan, currency: Currency) -> list[str]:
    warnings = [
        *(say(guess, currency) for guess in _guesses(plan.roster)),
        _renamed(plan, currency),
        _not_moved(plan),
        _staked(plan, currency),
    ]
    return [f"⚠️ {warning}" for warning in warnings if warning]


def _guesses(roster: Roster) -> list[Fact]:
    guesses = list(roster.guesses)
    if roster.guessed_encoding:
        guesses.insert(0, Fact("not_unicode", encoding=roster.guessed_encoding))
    merged, rounded = set(roster.merged), set(roster.rounded)
    if rows := [row for row in roster.rows if row.place in merged]:
        names = [Fact("a_row_named", name=row.character, place=row.place) for row in rows]
        guesses.append(Fact("ids_merged", characters=first_few(names)))
    if places := [row.place for row in roster.rows if row.place in rounded]:
        guesses.append(Fact("balances_rounded", places=first_few(places)))
    return guesses


def _renamed(plan: ImportPlan, currency: Currency) -> str:
    pairs = [
        Fact("a_row_renamed", written=row.character, name=change.name)
        for change in plan.undecided + plan.changes + plan.unchanged
        if (row := change.row).purse_id and row.character and row.character != change.name
        if name_key(row.character) != name_key(change.name)
    ]
    return say(Fact("import_renames_nobody", pairs=first_few(pairs)), currency) if pairs else ""


def _not_moved(plan: ImportPlan) -> str:
    if not any(each.stays_with_another for each in plan.undecided + plan.changes):
        return ""
    return "A changed id does not move a character. `/gm character give` does."


def _staked(plan: ImportPlan, currency: Currency) -> str:
    stakes = [
        f"{in_brief(each.name)} ({currency.amount(each.amount)} in #{each.match_number})"
        for each in plan.staked
    ]
    stakes += [
        f"{in_brief(name)} ({currency.amount(amount)} in a tournament)"
        for name, amount in plan.in_pots
    ]
    if not stakes:
        return ""
    return (
        "These have open stakes, and whatever comes back is added to the purse that you set: "
        f"{listed_in_part(stakes, _MOST_LISTED)}."
    )
