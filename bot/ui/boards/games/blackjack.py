"""The blackjack board."""

from collections.abc import Callable
from functools import partial

from bot.engine.matches.view import MatchView
from bot.games.blackjack import BEST, SAFE_TO_HIT, BlackjackRules, Hand, View, is_blackjack, rank
from bot.games.game import DEALER, Outcome
from bot.store.records.matches import Status
from bot.text import listed
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import GameBoard, Play, picture_key
from bot.ui.names import bold, short
from bot.ui.pictures import blackjack as picture

_HINT = "-# Hit draws one card. Double draws two, at the same stake."


def _hand(view: View, seat: int, name: str) -> str:
    hand = view.dealer if seat == DEALER else view.hands[seat]
    line = f"{bold(name)}: {' + '.join(map(str, hand))}"
    if seat == DEALER and view.face_down:
        return f"{line} and one face down"
    line += f" = **{sum(hand)}**"
    if sum(hand) > BEST:
        return f"{line}, bust"
    if is_blackjack(hand):
        return f"{line}, blackjack"
    return f"{line}, stands" if seat in view.stood else line


def _rulings(match: MatchView, dealer: str, names: list[str]) -> list[str]:
    """Why a round ended as it did, wherever the totals alone do not say."""
    view: View = match.view
    total = sum(view.dealer)

    def guests(result: Outcome, holds: Callable[[Hand], bool]) -> str:
        seats = [place.seat for place in match.players if place.result == result]
        return listed([bold(names[seat]) for seat in seats if holds(view.hands[seat])])

    sentences = []
    if is_blackjack(view.dealer):
        sentences.append(f"{bold(dealer)}'s blackjack ends the round.")
    elif len(view.dealer) == 2 and total > BEST:
        sentences.append(f"{bold(dealer)}'s 22 ends the round.")
    if total > BEST and (bust := guests(Outcome.LOST, lambda hand: sum(hand) > BEST)):
        sentences.append(f"{bust} went bust too, and so lost.")
    if tied := guests(Outcome.LOST, lambda hand: rank(hand) == rank(view.dealer) and total <= BEST):
        sentences.append(f"{tied} tied, and the dealer wins ties.")
    if total == BEST and (won := guests(Outcome.WON, is_blackjack)):
        sentences.append(f"{won} won with a blackjack, which beats a drawn {BEST}.")
    return [f"-# {sentence}" for sentence in sentences]


def _by_totals(view: View, dealer: str, names: list[str]) -> str:
    """How a round that needed no ruling ended."""
    total, (hand, *others) = sum(view.dealer), view.hands
    if all(sum(each) > BEST for each in view.hands):
        return "Every guest went bust." if others else f"{bold(names[0])} went bust."
    if total > BEST:
        return f"{bold(dealer)} went bust."
    if others:
        return f"The total to beat was {total}."
    if sum(hand) == total:
        return f"Both have {total}: a tie."
    if sum(hand) < total:
        return f"{bold(dealer)}'s {total} beats {sum(hand)}."
    return f"{bold(names[0])}'s {'blackjack' if is_blackjack(hand) else sum(hand)} beats {total}."


def _event(match: MatchView, view: View) -> tuple[str, int]:
    """The event that picks the dealer's line, and the seat that it is about."""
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

    def describe(self, match: MatchView) -> Play:
        view: View = match.view
        names, dealer = self.side_names(match), short(match.dealer)
        event, seat = _event(match, view)
        draw = partial(picture.draw, view, dealer, names, match.on_turn)
        everyone = {DEALER: dealer, **dict(enumerate(names))}
        key = picture_key(list(everyone.values()), list(map(picture.stand_in, everyone)))
        if not view.dealer:
            lines = ["The cards are not dealt yet."] if match.is_open else []
            return Play(lines, event, seat, draw, "Cards, face down.", key=key)
        hands = [_hand(view, each, name) for each, name in everyone.items()]
        lines = [] if match.is_open else _rulings(match, dealer, names)
        spare = [_HINT] if event == "dealt" else []
        if match.status == Status.FINISHED and not lines:
            spare.append(f"-# {_by_totals(view, dealer, names)}")
        return Play([*lines, *spare], event, seat, draw, "Hands of cards.", hands, key, spare)

    def in_a_line(self, match: MatchView) -> str:
        view: View = match.view
        totals = [f"{sum(hand)}{' (bust)' * (sum(hand) > BEST)}" for hand in view.hands]
        does = "goes bust on" if sum(view.dealer) > BEST else "has"
        return (
            f"{bold(short(match.dealer))} {does} **{sum(view.dealer)}**, against {listed(totals)}."
        )

    def empty_table(self, rules: BlackjackRules, dealer: str) -> Play:
        draw = partial(picture.draw, View(((),), (), False, ()), dealer, ["Your seat"], ())
        return Play([self.summary], "open", 0, draw, "Cards, face down.")

    def how_to_play(self, rules: BlackjackRules) -> str:
        tie = "returns your stake" if rules.ties == "push" else "goes to the dealer"
        return (
            "Get nearer to 21 than the dealer. Go over, and you lose. A card is worth 1 to 11, and "
            "you start with two.\n"
            "- **Hit** draws one card.\n"
            "- **Double** always draws two, at the same stake.\n"
            "- **Stand** ends your turn.\n"
            f"- The dealer draws to 17 or more. A tie {tie}."
        )

    def fine_print(self, rules: BlackjackRules) -> str:
        shown = (
            "Both of the dealer's cards lie face up."
            if rules.dealer_shows == "both"
            else "The dealer's second stays hidden until the dealer plays, or it ends the round."
        )
        when_away = f"you hit on {SAFE_TO_HIT} or less, and otherwise stand"
        return (
            f"- A card is a d11. There are no soft aces, splitting or insurance. {shown}\n"
            "- Your turn goes on after a Double, and ends by itself at 21.\n"
            "- Two 11s are bust at the deal. If you bust you lose, even if the dealer busts too. "
            "The dealer draws only if a guest is still standing.\n"
            "- 21 on your first two cards is a blackjack. It wins at the usual payout, or ties "
            "with the dealer's. A dealer's blackjack or 22 ends the round at the deal.\n"
            "- With `seats`, up to six guests play in seat order.\n"
            f"{shared_rules.banked(rules)}\n{shared_rules.clock(when_away)}\n"
            f"{shared_rules.EVERY_MATCH}"
        )
