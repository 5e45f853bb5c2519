"""Changing the names on a board, where the true ones would mislead or be blocked."""

from collections import Counter
from dataclasses import replace

from bot.engine.matches.view import DEFAULT_DEALER_NAME, MatchView, Place
from bot.money import Currency
from bot.text import clip
from bot.text.names import name_key
from bot.ui.names import LONGEST_SHOWN_NAME, short

UNNAMED = "A guest"


def unnamed(currency: Currency) -> Currency:
    """Swap a server's own name for its money, which is users' text, for "coin"."""
    return currency if currency == Currency() else Currency("coin", "coins")


def without_names(match: MatchView) -> MatchView:
    """The same view with no user's text in it, for when AutoMod objects."""

    def renamed(places: tuple[Place, ...], word: str) -> tuple[Place, ...]:
        return tuple(
            replace(place, person=replace(place.person, name=f"{word} {number}"))
            for number, place in enumerate(places, 1)
        )

    return replace(
        match,
        currency=unnamed(match.currency),
        caption=None,
        players=renamed(match.players, "Player"),
        crowd=renamed(match.crowd, "Backer"),
        bank=match.bank and replace(match.bank, person=replace(match.bank.person, name=UNNAMED)),
        dealer=replace(match.dealer, name=DEFAULT_DEALER_NAME),
        opponent=replace(match.opponent, name="a guest") if match.opponent else None,
    )


def told_apart(match: MatchView) -> MatchView:
    """Number guests who share a name, and mark any who has taken the dealer's."""
    dealer_keys = {name_key(short(match.dealer)), name_key(DEFAULT_DEALER_NAME)}
    dealer_keys |= {name_key(short(place.person)) for place in match.players if place.is_house}
    seen: Counter[str] = Counter()

    def renamed(place: Place) -> Place:
        if place.is_house:
            return place
        key = name_key(short(place.person))
        seen[key] += 1
        marks = ["guest"] if key in dealer_keys else []
        marks += [str(seen[key])] if seen[key] > 1 else []
        if not marks:
            return place
        mark = f" ({' '.join(marks)})"
        name = clip(place.person.name, LONGEST_SHOWN_NAME - len(mark)) + mark
        return replace(place, person=replace(place.person, name=name))

    players = tuple(map(renamed, match.players))
    return replace(match, players=players, crowd=tuple(map(renamed, match.crowd)))
