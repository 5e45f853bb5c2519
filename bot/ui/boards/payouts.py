"""What a match paid, and to whom."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.engine.matches.view import MatchView, Place, staked
from bot.games.game import Outcome
from bot.money import Currency, figure
from bot.store.records.matches import Status
from bot.text import counted, listed
from bot.ui.boards.games import game_board
from bot.ui.names import bold, named

_MOST_BACKERS_SHOWN = 8
_FEW_BACKERS = 3


def payout(place: Place, currency: Currency, backed: str = "") -> str:
    name = f"{named(place.person)}, backing {backed}," if backed else named(place.person)
    if place.result == Outcome.WON:
        wins = f"wins **{currency.amount(place.returned)}**"
        line = f"🏆 {name} staked {figure(place.stake)} and {wins}"
    elif place.result == Outcome.LOST:
        line = f"{name} loses **{currency.amount(place.stake)}**"
    else:
        gets = "ties and gets" if place.result == Outcome.TIED else "gets"
        line = f"{name} {gets} **{currency.amount(place.returned)}** back"
    purse = place.balance_after
    return line if purse is None else f"{line} · purse {currency.amount(purse)}"


def was_called_off(match: MatchView) -> bool:
    """Whether it ended unplayed: by its players, by its clock, or by a void."""
    return match.status != Status.FINISHED and all(place.is_refunded for place in match.players)


def payouts(match: MatchView) -> list[str]:
    """List every payout: the players', then the crowd's with their sides, the largest first."""
    in_full = partial(payout, currency=match.currency)
    crowd = _backers(
        match, lambda each: in_full(each, backed=side_of(match, each)), len(match.crowd)
    )
    return _players(match, in_full) + crowd


def side_of(match: MatchView, backer: Place) -> str:
    return bold(game_board(match.game).side_name(match, backer.seat))


def in_brief(place: Place) -> str:
    """Word a payout to fit one line of a phone's screen."""
    name = named(place.person)
    purse = "" if place.balance_after is None else f" · purse {figure(place.balance_after)}"
    if place.result == Outcome.WON:
        return f"🏆 {name} wins **{figure(place.returned)}**{purse}"
    if place.result == Outcome.LOST:
        return f"{name} loses {figure(place.stake)}{purse}"
    if place.result == Outcome.TIED:
        return f"{name} ties, {figure(place.stake)} back{purse}"
    return f"{name} gets {figure(place.returned)} back{purse}"


def ways_to_list(match: MatchView) -> list[list[str]]:
    """Ways for a board to list the payouts, fullest first. Every player is in each."""
    in_full = partial(payout, currency=match.currency)
    briefly = _players(match, in_brief)
    run_on = _backers(match, lambda each: in_brief(replace(each, balance_after=None)), _FEW_BACKERS)
    return [
        _players(match, in_full) + _backers(match, in_full, _MOST_BACKERS_SHOWN),
        briefly + _backers(match, in_brief, _FEW_BACKERS),
        [*briefly, " · ".join(run_on)],
    ]


def _players(match: MatchView, line: Callable[[Place], str]) -> list[str]:
    """List the players' payouts, and then the heading of the crowd's."""
    lines = [line(place) for place in match.players if place.stake]
    if was_called_off(match):
        return lines
    crowd = [f"**The crowd** · {_crowd(match)}"] if match.crowd else []
    return (lines or [_friendly(match)]) + crowd


def _backers(match: MatchView, line: Callable[[Place], str], most: int) -> list[str]:
    backers = sorted(match.crowd, key=lambda place: -place.returned)
    if len(backers) <= most + 1:  # a line to say "1 more" would save nothing
        return list(map(line, backers))
    rest = f"…and {len(backers) - most} more, all listed under Receipt."
    return [*map(line, backers[:most]), rest]


def _friendly(match: MatchView) -> str:
    """Say how a friendly game ended, naming a winning team since no payouts do."""
    winners = [named(place.person) for place in match.players if place.result == Outcome.WON]
    if len(winners) > 1:
        return f"🏆 {listed(winners)} win this friendly game."
    return "A friendly game: nothing was staked between the players."


def _crowd(match: MatchView) -> str:
    """Say what the crowd bet, or why its bets came back."""
    if any(place.result == Outcome.WON for place in match.crowd):
        pool = match.currency.amount(staked(match.crowd))
        return f"{pool} from {counted(len(match.crowd), 'backer')}"
    names = [bold(name) for name in game_board(match.game).side_names(match)]
    backed = {place.seat for place in match.crowd}
    winners = {place.seat for place in match.players if place.result == Outcome.WON}
    if not winners:
        why = "nobody won"
    elif len(backed) == 1:
        why = f"only {names[backed.pop()]} was backed"
    elif backed & winners:
        why = "the match ended while bets were open"
    else:
        why = f"nobody backed {listed([names[seat] for seat in sorted(winners)], 'or')}"
    return f"refunded, as {why}"
