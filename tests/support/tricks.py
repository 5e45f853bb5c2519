"""A fifth game, unlike the four: three sides, a crowd, and hands that only their owners can see.

Each side is dealt some cards. In turn, each lays one, and the highest takes the trick.
"""

from dataclasses import dataclass, replace

from bot.cogs.base import command
from bot.cogs.games.base import GameCog
from bot.engine.matches.create import MatchRequest
from bot.games.game import DEALER, Game, Options, Outcome, Rules
from bot.ui.boards.games.base import GameBoard, Play
from bot.ui.client import Interaction
from bot.ui.names import bold

SIDES = 3


@dataclass(frozen=True)
class TricksOptions(Options):
    long: bool = False


@dataclass(frozen=True)
class State:
    cards_each: int
    hands: tuple[tuple[int, ...], ...] = ()
    laid: tuple[int, ...] = ()

    @property
    def tricks(self):
        starts = range(0, len(self.laid) - SIDES + 1, SIDES)
        return [max(range(SIDES), key=lambda seat: self.laid[at + seat]) for at in starts]


@dataclass(frozen=True)
class View:
    laid: tuple[int, ...]
    tricks: tuple[int, ...]
    hand: tuple[int, ...]


class Tricks(Game):
    name = "tricks"
    rules_type = Rules
    options_type = TricksOptions
    state_type = State
    seats = range(SIDES, SIDES + 1)
    largest_team = 2
    has_crowd = True
    starts_when_full = False
    has_secret_moves = True

    def start(self, rules, options, setup):
        return State(4 if options.long else 2)

    def moves(self, state, seat):
        if not state.hands:
            return ("deal",) if seat == DEALER else ()
        is_on_turn = seat == len(state.laid) % SIDES
        return tuple(map(str, sorted(set(state.hands[seat])))) if is_on_turn else ()

    def play(self, state, seat, move, roll):
        if seat == DEALER:
            hands = [tuple(roll(99) for _ in range(state.cards_each)) for _ in range(SIDES)]
            return replace(state, hands=tuple(hands))
        hands = [list(hand) for hand in state.hands]
        hands[seat].remove(int(move))
        return replace(state, hands=tuple(map(tuple, hands)), laid=(*state.laid, int(move)))

    def view(self, state, seat):
        hand = state.hands[seat] if state.hands and seat in range(SIDES) else ()
        return View(state.laid, tuple(state.tricks), hand)

    def outcomes(self, state):
        if not state.hands or any(state.hands):
            return None
        taken = [state.tricks.count(seat) for seat in range(SIDES)]
        return tuple(Outcome.WON if each == max(taken) else Outcome.LOST for each in taken)

    def takes_bets(self, state):
        return not state.laid


class TricksBoard(GameBoard):
    emoji = "🎴"
    colour = 0x884488
    summary = "Three sides, and the highest card takes the trick."
    secret_label = "My hand"
    bets_close_at = "a card is laid"

    def describe(self, match):
        view, names = match.view, self.side_names(match)
        lines = [f"{bold(name)}: {view.tricks.count(seat)}" for seat, name in enumerate(names)]
        return Play([*lines, f"Laid: {', '.join(map(str, view.laid)) or 'nothing'}"])

    def label(self, move):
        return f"Lay {move}" if move.isdigit() else super().label(move)

    def secret(self, view):
        return f"You hold {', '.join(map(str, view.hand)) or 'nothing'}."

    def how_to_play(self, rules):
        return "Lay a card in turn. The highest takes the trick, and most tricks takes the pot."


class TricksCog(GameCog):
    @command(public=True)
    async def tricks(
        self, interaction: Interaction, stake: int, team_size: int = 1, long: bool = False
    ):
        """Play tricks"""
        request = MatchRequest("tricks", stake, team_size=team_size, options=TricksOptions(long))
        await self.open(interaction, request)
