"""Those who backed the winner share what the whole crowd bet."""

from bot.engine.matches.match import Match
from bot.engine.matches.wagering import escrow
from bot.engine.matches.wagering.base import Pool
from bot.errors import Refusal
from bot.money import MOST_MINA


class CrowdPool(Pool):
    def check_stake(self, match: Match, stake: int) -> None:
        if not 1 <= stake <= MOST_MINA:
            raise Refusal("bet_out_of_range", limits=(1, MOST_MINA))

    def settle(self, match: Match) -> None:
        crowd = match.crowd
        if len({wager.seat for wager in crowd}) < 2 or match.game.takes_bets(match.state):
            escrow.mark_refunded(crowd)
        else:
            escrow.share_among_winners(crowd)
