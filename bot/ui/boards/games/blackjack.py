"""The blackjack board."""

from functools import partial

from bot.engine.matches.view import MatchView
from bot.games.blackjack import BEST, BlackjackRules, Hand, View, is_blackjack
from bot.games.game import DEALER
from bot.ui.boards.games.base import GameBoard, Play
from bot.ui.names import bold, short
from bot.ui.pictures import blackjack as picture

_LABELS = {"reveal": "Turn the card"}


def _hand(name: str, hand: Hand, *, face_down: bool = False, stood: bool = False) -> str:
    cards = " + ".join(map(str, hand))
    if face_down:
        return f"{bold(name)}: {cards} and one face down"
    total = sum(hand)
    note = "bust" if total > BEST else "blackjack" if is_blackjack(hand) else "stands" * stood
    return f"{bold(name)}: {cards} = **{total}**{f', {note}' * bool(note)}"


def _event(match: MatchView, view: View) -> tuple[str, int]:
    """And the seat that it is about."""
    if not view.dealer:
        return "begin", 0
    if match.on_turn:
        (seat,) = match.on_turn
        if seat == DEALER:
            return "dealer", 0
        return "dealt" if len(view.hands[seat]) == 2 else "drew", seat
    results = {place.result for place in match.players}
    if len(results) > 1:
        return "mixed", 0
    if all(sum(hand) > BEST for hand in view.hands):
        return "bust", 0
    if results == {"won"} and all(map(is_blackjack, view.hands)):
        return "blackjack", 0
    return "dealer_bust" if sum(view.dealer) > BEST else str(results.pop()), 0


class BlackjackBoard(GameBoard):
    emoji = "🃏"
    colour = 0x2F7D5B
    summary = "Beat the dealer's hand without going over 21."

    def label(self, move: str) -> str:
        return _LABELS.get(move) or super().label(move)

    def describe(self, match: MatchView) -> Play:
        view: View = match.view
        names, dealer = self.side_names(match), short(match.dealer)
        event, seat = _event(match, view)
        lines = [_hand(dealer, view.dealer, face_down=view.face_down)]
        lines += [
            _hand(name, hand, stood=each in view.stood)
            for each, (name, hand) in enumerate(zip(names, view.hands, strict=True))
        ]
        if event == "begin":
            lines = ["The cards are not dealt yet."]
        elif event == "dealt":
            lines.append("-# Hit draws one card. Double draws two, at the same stake.")
        totals = ", ".join(
            f"{name} {sum(hand)}" for name, hand in zip(names, view.hands, strict=True)
        )
        alt_text = f"Hands of cards. The dealer shows {sum(view.dealer)}; {totals}."
        draw = partial(picture.draw, view, dealer, names, match.on_turn)
        return Play(lines, event, seat, draw, alt_text)

    def how_to_play(self, rules: BlackjackRules) -> str:
        tie = "returns your stake" if rules.ties == "push" else "goes to the dealer"
        shown = (
            "Both of the dealer's cards lie"
            if rules.dealer_shows == "both"
            else "One dealer's card lies"
        )
        return (
            "Get nearer to 21 than the dealer, without going over. A "
            "card is a d11, worth 1 to 11.\n"
            f"- Everybody is dealt two. {shown} face up.\n"
            "- **Hit** draws one card. **Double** draws two, at the same stake, and your turn goes "
            "on. **Stand** ends it. There is no splitting.\n"
            "- Over 21 is bust, even two 11s at the deal. 21 on two cards is a blackjack, and wins "
            "unless the dealer has one too.\n"
            f"- The dealer draws to 17 or more. A tie {tie}.\n"
            "- If your clock runs out, you hit on 10 or less, and otherwise stand. "
            "With `seats`, up to six guests play."
        )
