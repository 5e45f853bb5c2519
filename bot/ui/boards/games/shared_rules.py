"""Fine print that holds for more than one game."""

from bot.engine.matches.offers import Offer
from bot.engine.matches.snapshot import Terms
from bot.games.banked import BankedRules
from bot.games.game import AnyGame
from bot.money import MINA, figure

STAKES = (
    "- A stake is a whole number, and leaves your purse when placed. You hold one seat, whatever "
    "characters you have, and the one who staked is paid."
)
EVERY_MATCH = (
    f"{STAKES}\n- A match keeps the rules that it opened with. A lobby that never starts refunds "
    "everybody; after that, walking away never does."
)
CROWD = (
    "- Those who backed the winner share the whole pool, by stake. Shares round down to the "
    "hundredth; what is left goes by largest remainder, then to the earliest bet.\n"
    "- Players cannot bet, and nobody backs two sides. Bets come back if only one side is backed, "
    "a player leaves, or the match ends while bets are open."
)


def banked(rules: BankedRules) -> str:
    paid = figure(int(rules.min_stake * MINA * rules.payout))
    return (
        "- The dealer keeps your stake, and pays a win without rounding: "
        f"{rules.min_stake:,} pays {paid}. Play as many rounds as you like."
    )


def clock(when_away: str) -> str:
    return (
        f"- If your clock runs out, {when_away}. Miss two running, and your seat is played at once "
        "until you press a button. Time that the bot is offline does not count."
    )


def without_a_clock(terms: Offer | Terms) -> str:
    """Say how long play may take, where a guest has no move to time."""
    return "It is played by post." if terms.by_post else ""


def alone(game: AnyGame) -> str:
    return f"Alone? Press **Play the dealer**, for up to {game.house_limit_from}'s top stake here."
