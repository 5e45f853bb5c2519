"""Everybody puts in the same, and the winners share it."""

from bot.engine.matches.match import Match
from bot.engine.matches.wagering import escrow
from bot.engine.matches.wagering.base import Limits, PotStakes, Wagering
from bot.errors import Refusal
from bot.games.game import AnyGame, Rules
from bot.money import MOST_MINA


class Pot(Wagering):
    def offer(self, game: AnyGame, rules: Rules, high: bool) -> PotStakes:
        return PotStakes(game.rake_percent)

    def limits(self, game: AnyGame, rules: Rules, high: bool, opening_stake: int) -> Limits:
        if not 0 <= opening_stake <= MOST_MINA:
            raise Refusal("pot_out_of_range", title=game.title, limits=(0, MOST_MINA))
        return opening_stake, opening_stake

    def stakes(self, match: Match) -> PotStakes:
        return PotStakes(match.game.rake_percent, match.terms.max_stake)

    def settle(self, match: Match) -> None:
        escrow.share_among_winners(match.players, match.game.rake_percent)
