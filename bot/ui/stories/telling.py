"""Turning a match's turns into lines, by name."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.engine.matches.story import Turn
from bot.engine.matches.view import MatchView
from bot.games.game import DEALER
from bot.ui.boards.games import game_board
from bot.ui.names import bold, named
from bot.ui.stories import blackjack, craps, darts, own, splendarr, wager
from bot.ui.stories.move import Move

Teller = Callable[[Move[Any]], list[str]]
TELLERS: dict[str, Teller] = {
    "craps": craps.tell,
    "blackjack": blackjack.tell,
    "darts": darts.tell,
    "splendarr": splendarr.tell,
    "wager": wager.tell,
    "house": own.tell_house,
    "contest": own.tell_pot,
    "dare": own.tell_pot,
    "banked_dare": own.tell_banked_dare,
    "race": own.tell_pot,
}


def _mover(turn: Turn) -> tuple[int | None, bool]:
    return turn.member_id, turn.is_former_dealers


def _merged(turns: list[Turn]) -> list[Turn]:
    """Merge the dealer's moves in a row into one, unless a clock or the bot took over."""
    merged: list[Turn] = []
    for turn in turns:
        last = merged[-1] if merged else None
        if last and last.seat == turn.seat == DEALER and _mover(last) == _mover(turn):
            merged[-1] = replace(last, after=turn.after)
        else:
            merged.append(turn)
    return merged


def _dealer(match: MatchView, turn: Turn) -> str:
    if match.ruling_gm:
        return f"A GM (<@{match.ruling_gm}>)"
    dealer = match.former_dealer if match.former_dealer and turn.is_former_dealers else match.dealer
    if turn.member_id is None:
        return f"{named(dealer)} (by the clock)" if dealer.member_id else named(dealer)
    is_another = match.game.has_referee and turn.member_id != dealer.member_id
    return bold("The referee") if is_another else named(dealer)


def _who(match: MatchView, turn: Turn, sides: list[str]) -> str:
    if turn.seat == DEALER:
        return _dealer(match, turn)
    name, places = sides[turn.seat], [each for each in match.at(turn.seat) if not each.is_house]
    if places and turn.member_id is None:
        return f"{name} (by the clock)"
    mover = next((each.person for each in places if each.placed_by == turn.member_id), None)
    return f"{name} ({named(mover)})" if mover and len(places) > 1 else name


def tell(match: MatchView, turns: list[Turn]) -> list[str]:
    """Word these turns of a match, a line or more for each."""
    if not turns:
        return []
    sides = [bold(name) for name in game_board(match.game).side_names(match)]
    teller = TELLERS.get(match.game.family, lambda move: [f"{move.who} moves."])
    turns = _merged(turns)
    last_dealt = max((at for at, turn in enumerate(turns) if turn.seat == DEALER), default=0)
    movers, lines = dict(enumerate(sides)), []
    for at, turn in enumerate(turns):
        who = movers[turn.seat] = _who(match, turn, sides)
        move = Move(
            match.game,
            who,
            turn.seat,
            turn.before,
            turn.after,
            sides,
            movers=dict(movers),
            dealer_follows=at < last_dealt,
        )
        lines += teller(move)
    return lines
