"""What a match paid, and to whom."""

from bot.engine.matches.view import MatchView, Place, staked
from bot.games.game import Outcome
from bot.money import Currency, figure
from bot.text import counted
from bot.ui.names import bold, short


def payout(place: Place, currency: Currency) -> str:
    name = bold(short(place.person))
    if place.result == Outcome.WON:
        line = (
            f"🏆 {name} staked {figure(place.stake)} and wins **{currency.amount(place.returned)}**"
        )
    elif place.result == Outcome.LOST:
        line = f"{name} loses **{currency.amount(place.stake)}**"
    else:
        gets = "ties and gets" if place.result == Outcome.TIED else "gets"
        line = f"{name} {gets} **{currency.amount(place.returned)}** back"
    return (
        line
        if place.balance_after is None
        else f"{line} · purse {currency.amount(place.balance_after)}"
    )


def payouts(match: MatchView) -> list[str]:
    """Players, then the crowd with its largest payouts first."""
    lines = [payout(place, match.currency) for place in match.players if place.stake]
    if not lines:
        lines.append("A friendly game: nothing was staked between the players.")
    if match.crowd:
        pool = match.currency.amount(staked(match.crowd))
        lines.append(f"**The crowd** · {pool} from {counted(len(match.crowd), 'backer')}")
        lines += [
            payout(place, match.currency)
            for place in sorted(match.crowd, key=lambda place: -place.returned)
        ]
    return lines
