"""Who is in a match, before it starts."""

from bot.engine.matches.seating import CHALLENGED_SEAT
from bot.engine.matches.view import MatchView, Place
from bot.money import Currency
from bot.text import counted, listed
from bot.ui.boards.games.base import GameBoard
from bot.ui.boards.stakes import on_bet
from bot.ui.names import bold, in_brief, named, with_member

_MOST_ON_OWN_LINES = 4


def seats(match: MatchView, board: GameBoard) -> list[str]:
    """The lobby's list of who is in."""
    terms = match.terms
    assert terms is not None
    if match.billing:
        return [" against ".join(named(place.person) for place in match.players)]
    if terms.team_size == 1:
        lines = [named(place.person) + _stakes(place, match.currency) for place in match.players]
        if len(lines) > _MOST_ON_OWN_LINES and terms.min_stake == terms.max_stake:
            lines = [f"{listed([named(place.person) for place in match.players])} are in."]
        free = terms.seats - len(match.players)
        if match.awaits_opponent:
            return [*lines, f"A seat is kept for {_challenged(match)}."]
        return [*lines, f"-# {counted(free, 'seat')} free"] if free else lines
    lines = []
    for seat in range(terms.seats):
        names = _members(match, seat) or "nobody yet"
        side = f"{board.side_emojis[seat]} {bold(board.side_name(match, seat))}"
        lines.append(f"{side} ({len(match.at(seat))} of {terms.team_size}): {names}")
    if match.awaits_opponent:
        side = board.side_name(match, CHALLENGED_SEAT)
        lines.append(f"A seat with {side} is kept for {_challenged(match)}.")
    return lines


def rosters(match: MatchView, board: GameBoard) -> list[str]:
    """Who is on each team, once play has begun."""
    return [
        f"{board.side_emojis[seat]} {bold(side)}: {_members(match, seat)}"
        for seat, side in enumerate(board.side_names(match))
    ]


def _members(match: MatchView, seat: int) -> str:
    return ", ".join(in_brief(place.person) for place in match.at(seat))


def _stakes(place: Place, currency: Currency) -> str:
    return f" stakes {currency.amount(place.stake)}{on_bet(place)}" if place.stake else " is in"


def _challenged(match: MatchView) -> str:
    assert match.opponent is not None
    return with_member(match.opponent)
