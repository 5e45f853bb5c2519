"""A wager's board."""

from bot.engine.matches.offers import Offer
from bot.engine.matches.seating import Action
from bot.engine.matches.snapshot import Terms
from bot.engine.matches.view import MatchView, staked
from bot.games.game import Rules
from bot.games.wager import State
from bot.store.records.matches import Status
from bot.text import duration, listed
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import GameBoard, Play
from bot.ui.names import bold, named


class WagerBoard(GameBoard):
    emoji = "🤝"
    colour = 0x8E6BBF
    summary = "A bet on anything else: arm wrestling, a race, a dare. A referee says who won."
    bets_close_at = "it begins"
    start_label = "Begin"
    dealer_does = "is the referee"

    def describe(self, match: MatchView) -> Play:
        state: State = match.view
        names = [bold(name) for name in self.side_names(match)]
        lines = [" against ".join(names) if state.seats == 2 else listed(names)]
        if state.winner is None and not state.is_drawn:
            return Play(lines, "begun")
        lines = [] if staked(match.players) else lines  # or else the payouts name them
        if state.conceded_by is not None:
            lines.append(f"{names[state.conceded_by]} conceded.")
        elif match.ruling_gm:
            lines.append(f"Ruled by a GM (<@{match.ruling_gm}>).")
        return Play(lines) if state.winner is None else Play(lines, "won", state.winner)

    def waiting_for(self, match: MatchView, until: str) -> str:
        referee = named(match.dealer) if match.dealer.member_id else ""
        lapses = "the tournament is called off" if match.billing else "it is refunded"
        if match.status == Status.PLAYING:
            concession = ", or a player to concede" if len(match.players) == 2 else ""
            awaited = f"{referee or 'a GM'} to rule{concession}"
            return f"Waiting for {awaited}. If nobody rules, {lapses} {until}."
        if Action.START in match.actions:
            closes = f"If nobody rules, {lapses}" if match.billing else "The lobby closes"
            return f"Waiting for {referee or 'a player'} to begin it. {closes} {until}."
        return ""

    def how_to_play(self, rules: Rules) -> str:
        return (
            "Two to eight players stake the same, and play it out in the scene.\n"
            "- The crowd can back a player until **Begin** is pressed.\n"
            "- The referee, or a GM, then declares a winner, who takes the pot, or a draw, which "
            "refunds everybody.\n"
            "- With two players, either can **Concede** instead."
        )

    def fine_print(self, rules: Rules) -> str:
        return (
            "- The referee is a member with no stake in it. Any GM with no stake can act as one. "
            "A clock never picks a winner.\n"
            "- The crowd can bet once two are in. The referee presses **Begin**, or any player "
            "where none is named.\n"
            f"{shared_rules.CROWD}\n{shared_rules.STAKES}"
        )

    def time_allowed(self, terms: Offer | Terms) -> str:
        return f"It is refunded if it is undecided {duration(terms.turn_seconds)} after it opens."

    def example(self, offer: Offer) -> str:
        return f"title:Arm wrestling {super().example(offer)}"

    def odds(self) -> str:
        return "The bot rolls nothing, and the house takes no share."
