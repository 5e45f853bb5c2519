"""What a game is played for, in words. The one place where the ways of wagering are told apart."""

from collections.abc import Callable

from bot.engine.matches.view import MatchView, Place, staked
from bot.engine.matches.wagering.base import BankedStakes, PotStakes, Stakes
from bot.money import MINA, Currency, figure
from bot.store.records.matches import Status
from bot.text import counted, isolated
from bot.ui import names

Lister = Callable[[MatchView, Callable[[int], str]], str]


def in_brief(stakes: Stakes, currency: Currency) -> str:
    """The stakes in a few words, for a board's heading."""
    match stakes:
        case BankedStakes(limits, high, payout, varies=varies):
            terms = f"{currency.stakes(*limits)} · a win pays {'up to ' * varies}{payout:,}x"
            return f"High stakes · {terms}" if high else terms
        case PotStakes(rake_percent, each):
            rake = f" · {rake_percent}% rake" if rake_percent else ""
            return f"{currency.stake(each)} each{rake}" if each else "A friendly game"


def in_full(stakes: Stakes, currency: Currency) -> str:
    """The stakes in sentences, for the rules."""
    match stakes:
        case BankedStakes((least, most), high, payout, varies=varies):
            return (
                f"{'High stakes' if high else 'Stakes'}: {currency.stakes(least, most)}. "
                f"{'The best win' if varies else 'A win'} pays {payout:,}x: "
                f"stake {most:,}, receive {figure(int(most * MINA * payout))}."
            )
        case PotStakes(rake_percent):
            rake = f" The house takes {rake_percent}% of a pot that is won." * bool(rake_percent)
            return f"Any stake that the players agree, or 0 for a friendly game.{rake}"


def hint(stakes: Stakes, currency: Currency) -> str:
    """Say what may be staked, for the form in which a guest names a stake."""
    if stakes.limits:
        return f"A stake here is {currency.stakes(*stakes.limits)}."
    return "What each player puts in the pot. 0 is a friendly game."


def down(match: MatchView) -> list[str]:
    """What each guest of a banked match has put down."""
    if not isinstance(match.stakes, BankedStakes):
        return []
    return [f"Staked: {by_name(match, match.currency.amount)}"]


def by_name(match: MatchView, written: Callable[[int], str]) -> str:
    """List each player's stake: `Tom 5 · Wren 10`."""
    return " · ".join(
        names.with_figure(p.person, written(p.stake) + on_bet(p)) for p in match.players
    )


def on_bet(place: Place) -> str:
    return f" on {isolated(place.bet)}" if place.bet else ""


def in_all(match: MatchView, written: Callable[[int], str]) -> str:
    return f"{written(staked(match.players))} from {counted(len(match.players), 'guest')}"


def pot(match: MatchView) -> str:
    """The size of the pot, to end the heading of a match under way."""
    is_under_way = match.status == Status.PLAYING and isinstance(match.stakes, PotStakes)
    total = staked(match.players)
    return f" · Pot: {match.currency.amount(total)}" if is_under_way and total else ""
