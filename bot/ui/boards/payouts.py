"""What a match paid, and to whom."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.engine.matches.view import MatchView, Place, staked
from bot.games.game import Outcome
from bot.money import Currency, figure
from bot.store.records.matches import Status
from bot.text import counted, listed
from bot.ui.boards.ending import sole_winner
from bot.ui.boards.games import game_board
from bot.ui.names import NO_BREAK, bold, named, with_figure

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
    backers, _ = _backers(match, len(match.crowd))
    crowd = [in_full(each, backed=side_of(match, each)) for each in backers]
    players = [in_full(place) for place in match.players if place.stake] or _friendly_team(match)
    if not (players or was_called_off(match) or match.billing):
        players = ["A friendly game: nothing was staked between the players."]
    return players + _crowd_heading(match) + crowd


def side_of(match: MatchView, backer: Place) -> str:
    return bold(game_board(match.game).side_name(match, backer.seat))


def _in_brief(place: Place) -> str:
    """Word a payout to fit one line of a phone's screen."""
    name, purse = named(place.person), _purse(place, figure)
    if place.result == Outcome.WON:
        return f"🏆 {name} wins{NO_BREAK}**{figure(place.returned)}**{purse}"
    if place.result == Outcome.LOST:
        return f"{name} loses{NO_BREAK}{figure(place.stake)}{purse}"
    if place.result == Outcome.TIED:
        return f"{name} ties, {figure(place.stake)} back{purse}"
    return f"{name} gets {figure(place.returned)} back{purse}"


def _purse(place: Place, written: Callable[[int], str]) -> str:
    purse = place.balance_after
    return "" if purse is None else f" · purse{NO_BREAK}{written(purse)}"


def _players(
    match: MatchView, line: Callable[[Place], str], written: Callable[[int], str]
) -> list[str]:
    """List the players' payouts on a board, but for the winnings that its headline gives."""
    return [
        f"🏆 {named(place.person)} staked{NO_BREAK}{figure(place.stake)}{_purse(place, written)}"
        if place is sole_winner(match)
        else line(place)
        for place in match.players
        if place.stake and not (place.is_house and place.result == Outcome.WON)
    ]


def _by_result(places: Sequence[Place]) -> list[str]:
    """Payouts with no purses, in a line for each result."""
    groups: dict[str, list[str]] = {"🏆 Won": [], "Got back": [], "Lost": []}
    won, got_back, lost = groups.values()
    for place in filter(lambda each: each.stake, places):
        group = won if place.result == Outcome.WON else got_back if place.returned else lost
        group.append(with_figure(place.person, figure(place.returned or place.stake)))
    return [f"**{result}:** {' · '.join(group)}" for result, group in groups.items() if group]


def ways_to_list(match: MatchView) -> list[list[str]]:
    """Ways for a board to list the payouts, fullest first. None leaves out a player's result."""
    in_full, crowd = partial(payout, currency=match.currency), _crowd_heading(match)
    team = _friendly_team(match)
    fully = [*team, *_players(match, in_full, match.currency.amount), *crowd]
    briefly = [*team, *_players(match, _in_brief, figure), *crowd]
    others = [place for place in match.players if place is not sole_winner(match)]
    backers, rest = _backers(match, _FEW_BACKERS)
    most, beyond_most = _backers(match, _MOST_BACKERS_SHOWN)
    return [
        [*fully, *map(in_full, most), *beyond_most],
        [*briefly, *map(_in_brief, backers), *rest],
        [*briefly, *_by_result(backers), *rest],
        [*team, *_by_result(others), *crowd, *_by_result(backers), *rest],
    ]


def _crowd_heading(match: MatchView) -> list[str]:
    return [f"**The crowd** · {_crowd(match)}"] if match.crowd and not was_called_off(match) else []


def _backers(match: MatchView, most: int) -> tuple[list[Place], list[str]]:
    """Those who got most, and a line for any others."""
    backers = sorted(match.crowd, key=lambda place: -place.returned)
    if len(backers) <= most + 1:  # a line to say "1 more" would save nothing
        return backers, []
    return backers[:most], [f"…and {len(backers) - most} more, all listed under Receipt."]


def _friendly_team(match: MatchView) -> list[str]:
    """Name those who won a friendly game together, since no payouts do."""
    winners = [named(place.person) for place in match.players if place.result == Outcome.WON]
    if len(winners) > 1 and not staked(match.players):
        return [f"🏆 {listed(winners)} win this friendly game."]
    return []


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
