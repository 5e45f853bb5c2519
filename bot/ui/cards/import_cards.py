"""What a GM reads: house rules, books, the log, and previews."""

from bot.engine.admin.books import Books
from bot.engine.admin.corrections import Correction
from bot.engine.admin.imports import Plan
from bot.engine.admin.settings import RuleChange
from bot.engine.economy.log import ENTRIES_PER_PAGE, LogLine
from bot.games import GAMES
from bot.house_rules import SETTINGS, HouseRules
from bot.money import figure, mina, signed
from bot.rosters import export
from bot.rosters.roster import Roster
from bot.settings import spelled
from bot.text import LONGEST_NOTE, clip, counted, listed_in_part, moment, plain
from bot.ui.boards.board import LONGEST_SHOWN_NAME, bold
from bot.ui.card import Card, button, fit
from bot.ui.cards.guide import percent
from bot.ui.pictures import chart

_PREVIEW_LIST_ROOM = 1200
_MOST_LEFT_ALONE_SHOWN = 5


def entry_text(line: LogLine, longest_note: int = LONGEST_NOTE) -> str:
    entry = line.entry
    who = f"<@{line.author_id}>" if line.author_id else "a forgotten member"
    purses = "".join(
        f" {way} {bold(clip(name, LONGEST_SHOWN_NAME))}"
        for way, name in (("from", line.payer), ("to", line.payee))
        if name
    )
    why = f": {plain(clip(entry.note, longest_note))}" if entry.note else ""
    undone = f" · undone by entry {entry.undone_by}" if entry.undone_by else ""
    return (
        f"{entry.detail}{purses}{why}\n-# Entry {entry.number} · {who} · {moment(entry.at)}{undone}"
    )


def log_card(page: list[LogLine]) -> Card:
    lines = [entry_text(line, 60) for line in page]
    card = Card("### GM actions and payments").lines(lines or ["Nothing yet."])
    has_older = len(page) == ENTRIES_PER_PAGE and page[-1].entry.number > 1
    return card.buttons([button("Older", "gm-log", page[-1].entry.number)] if has_older else [])


def rules_card(rules: HouseRules, defaults: HouseRules) -> Card:
    """Works out odds, so call it off the event loop."""
    card = Card(
        "### House rules\n-# `/gm set` changes one for this server; `/gm reset` puts it back."
    )
    sections: dict[str, list[str]] = {}
    for name, setting in SETTINGS.items():
        value, default = spelled(rules.value(name)), spelled(defaults.value(name))
        changed = f" (default {default})" * (value != default)
        line = f"`{name}` **{value}**{changed}\n-# {setting.about}"
        sections.setdefault(name.rpartition(".")[0], []).append(line)
    for section, lines in sections.items():
        game = GAMES.get(section)
        edge = f" · house edge {_edge(section, rules)}" if game and game.is_banked else ""
        card.divider().text(
            "\n".join([f"**{game.title if game else 'The engine'}**{edge}", *lines])
        )
    return card


def _edge(game: str, rules: HouseRules) -> str:
    return percent(-GAMES[game].expected_gain(rules.of(game)))


def rule_change_text(change: RuleChange) -> str:
    """Works out odds, so call it off the event loop."""
    lines = [f"{change.entry.detail}. Open matches keep their terms."]
    game = GAMES.get(change.setting.rpartition(".")[0])
    if game and game.is_banked:
        before, after = _edge(game.name, change.before), _edge(game.name, change.after)
        lines.append(f"House edge at {game.name}: {before} before, **{after}** now.")
        rules = change.after.of(game.name)
        if rules.high_max_stake < rules.max_stake:
            lines.append(
                f"⚠️ High-stakes tables stop at {rules.high_max_stake:,} mina, below the standard "
                f"{rules.max_stake:,}. `/gm set {game.name}.high_max_stake` raises that."
            )
        if game.expected_gain(rules) > 0:
            lines.append(
                "⚠️ **Players now win in the long run**, and there is no limit on rounds, so they "
                "can make as much mina as they like."
            )
    else:
        lines.append("No game's house edge changes.")
    return "\n".join(lines)


