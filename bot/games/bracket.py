"""A knockout's bracket, as pure functions of the draw, the results and the withdrawals.

Bouts are numbered from the final, 1. Bout `n` is fed by `2n` and `2n + 1`, and the numbers past the
last bout are the draw's slots. Byes and forfeits are never stored, but worked out, so they cannot
disagree with a result that is corrected.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.games.game import Roll

FINAL = 1
FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 64


def shuffled(count: int, roll: Roll) -> list[int]:
    """Draw lots: each die picks the next from those who are left, in the order of entering."""
    left = list(range(count))
    return [left.pop(roll(len(left)) - 1 if left[1:] else 0) for _ in range(count)]


def round_of(bout: int) -> int:
    """A bout's round, as how many it has room for: 2 in the final, and 4 in the semi-finals."""
    return 1 << bout.bit_length()


def _ranks(size: int) -> list[int]:
    """Whose each slot is, by order of drawing. The last are set against the first, below them."""
    return (
        [0] if size == 1 else [it for rank in _ranks(size // 2) for it in (rank, size - 1 - rank)]
    )


@dataclass(frozen=True)
class Bracket:
    drawn: Sequence[int]  # the entrants, in the order that the dice picked them
    results: Mapping[int, int] = field(default_factory=dict)  # who won each bout that was played
    withdrawn: Sequence[int] = ()  # in order

    @cached_property
    def size(self) -> int:
        return round_of(len(self.drawn) - 1)

    @property
    def bouts(self) -> range:
        """Every bout, byes included, from the final back."""
        return range(FINAL, self.size)

    @cached_property
    def _through(self) -> dict[int, int | None]:
        """Who holds each slot, and who has come through each bout."""
        ranks = enumerate(_ranks(self.size), self.size)
        through = {at: self.drawn[rank] if rank < len(self.drawn) else None for at, rank in ranks}
        for bout in reversed(self.bouts):
            one, other = through[2 * bout], through[2 * bout + 1]
            if one is None or other is None:
                through[bout] = one if 2 * bout >= self.size else None  # a bye is never on top
            else:
                through[bout] = self.results.get(bout, self._by_forfeit(one, other))
        return through

    def _by_forfeit(self, *sides: int) -> int | None:
        """Who wins by a withdrawal. Where both have withdrawn, the first had lost already."""
        loser = next((each for each in self.withdrawn if each in sides), None)
        return None if loser is None else sides[sides[0] == loser]

    def sides(self, bout: int) -> tuple[int | None, int | None]:
        """Who meet in a bout. `None` is a bye, or somebody who is not known yet."""
        return self._through[2 * bout], self._through[2 * bout + 1]

    def winner(self, bout: int) -> int | None:
        return self._through[bout]

    def loser(self, bout: int) -> int | None:
        winner, sides = self.winner(bout), self.sides(bout)
        return None if winner is None else sides[sides[0] == winner]

    def is_bye(self, bout: int) -> bool:
        return 2 * bout >= self.size and None in self.sides(bout)

    def is_forfeit(self, bout: int) -> bool:
        return self.loser(bout) is not None and bout not in self.results

    @property
    def to_play(self) -> list[int]:
        """The bouts whose sides are known and whose winner is not, earlier rounds first."""
        waiting = [
            it for it in self.bouts if self.winner(it) is None and None not in self.sides(it)
        ]
        return sorted(waiting, key=lambda bout: (-round_of(bout), bout))

    @property
    def champion(self) -> int | None:
        return self.winner(FINAL)

    @cached_property
    def places(self) -> dict[int, int]:
        """The place of everybody who has finished. Those who went out in one round share it."""
        losers = ((self.loser(bout), round_of(bout) // 2 + 1) for bout in self.bouts)
        return {who: place for who, place in (*losers, (self.champion, 1)) if who is not None}

    def is_still_in(self, entrant: int) -> bool:
        return entrant not in self.places and entrant not in self.withdrawn


def bouts_after(bout: int) -> list[int]:
    """The bouts that this one leads to, up to the final."""
    return [bout >> steps for steps in range(1, bout.bit_length())]
