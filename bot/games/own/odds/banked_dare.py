"""The odds of a dare against the dealer, with best play by a guest who sees their opening throws.

Chances are whole numbers, out of one so large that it always divides. Fractions are far slower.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate
from operator import mul

from bot.games.banked import Odds
from bot.games.own.banked_dare import dealer_rolls_on
from bot.games.own.cards import MOST_THROWS_A_TURN, BankedDareCard
from bot.games.own.conditions import Showing
from bot.games.own.odds.readings import ANY_TOTAL, readings
from bot.games.own.turns import Tally

_BUST = Tally(is_bust=True)


class _Turns:
    """Every way in which a turn can stand, and where each throw leads from it."""

    def __init__(self, card: BankedDareCard) -> None:
        self.card, self.rules, ace = card, card.turn, card.turn.ace
        aces = [Showing(1, ace.face)] if ace else []
        self._throws = readings(card.dice, [ANY_TOTAL, *card.turn.bust, *aces])
        self._least_throw = card.turn.least_throw(card.dice)
        self.ways = sum(self._throws.values())
        self.certain = self.ways ** (2 * MOST_THROWS_A_TURN)  # the dealer's, and the guest's
        self.after = cache(self._after)
        self.dealers_scores = cache(self._dealers_scores)

    def _after(self, tally: Tally) -> Counter[Tally]:
        found: Counter[Tally] = Counter()
        for reading, ways in self._throws.items():
            found[self._simplest(tally.after(self.rules, reading))] += ways
        return found

    def _simplest(self, tally: Tally) -> Tally:
        """Forget whatever can no longer matter, so that there are fewer cases."""
        if tally.is_bust:
            return _BUST
        assert self.rules.limit is not None
        room, ace = self.rules.limit - tally.lowest, self.rules.ace
        aces = min(tally.aces, room // abs(ace.other_value - ace.face)) if ace else 0
        can_run_out = tally.throws + room // self._least_throw >= MOST_THROWS_A_TURN
        return Tally(tally.lowest, aces, tally.throws if can_run_out else 0)

    def openings(self) -> Counter[Tally]:
        """In how many ways the opening throws can come to each tally."""
        found = Counter([Tally()])
        for _ in range(self.rules.start):
            before, found = found, Counter()
            for tally, ways in before.items():
                onward = {_BUST: self.ways} if tally.is_bust else self.after(tally)
                for after, more in onward.items():
                    found[after] += ways * more
        return found

    def _dealers_scores(self, tally: Tally) -> list[int]:
        """The chance that the dealer ends on each score, from 0 for a bust."""
        if not dealer_rolls_on(self.card, tally):
            score = tally.score(self.rules)
            return [self.certain * (each == score) for each in range((self.rules.limit or 0) + 1)]
        after = self.after(tally)
        by_score = zip(*map(self.dealers_scores, after), strict=True)
        return [sum(map(mul, after.values(), chances)) // self.ways for chances in by_score]


def _best_play(turns: _Turns, dealers_opening: Tally, openings: Counter[Tally]) -> tuple[int, int]:
    """The chances of a win and of a tie, added up over the guest's openings."""
    dealers = turns.dealers_scores(dealers_opening)
    beaten = [0, *accumulate(dealers)]
    pays, per = turns.card.pays.as_integer_ratio()

    def worth(chances: tuple[int, int]) -> int:
        return chances[0] * pays + chances[1] * per

    def added(cases: Counter[Tally]) -> tuple[int, int]:
        wins, ties = zip(*map(best, cases), strict=True)
        return sum(map(mul, cases.values(), wins)), sum(map(mul, cases.values(), ties))

    @cache
    def best(tally: Tally) -> tuple[int, int]:
        if tally.is_bust:
            return 0, 0
        total = tally.total(turns.rules)
        stand = beaten[total], dealers[total]
        if tally.must_end(turns.rules):
            return stand
        after = turns.after(tally)
        if worth(stand) * turns.ways >= (turns.ways - after[_BUST]) * turns.certain * pays:
            return stand  # even to win whenever it did not bust would be worth no more
        wins, ties = added(after)
        return max(stand, (wins // turns.ways, ties // turns.ways), key=worth)

    return added(openings)


def odds_of_dare(card: BankedDareCard) -> Odds:
    turns, win, tie = _Turns(card), 0, 0
    openings = turns.openings()
    for dealers, ways in openings.items():
        wins, ties = _best_play(turns, dealers, openings)
        win, tie = win + ways * wins, tie + ways * ties
    out_of = turns.certain * openings.total() ** 2
    return Odds.paying(card.pays, Fraction(win, out_of), Fraction(tie, out_of))