def books_card(books: Books) -> Card:
    """Draws, so call it off the event loop."""
    supply = books.in_purses + books.on_tables
    card = Card(
        f"### The books\n**Money supply: {mina(supply)}**\n"
        f"{figure(books.in_purses)} in purses · {figure(books.on_tables)} on the tables\n"
        f"**House take: {signed(books.house)} mina**"
    )
    lines = [
        f"**{GAMES[game].title}** took {signed(take.actual)}, expected "
        f"{signed(round(take.expected))}\n-# {take.matches:,} played · {mina(take.staked)} staked"
        for game, take in books.takes.items()
    ]
    if other := books.house - sum(take.actual for take in books.takes.values()):
        lines.append(f"**Retcons and the dealer's open stakes** {signed(other)}")
    card.lines(lines).text("-# Expected takes assume best play, under each match's own rules.")
    if books.history:
        alt_text = f"Day by day, ending with {mina(supply)} in members' hands."
        card.picture("books.png", chart.draw(books.history), alt_text)
    if not books.audit.faults:
        return card.text(
            f"✅ **The books balance**: {counted(books.audit.transfers, 'transfer')} audited."
        )
    return card.lines(
        ["⚠️ **The books do not balance.** Show this to the host.", *books.audit.faults]
    )


def correction_text(correction: Correction, *, done: bool) -> str:
    lines = [
        f"{bold(each.name)} {signed(each.change)} mina"
        + f" ({figure(each.spent)} more is already spent)" * bool(each.spent)
        for each in correction.changes
    ]
    text = fit(lines or ["No purse changes."], 2 * _PREVIEW_LIST_ROOM)[0]
    if correction.house_bears:
        bears = "bore" if done else "bears"
        text += f"\nThe house {bears} the {mina(correction.house_bears)} that was spent."
    return text


def correction_preview(verb: str, correction: Correction, preview_id: int) -> Card:
    card = Card(
        f"### {verb.capitalize()} {correction.subject}?\nReason: {plain(correction.reason)}"
    )
    return card.text(correction_text(correction, done=False)).confirmation(f"gm-{verb}", preview_id)


def import_preview(roster: Roster, plan: Plan, preview_id: int) -> Card:
    """Long for a large roster, so call it off the event loop."""
    skipped = roster.skipped + plan.skipped
    card = Card(
        f"### Import {roster.kind}?\n{counted(len(plan.changes), 'purse')} to set · "
        f"{plan.unchanged:,} already right · {len(skipped):,} skipped"
    )
    notes = [*roster.notes, *_left_alone(plan)]
    card.lines([f"-# {note}" for note in notes], spare=2 * _PREVIEW_LIST_ROOM + 200)
    more = "…and {count} more, in the file."
    changes = [
        f"{bold(change.character.name)} (<@{change.row.user_id}>): "
        f"{'new' if change.before is None else figure(change.before)} → {mina(change.row.amount)}"
        for change in plan.changes
    ]
    skips = [f"Skipped {place}: {reason}" for place, reason in skipped]
    lists = [fit(lines, _PREVIEW_LIST_ROOM, more) for lines in (changes, skips)]
    for text, _ in lists:
        card.text(text)
    if not all(is_whole for _, is_whole in lists):
        card.file(*_preview_file(roster, plan))
    return card.confirmation("gm-import", preview_id)


def _left_alone(plan: Plan) -> list[str]:
    """A misspelt name, or a character made before the move, would otherwise go unnoticed."""
    purses = [
        f"{plain(clip(purse.name, LONGEST_SHOWN_NAME))} ({mina(purse.balance)})"
        for purse in plan.left_alone
    ]
    kept = listed_in_part(purses, _MOST_LEFT_ALONE_SHOWN)
    note = f"⚠️ These members also keep characters that the file does not name: {kept}."
    return [note] if purses else []


def _preview_file(roster: Roster, plan: Plan) -> export.File:
    lines = [
        (
            change.row.place,
            f"<@{change.row.user_id}>",
            export.as_text(change.character.name),
            "new" if change.before is None else export.number(change.before),
            export.number(change.row.amount),
            "",
        )
        for change in plan.changes
    ]
    lines += [(place, "", "", "", "", why) for place, why in roster.skipped + plan.skipped]
    header = ("place", "user_id", "character", "before", "after", "skipped_because")
    return export.fitted(export.File("preview.csv", export.table(header, lines)))
