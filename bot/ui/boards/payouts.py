"""What a match paid, and to whom."""

from collections.abc import Callable
from functools import partial

from bot.engine.matches.view import MatchView, Place, staked
from bot.games.game import Outcome
from bot.money import Currency, figure
from bot.store.records import Status
from bot.text import counted, listed
from bot.ui.boards.games import BOARDS
from bot.ui.names import bold, short

_MOST_BACKERS_SHOWN = 8
_FEW_BACKERS = 3


def payout(place: Place, currency: Currency) -> str:
    name = bold(short(place.person))
    if place.result == Outcome.WON:
        line = (
            f"🏆 {name} staked {figure(place.stake)} and wins **{currency.amount(place.returned)}**"
        )
    elif place.result == Outcome.LOST:
        line = f"{name} loses **{currency.amount(place.stake)}**"
    else:
        gets = "ties and gets" if place.result == Outcome.TIED else "gets"
        line = f"{name} {gets} **{currency.amount(place.returned)}** back"
    return (
        line
        if place.balance_after is None
        else f"{line} · purse {currency.amount(place.balance_after)}"
    )


def payouts(match: MatchView) -> list[str]:
    """Players, then the crowd with its largest payouts first."""
    return _listed(match, partial(payout, currency=match.currency), len(match.crowd))


def in_brief(place: Place) -> str:
    """In one line of a phone's screen."""
    name = bold(short(place.person))
    purse = "" if place.balance_after is None else f" · purse {figure(place.balance_after)}"
    if place.result == Outcome.WON:
        return f"🏆 {name} wins **{figure(place.returned)}**{purse}"
    if place.result == Outcome.LOST:
        return f"{name} loses {figure(place.stake)}{purse}"
    if place.result == Outcome.TIED:
        return f"{name} ties, {figure(place.stake)} back{purse}"
    return f"{name} gets {figure(place.returned)} back{purse}"


def ways_to_list(match: MatchView) -> list[list[str]]:
    """For a board, from the fullest to the briefest. Every player is in each."""
    return [
        _listed(match, partial(payout, currency=match.currency), _MOST_BACKERS_SHOWN),
        _listed(match, in_brief, _FEW_BACKERS),
        _listed(match, in_brief, 0),
    ]


def _listed(match: MatchView, line: Callable[[Place], str], most_backers: int) -> list[str]:
    lines = [line(place) for place in match.players if place.stake]
    if match.status != Status.CANCELLED:
        lines = lines or [_friendly(match)]
        if match.crowd:
            lines.append(f"**The crowd** · {_crowd(match)}")
    backers = sorted(match.crowd, key=lambda place: -place.returned)
    if len(backers) <= most_backers + 1:  # a line to say "1 more" would save nothing
        return [*lines, *map(line, backers)]
    rest = f"…and {len(backers) - most_backers} more, all" if most_backers else "Each backer is"
    return [*lines, *map(line, backers[:most_backers]), f"-# {rest} listed under Receipt."]


def _friendly(match: MatchView) -> str:
    """With no payouts to list, nothing else says who was on the winning side."""
    winners = [bold(short(place.person)) for place in match.players if place.result == Outcome.WON]
    if len(winners) > 1:
        return f"🏆 {listed(winners)} win this friendly game."
    return "A friendly game: nothing was staked between the players."


def _crowd(match: MatchView) -> str:
    """What it bet, or why its bets came back."""
    if any(place.result == Outcome.WON for place in match.crowd):
        pool = match.currency.amount(staked(match.crowd))
        return f"{pool} from {counted(len(match.crowd), 'backer')}"
    names = [bold(name) for name in BOARDS[match.game.name].side_names(match)]
    backed = {place.seat for place in match.crowd}
    winners = {place.seat for place in match.players if place.result == Outcome.WON}
    if len(backed) == 1:
        why = f"only {names[backed.pop()]} was backed"
    elif backed & winners:
        why = "the match ended while bets were open"
    else:
        why = f"nobody backed {listed([names[seat] for seat in sorted(winners)], 'or')}"
    return f"refunded, as {why}"
