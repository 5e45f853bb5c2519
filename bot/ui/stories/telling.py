"""Turning a match's turns into lines, by name."""

from dataclasses import replace

from bot.engine.matches.story import Turn
from bot.engine.matches.view import DEFAULT_DEALER_NAME, MatchView
from bot.games.game import DEALER
from bot.ui.boards.games import BOARDS
from bot.ui.names import bold, short
from bot.ui.stories import blackjack, craps, darts, splendarr, wager
from bot.ui.stories.move import Move, Teller

TELLERS: dict[str, Teller] = {
    "craps": craps.tell,
    "blackjack": blackjack.tell,
    "darts": darts.tell,
    "splendarr": splendarr.tell,
    "wager": wager.tell,
}


def _merged(turns: list[Turn]) -> list[Turn]:
    """The dealer's moves in a row become one, unless a clock took over part of the way."""
    merged: list[Turn] = []
    for turn in turns:
        last = merged[-1] if merged else None
        if last and last.seat == turn.seat == DEALER and last.member_id == turn.member_id:
            merged[-1] = replace(last, after=turn.after)
        else:
            merged.append(turn)
    return merged


def _who(match: MatchView, turn: Turn, sides: list[str]) -> str:
    if turn.seat == DEALER and match.ruling_gm:
        return f"A GM (<@{match.ruling_gm}>)"
    if turn.seat == DEALER:
        # The match no longer names a dealer whose shift ended part of the way through it.
        has_gone = turn.member_id not in (None, match.dealer.member_id)
        nameless = "The referee" if match.game.has_referee else DEFAULT_DEALER_NAME
        name = bold(nameless if has_gone else short(match.dealer))
        people = [match.dealer] if match.dealer.member_id else []
    else:
        name = sides[turn.seat]
        people = [place.person for place in match.at(turn.seat) if not place.is_house]
    if people and turn.member_id is None:
        return f"{name} (by the clock)"
    mover = next((each for each in people if each.member_id == turn.member_id), None)
    return f"{name} ({bold(short(mover))})" if mover and len(people) > 1 else name


def tell(match: MatchView, turns: list[Turn]) -> list[str]:
    if not turns:
        return []
    sides = [bold(name) for name in BOARDS[match.game.name].side_names(match)]
    teller = TELLERS.get(match.game.name, lambda move: [f"{move.who} moves."])
    turns = _merged(turns)
    last_dealt = max((at for at, turn in enumerate(turns) if turn.seat == DEALER), default=0)
    movers, lines = dict(enumerate(sides)), []
    for at, turn in enumerate(turns):
        who = movers[turn.seat] = _who(match, turn, sides)
        lines += teller(
            Move(who, turn.seat, turn.before, turn.after, sides, dict(movers), at < last_dealt)
        )
    return lines
