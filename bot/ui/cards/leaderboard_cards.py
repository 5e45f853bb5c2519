"""Leaderboards, and the close of a season."""

from bot.engine.honours.leaderboards import RICHEST, TITLES, WINNINGS, WINS, Leaderboard
from bot.engine.honours.seasons import Leaders, Summary
from bot.engine.people.members import NAMELESS
from bot.games import title_of
from bot.money import Currency
from bot.store.records.honours import MOST_WINS
from bot.store.records.people import Person
from bot.text import counted, listed, plain
from bot.ui.boards.renaming import UNNAMED
from bot.ui.boards.tournament_words import MEDALS
from bot.ui.card import Card
from bot.ui.cards.profile_cards import SEASON_TITLES
from bot.ui.names import side_by_side, with_ping

_HEADINGS = {RICHEST: "Richest", WINNINGS: "Net winnings", WINS: "Most wins", TITLES: "Most titles"}
_TRY_WINS = "`/leaderboard by:wins` counts friendly games too."
_NO_WINNINGS = f"No winnings or losses to show. {_TRY_WINS}"
_WHEN_EMPTY = {
    RICHEST: f"No purse on show has anything in it. {_TRY_WINS}",
    WINS: "No wins to show. Every match won counts, friendly or not.",
    TITLES: "No titles to show. They go to a tournament's champion, and to a season's leaders.",
}


def _names(cast: list[Person]) -> list[str]:
    # An import can make a purse for a member whose name the bot has never seen.
    return [
        f"<@{person.user_id}>" if person.follows_member and person.name == NAMELESS else in_bold
        for person, in_bold in zip(cast, side_by_side(cast), strict=True)
    ]


def _figure(by: str, figure: int, currency: Currency) -> str:
    if by in (WINS, TITLES):
        return counted(figure, "win" if by == WINS else "title")
    return currency.amount(figure) if by == RICHEST else currency.change(figure)


def leaderboard_card(board: Leaderboard, currency: Currency) -> Card:
    lines, names = [], _names([person for person, _ in board.leaders])
    for (_, figure), name in zip(board.leaders, names, strict=True):
        rank = 1 + sum(other > figure for _, other in board.leaders)  # equals share a place
        place = MEDALS[rank] if rank in MEDALS and figure > 0 else f"`{rank}`"
        lines.append(f"{place} {name} {_figure(board.by, figure, currency)}")
    heading = _HEADINGS.get(board.by) or f"Net winnings at {title_of(board.by)}"
    if board.season:
        heading += f"\n-# In {plain(board.season)}"
    elif board.since:
        heading += f"\n-# Since {plain(board.since)} closed"
    return Card(f"### {heading}").lines(lines or [_WHEN_EMPTY.get(board.by, _NO_WINNINGS)])


def _who(leaders: Leaders) -> str:
    """Each with their member, since anybody can take a rival's name."""
    more = leaders.in_all - len(leaders.named)
    return listed([*map(with_ping, leaders.named)] + [f"{more:,} more"] * bool(more))


def season_preview(plan: Summary, currency: Currency) -> Card:
    lines = [f"{' '.join(SEASON_TITLES[each.title])}: {_who(each)}" for each in plan.leaders]
    card = Card(f"### Close the season as {plain(plan.name)}?")
    return card.lines(lines or ["Nobody on show has earned a title."], spare=200).text(
        "This is posted here, and the leaderboards of wins and winnings start afresh. "
        "No purse changes. A season cannot be reopened or renamed."
    )


def season_post(summary: Summary, currency: Currency, *, names: bool) -> Card:
    """Without `names`, for AutoMod's sake, it has no user's text."""
    card = Card(f"## {plain(summary.name) if names else 'The season'} has closed")
    for leaders in summary.leaders:
        emoji, title = SEASON_TITLES[leaders.title]
        figure = _figure(WINS if leaders.title == MOST_WINS else WINNINGS, leaders.figure, currency)
        first, is_shared = leaders.named[0], leaders.in_all > 1
        who = _who(leaders) if names else UNNAMED
        text = f"### {emoji} {title}\n{who}\n{figure}{' each' * is_shared}"
        card.text(text, first.portrait if names and not is_shared else None, first.name)
    return card.text("-# Wins and winnings start afresh. `/leaderboard season` looks back.")
