"""What a game adds to the frame that all boards share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.engine.matches.offers import Offer
from bot.engine.matches.snapshot import Terms
from bot.engine.matches.view import MatchView
from bot.games.game import AnyGame
from bot.text import duration
from bot.ui.names import Namesake, bold, short
from bot.ui.pictures.canvas import lettered


@dataclass(frozen=True)
class Play:
    """The middle of a board."""

    lines: list[str]
    event: str = ""  # picks the dealer's line
    about: int = 0  # the seat that the line is about
    picture: Callable[[], bytes] | None = None
    alt_text: str = ""  # what it is a picture of
    # What the picture says. This ends its alt text, and takes its place where there is none.
    pictured: list[str] = field(default_factory=list)
    key: list[str] = field(default_factory=list)  # shown only with the picture
    spare: Sequence[str] = ()  # those of the `lines` that are given up sooner than the picture


class Picker(NamedTuple):
    invitation: str  # shown until something is picked
    labels: list[str]  # by place


def picture_key(names: Sequence[str], stand_ins: Sequence[str]) -> list[str]:
    """Say who is who, where the picture cannot letter a name, or say whose it is."""
    key = [
        bold(name) if lettered(name) else f"{bold(name)} ({stand_in})"
        for name, stand_in in zip(names, stand_ins, strict=True)
        if isinstance(name, Namesake) or not lettered(name)
    ]
    return [f"-# {' · '.join(key)}"] if key else []


class GameBoard(ABC):
    emoji: str
    colour: int
    summary: str  # a built-in game in a line, for /help
    secret_label: str | None = None  # the button that shows a seat what only it can see
    side_emojis: tuple[str, ...] = ("🟥", "🟦", "🟩", "🟨", "🟪", "🟧", "🟫", "⬜")
    bets_close_at = "play begins"  # finishes "The crowd can bet until"
    start_label = "Start"
    dealer_does = "deals"

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    @property
    def dealers_lines(self) -> str:
        """Its section of the dealer's lines."""
        return self.game.family

    @abstractmethod
    def describe(self, match: MatchView) -> Play: ...

    @abstractmethod
    def how_to_play(self, rules: Any) -> str:
        """The rules needed to sit down. With the stakes and odds, they fit a phone's screen."""

    def in_brief(self) -> str:
        """Say in a line what this game is."""
        return self.summary

    def fine_print(self, rules: Any) -> str:
        """Every other rule and ruling, for whoever asks."""
        return ""

    def empty_table(self, rules: Any, dealer: str) -> Play:
        """What a standing table shows before its first round."""
        return Play([self.in_brief()], "open")

    def in_a_line(self, match: MatchView) -> str:
        """Say how a finished match went, where the last line of its story would not."""
        return ""

    def waiting_for(self, match: MatchView, until: str) -> str:
        """Word an open match's clock, where the usual words would not be true."""
        return ""

    def time_allowed(self, terms: Offer | Terms) -> str:
        """Say how long play may take here. `/rules` puts it after the stakes."""
        return f"You have {duration(terms.turn_seconds)} for a move."

    def example(self, offer: Offer) -> str:
        """The options of a command that would open a match."""
        return f"stake:{offer.stakes.limits[0] if offer.stakes.limits else 5}"

    def odds(self) -> str:
        """Word the odds of a game with a pot. A banked game's come from its rules."""
        return "Every seat has the same chance."

    def label(self, move: str) -> str:
        return move.capitalize()

    def dealers_task(self, move: str) -> str:
        """What a person who is dealing must do, to finish "Wren to"."""
        return self.label(move).lower()

    def picker(self, match: MatchView) -> Picker | None:
        """The menu for whoever is on turn, if their moves include `picking` ones."""
        return None

    def side_name(self, match: MatchView, seat: int) -> str:
        is_alone = match.terms and match.terms.team_size == 1 and match.at(seat)
        return short(match.at(seat)[0].person) if is_alone else self.team_name(seat)

    def team_name(self, seat: int) -> str:
        return f"Side {seat + 1}"

    def side_names(self, match: MatchView) -> list[str]:
        return [self.side_name(match, seat) for seat in sorted({p.seat for p in match.players})]

    def secret(self, view: Any) -> str:
        return ""
