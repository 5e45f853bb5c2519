"""A tavern's one screen, and its till's statement."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from bot.engine.economy.purses import NEWEST
from bot.engine.taverns.overview import BackRoom, Overview
from bot.engine.taverns.takings import NOT_PROFIT, Takings, TillStatement
from bot.games import title_of
from bot.money import Currency, figure, signed
from bot.store.records.money import StatementLine
from bot.text import moment, plain
from bot.ui import button_ids as ids
from bot.ui.boards import height
from bot.ui.card import BUTTONS_PER_ROW, Button, Card, button, in_rows
from bot.ui.cards import purse_cards
from bot.ui.names import in_brief, with_figure
from bot.wording import say

_LIST_LENGTHS = (25, 12, 8, 5, 3, 2, 1)
_OTHER = "Other"
_SOURCES = {
    "house": "Rake",
    "order": "Menu",
    "wage": "Wages",
    "cut": "Dealers' cuts",
    "void": "Corrections",
    "undo": "Corrections",
}
# An id stands in for a name and its box, which are about this wide.
_MENTION = re.compile(r"<(@&?|#)\d+>")
_USUAL_MENTION = "@Somebody1"


def _row(heading: str, items: Sequence[str], most: int) -> list[str]:
    more = [f"{len(items) - most} more"] if len(items) > most else []
    return [f"-# **{heading}** {' · '.join([*items[:most], *more])}"] if items else []


def _week(week: Takings, most_games: int, currency: Currency) -> list[str]:
    """The games that moved the least are added together, so the figures always add up."""
    games = sorted(week.games.items(), key=lambda game: -abs(game[1]))
    most_games += len(games) == most_games + 1
    parts = [(title_of(game), change) for game, change in games[:most_games]]
    sums = Counter({"Other games": sum(change for _, change in games[most_games:])})
    for source in dict.fromkeys([*_SOURCES, *week.others]):
        if source not in NOT_PROFIT:
            sums[_SOURCES.get(source, _OTHER)] += week.others[source]
    parts += [(label, change) for label, change in sums.items() if change]
    figures = " · ".join(with_figure(label, signed(change)) for label, change in parts)
    besides = [with_figure(it, signed(week.others[it])) for it in NOT_PROFIT if week.others[it]]
    return [
        f"7 days' profit: **{currency.change(week.profit)}**",
        *[f"-# {figures}"] * bool(parts),
        *_row("Not counted:", besides, len(besides)),
    ]


def _shortage(balance: int, back: BackRoom, currency: Currency) -> list[str]:
    needs = {"any bet": back.least_cover}
    needs[f"a wage of {currency.amount(back.largest_wage)}"] = back.largest_wage
    unmet = [what for what, amount in needs.items() if balance < amount]
    return [f"⚠️ Too little for {' or '.join(unmet)}."] if unmet else []


def _lines(
    seen: Overview, back: BackRoom | None, visible: Collection[int], currency: Currency, most: int
) -> list[str]:
    owner = f"<@{seen.owner_id}>" if seen.owner_id else "the GMs"
    items = [with_figure(each.name, figure(each.price)) for each in seen.items]
    openings = [
        f"{in_brief(title_of(each.game))} in <#{each.channel_id}>, {moment(each.opens_at)}"
        for each in seen.openings
        if each.channel_id in visible
    ]
    lines = [
        f"### {plain(seen.tavern.name)}",
        f"Till: **{currency.amount(seen.balance)}**",
        *(_shortage(seen.balance, back, currency) if back else ()),
        *(_week(back.week, most, currency) if back else ()),
        *_row("Owner", [owner], 1),
        *_row("Channels", [f"<#{each}>" for each in seen.channel_ids if each in visible], most),
        *_row("Next opening", openings[:1], 1),
        *_row("Menu", items, most),
    ]
    if back is None:
        return lines
    keys = [f"<@{each}>" for each in back.keyholders if each != seen.owner_id]
    cuts = [with_figure(title_of(game), f"{cut}%") for game, cut in seen.cuts.items() if cut]
    return [
        *lines,
        *_row("Keys", keys, most),
        *_row("Wages", [say(each, currency) for each in back.wages], most),
        *_row("Dealer's cut", cuts, most),
        *_row("House rules", [f"`{name}` {value}" for name, value in back.rules.items()], most),
    ]


def _buttons(seen: Overview) -> list[Button]:
    number, banks = seen.tavern.number, bool(seen.channel_ids)
    offered = [
        (True, "Pay in", ids.ChangeTavern(number, "in")),
        (seen.may_keep, "Pay out", ids.ChangeTavern(number, "out")),
        (seen.may_keep, "Statement", ids.TillHistory(number, NEWEST, "older")),
        (seen.is_in_charge, "Keys", ids.ChangeTavern(number, "keys")),
        (seen.may_keep, "Menu", ids.ChangeTavern(number, "menu")),
        (seen.may_keep, "Wages", ids.ChangeTavern(number, "wages")),
        (seen.may_keep and banks, "Dealer", ids.EditDealer(number, 0)),
        (seen.may_keep and banks, "Cut", ids.ChangeTavern(number, "cut")),
        (seen.is_gm and banks, "Channels", ids.ChangeTavern(number, "channel")),
    ]
    return [button(label, press) for is_offered, label, press in offered if is_offered]


def screen(
    seen: Overview,
    back: BackRoom | None,
    visible: Collection[int],
    currency: Currency,
    done: str = "",
) -> Card:
    """It names only the `visible` channels, and its lists are cut until it fits a phone."""
    buttons = _buttons(seen)
    room = height.SCREEN - height.SURROUND
    room -= sum(map(height.of_row, in_rows(buttons, BUTTONS_PER_ROW)))
    for most in _LIST_LENGTHS:
        text = "\n".join(_lines(seen, back, visible, currency, most))
        if height.of_text(_MENTION.sub(_USUAL_MENTION, f"{done}\n{text}")) <= room:
            break
    return Card(done).text(text).buttons(buttons)


def _what_moved(run: list[StatementLine], currency: Currency) -> str:
    """Word a line, or several of one match, of which only a dealer's cut is told apart."""
    line = run[0]
    if len({each.reason for each in run}) > 1:
        what = f"{title_of(line.game or '')} #{line.match_number}"
        for cut in (each for each in run if each.reason == "cut"):
            what += f", after a cut of {figure(-cut.change)} to {in_brief(cut.other or '')}"
        return what
    whom = in_brief(line.other or "")
    if line.reason == "order" and line.detail:
        return f"{plain(line.detail.values['item'])}, sold to {whom}"
    return purse_cards.what_moved(line, currency) + f", to {whom}" * (line.reason == "cut")


def statement_card(statement: TillStatement, currency: Currency) -> Card:
    tavern, lines = statement.tavern, []
    for run in statement.runs:
        line, change = run[0], sum(each.change for each in run)
        notes = [f"Till {figure(line.balance)}", moment(line.at)]
        notes += [f"entry {line.entry_number}"] if line.entry_number else []
        if line.id in statement.movers:
            user_id = statement.movers[line.id]
            notes.append(f"by <@{user_id}>" if user_id else "by a forgotten member")
        lines.append(f"**{signed(change)}** {_what_moved(run, currency)}\n-# {' · '.join(notes)}")
    card = Card(f"### {plain(tavern.name)} has {currency.amount(statement.balance)}")
    card.lines(lines or ["Nothing has gone in or out yet."])
    pages = [button("Back", ids.ShowTavern(tavern.number))]
    if lines and statement.has_newer:
        pages += [button("Newer", ids.TillHistory(tavern.number, statement.runs[0][0].id, "newer"))]
    if lines and statement.has_older:
        pages += [
            button("Older", ids.TillHistory(tavern.number, statement.runs[-1][-1].id, "older"))
        ]
    return card.buttons(pages)
