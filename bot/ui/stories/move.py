"""What a game's teller is given."""

from dataclasses import dataclass
from typing import Generic

from bot.games.game import AnyGame, ViewT


@dataclass(frozen=True)
class Move(Generic[ViewT]):
    """A move to tell, with names ready to print. A run of the dealer's moves counts as one."""

    game: AnyGame
    who: str
    seat: int
    before: ViewT
    after: ViewT
    sides: list[str]
    movers: dict[int, str]  # by seat: the `who` of its latest move in this telling, or its name
    dealer_follows: bool  # later in this telling
