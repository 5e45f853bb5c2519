"""How a match's end is shown: its result in a few words, and the buttons that are left."""

from bot.engine.matches.view import MatchView, Place
from bot.facts import Fact
from bot.games.game import Outcome
from bot.store.records.matches import Status
from bot.text import listed
from bot.ui import button_ids as ids
from bot.ui.boards.games import game_board
from bot.ui.card import PRIMARY, Button, button
from bot.ui.names import NO_BREAK, in_brief, short

UNPLAYED = {Status.VOID: "Voided by a GM", Status.CANCELLED: "Called off"}
_MOST_LETTERS_OF_NAMES = 24  # of several winners, who are counted where they cannot be named


def headline(match: MatchView) -> str:
    """The result, escaped and with no full stop: `Brynja wins 15 mina`. Empty while it is open."""
    if match.is_open:
        return ""
    if match.status in UNPLAYED:
        is_declined = match.remark == Fact("challenge_declined")
        return "Challenge declined" if is_declined else UNPLAYED[match.status]
    winners = _winners(match)
    if not winners:
        return _nobody_wins(match)
    board, seats = game_board(match.game), sorted({place.seat for place in winners})
    names = [board.side_name(match, seat) for seat in seats] if winners[1:] else []
    names = names or [short(winners[0].person)]
    if len(names) == 1:
        won = sum(place.returned for place in winners if not place.is_house)
        amount = f" {match.currency.amount(won).replace(' ', NO_BREAK, 1)}" if won else ""
        return f"{in_brief(names[0])} wins{amount}"
    if sum(map(len, names)) <= _MOST_LETTERS_OF_NAMES:
        return f"{listed([in_brief(name) for name in names])} win"
    sides = len(board.side_names(match))
    return "Everybody wins" if len(names) == sides else f"{len(names)} of {sides} win"


def sole_winner(match: MatchView) -> Place | None:
    """The player whose winnings the headline gives, so that nothing else need."""
    winners = _winners(match)
    return winners[0] if len(winners) == 1 and not winners[0].is_house else None


def buttons(match: MatchView) -> list[Button]:
    """The buttons that go beneath the headline, at the top of the board.

    Moves are at the bottom, so a second tap on the last of them is far from Play again,
    whichever end of the message the screen keeps still.
    """
    if match.is_open:
        return []
    again = button("Play again", ids.PlayAgain(match.number), PRIMARY)
    return [*[again] * match.can_play_again, button("Receipt", ids.Receipt(match.number))]


def _winners(match: MatchView) -> list[Place]:
    return [place for place in match.players if place.result == Outcome.WON]


def _nobody_wins(match: MatchView) -> str:
    results = {place.result for place in match.players}
    if Outcome.LOST not in results:
        return "A tie" if match.game.has_bank else "A draw"
    if results != {Outcome.LOST} or not match.game.has_bank:
        return "No guest wins"
    if match.tavern:
        return f"{in_brief(match.tavern.name)} wins"
    return f"{in_brief(match.bank.person)}'s bank wins" if match.bank else "The house wins"
