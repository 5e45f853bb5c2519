"""The foot of a board: who staked what, the crowd's pools, and what was paid."""

from collections.abc import Sequence

from bot.engine.matches.view import MatchView, Place
from bot.games.game import Outcome
from bot.money import MINA, Currency, figure
from bot.text import counted, listed, plain
from bot.ui.boards.board import GameBoard
from bot.ui.names import bold, short

SAMPLE_BET = 10 * MINA


def seats(match: MatchView, board: GameBoard) -> list[str]:
    """The lobby's list of who is in."""
    terms = match.terms
    assert terms is not None
    if terms.team_size == 1:
        lines = [
            f"{bold(short(place.person))}{_stakes(place, match.currency)}"
            for place in match.players
        ]
        free = terms.seats - len(match.players)
        if match.awaits_opponent:
            return [*lines, f"A seat is kept for {_challenged(match)}."]
        return [*lines, f"-# {counted(free, 'seat')} free"] if free else lines
    lines = []
    for seat in range(terms.seats):
        names = ", ".join(plain(short(place.person)) for place in match.at(seat)) or "nobody yet"
        side = f"{board.side_emojis[seat]} {bold(board.side_name(match, seat))}"
        lines.append(f"{side} ({len(match.at(seat))} of {terms.team_size}): {names}")
    if match.awaits_opponent:
        lines.append(f"A seat with {board.side_name(match, 1)} is kept for {_challenged(match)}.")
    return lines


def _stakes(place: Place, currency: Currency) -> str:
    return f" stakes {currency.amount(place.stake)}" if place.stake else " is in"


def _challenged(match: MatchView) -> str:
    assert match.opponent is not None
    mention = f" (<@{match.opponent.user_id}>)" if match.opponent.user_id else ""
    return bold(short(match.opponent)) + mention


def stakes(match: MatchView, board: GameBoard) -> list[str]:
    if match.game.is_banked:
        each = (
            f"{plain(short(place.person))} {match.currency.amount(place.stake)}"
            for place in match.players
        )
        return [f"Staked: {' · '.join(each)}"]
    pot = _staked(match.players)
    teams = seats(match, board) if match.terms and match.terms.team_size > 1 else []
    return teams + ([f"Pot: {match.currency.amount(pot)}"] if pot else [])


def pools(match: MatchView, board: GameBoard) -> list[str]:
    lines = ["**The crowd** can bet until the first stone"] if match.takes_bets else []
    if not match.crowd:
        return lines
    names = [plain(name) for name in board.side_names(match)]
    backers = [[place for place in match.crowd if place.seat == seat] for seat in range(len(names))]
    if match.takes_bets:
        for emoji, name, places in zip(board.side_emojis, names, backers, strict=True):
            lines += _open_pool(f"{emoji} {name}", places, _staked(match.crowd), match.currency)
    else:
        sides = zip(names, map(_staked, backers), strict=True)
        backed = listed([f"{figure(pool)} on {name}" for name, pool in sides])
        lines.append(f"-# The crowd has {backed}.")
    if not all(backers):
        lines.append("-# Bets come back unless both sides are backed.")
    return lines


def _staked(places: Sequence[Place]) -> int:
    return sum(place.stake for place in places)


def _open_pool(side: str, backers: list[Place], total: int, currency: Currency) -> list[str]:
    pool = _staked(backers)
    lines = [
        f"{side}: {currency.amount(pool)} from {_backers(backers)}"
        if pool
        else f"{side}: no backers"
    ]
    if pool < total:
        would_return = (total + SAMPLE_BET) * SAMPLE_BET // (pool + SAMPLE_BET)
        lines.append(f"-# A bet of {figure(SAMPLE_BET)} would return {figure(would_return)}")
    return lines


def _backers(backers: list[Place]) -> str:
    if len(backers) > 2:
        return counted(len(backers), "backer")
    return " and ".join(plain(short(place.person)) for place in backers)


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
    lines = [payout(place, match.currency) for place in match.players if place.stake]
    if not lines:
        lines.append("A friendly game: nothing was staked between the players.")
    if match.crowd:
        pool = match.currency.amount(_staked(match.crowd))
        lines.append(f"**The crowd** · {pool} from {counted(len(match.crowd), 'backer')}")
        lines += [
            payout(place, match.currency)
            for place in sorted(match.crowd, key=lambda place: -place.returned)
        ]
    return lines
