"""The odds of one bet on one throw."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

from bot.games.banked import Odds
from bot.games.own.cards import Bet, HouseCard
from bot.games.own.house import best_payout
from bot.games.own.odds.readings import ANY_TOTAL, readings


def odds_of_bet(card: HouseCard, bet: Bet) -> Odds:
    dealers = readings(card.dealers_dice, [ANY_TOTAL]) if card.dealers_dice else {}
    paid: Counter[Decimal] = Counter()
    for reading, ways in readings(card.dice, bet.condition).items():
        leads = Counter({} if dealers else {-1: 1})
        for theirs, their_ways in dealers.items():
            leads[max(-1, min(reading.total - theirs.total, 1))] += their_ways
        for lead, lead_ways in leads.items():
            payout = best_payout(bet, reading, lead)
            paid[payout.multiple if payout else Decimal(0)] += ways * lead_ways
    chances = {Fraction(multiple): Fraction(ways, paid.total()) for multiple, ways in paid.items()}
    return Odds(
        win=sum((chances[each] for each in chances if each > 1), Fraction(0)),
        tie=chances.get(Fraction(1), Fraction(0)),
        gain=sum((each * chances[each] for each in chances), Fraction(-1)),
    )
