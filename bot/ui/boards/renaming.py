"""Changing the names on a board, where the true ones would mislead, be blocked or not fit."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from string import ascii_uppercase

from bot.engine.matches.view import DEFAULT_DEALER_NAME, MatchView, Place
from bot.money import Currency
from bot.store.records.people import Person
from bot.store.records.taverns import Tavern
from bot.text import clip
from bot.text.names import name_key
from bot.ui.names import LONGEST_SHOWN_NAME, Namesake, sharing_a_name, short

UNNAMED = "A guest"
UNNAMED_TOURNAMENT = "The tournament"

Namer = Callable[[Person], Person]


def unnamed(currency: Currency) -> Currency:
    """Swap a server's own name for its money, which is users' text, for "coin"."""
    return currency if currency == Currency() else Currency("coin", "coins")


def unnamed_tavern(tavern: Tavern | None) -> Tavern | None:
    return tavern and replace(tavern, name="The tavern", dealer_name=None, dealer_lines=None)


def unnamed_bank(bank: Person) -> Person:
    return replace(bank, name=UNNAMED if bank.member_id else "The tavern")


def without_names(match: MatchView) -> MatchView:
    """The same view with no user's text in it, for when AutoMod objects."""

    game = match.game.without_words()
    bets = dict(zip(match.game.bets, game.bets, strict=True))

    def renamed(places: tuple[Place, ...], word: str) -> tuple[Place, ...]:
        return tuple(
            replace(
                place,
                person=replace(place.person, name=f"{word} {number}"),
                bet=bets.get(place.bet, ""),
            )
            for number, place in enumerate(places, 1)
        )

    return replace(
        match,
        game=game,
        currency=unnamed(match.currency),
        caption=None,
        billing=match.billing and match.billing._replace(name=UNNAMED_TOURNAMENT),
        players=renamed(match.players, "Player"),
        crowd=renamed(match.crowd, "Backer"),
        bank=match.bank and replace(match.bank, person=unnamed_bank(match.bank.person)),
        tavern=unnamed_tavern(match.tavern),
        dealer=replace(match.dealer, name=DEFAULT_DEALER_NAME),
        former_dealer=match.former_dealer
        and replace(match.former_dealer, name=DEFAULT_DEALER_NAME),
        opponent=replace(match.opponent, name="a guest") if match.opponent else None,
    )


def told_apart(match: MatchView) -> MatchView:
    """The same view, in which no two people can be taken for each other or for the house."""
    return with_people(match, namer([match]))


def namer(matches: Sequence[MatchView], staff: Sequence[Person] = ()) -> Namer:
    """Make a function that tells apart the namesakes in these matches, which share a board.

    Each is shown with their member. Buttons and pictures can mention nobody, so those who may be
    on one take a letter too, in the order of their members and not of their seats.
    """
    guests = [place.person for match in matches for place in match.players]
    seated = [*guests, *staff, *(match.dealer for match in matches)]
    others = [place.person for match in matches for place in match.crowd]
    for match in matches:
        others += filter(None, [match.opponent, match.former_dealer])
        others += [match.bank.person] if match.bank else []
    house = sharing_a_name([Person(DEFAULT_DEALER_NAME), *(p for p in seated if not p.member_id)])
    people = {_identity(each): each for each in (*seated, *others) if each.member_id}
    groups = sharing_a_name(people[each] for each in sorted(people))
    names: dict[tuple[int, str], str] = {}
    for key, group in groups.items():
        if len(group) == 1 and key not in house:
            continue
        lettered = [each for each in group if _identity(each) in map(_identity, seated)]
        for person in group:
            name = short(person)
            if len(lettered) > 1 and person in lettered:
                taken = {*groups, *map(name_key, names.values())}
                marked = (_marked(person, letter) for letter in ascii_uppercase)
                name = next((each for each in marked if name_key(each) not in taken), name)
            elif key in house and person in guests:
                name = _marked(person, "(guest)")
            names[_identity(person)] = Namesake.of(name, person.user_id)

    def name_apart(person: Person) -> Person:
        return replace(person, name=name) if (name := names.get(_identity(person))) else person

    return name_apart


def shortener(people: Iterable[Person], longest: int) -> Namer:
    """Make a function that cuts these people's names for a crowded board, and keeps them distinct.

    A name's first word stands for it if it can. Any that every cut would confuse is left whole.
    """
    names = {short(person) for person in people}
    cuts = {name: name for name in names if len(name) <= longest}
    for cutter in (_first_word, clip, _both_ends):
        if len(cuts) == len(names):
            break
        tried = {name: cutter(name, longest) for name in names - cuts.keys()}
        keys = Counter(map(name_key, [*tried.values(), *cuts.values()]))
        cuts |= {name: cut for name, cut in tried.items() if keys[name_key(cut)] == 1}

    def shorten(person: Person) -> Person:
        cut = cuts.get(short(person), person.name)
        if cut == person.name:
            return person
        is_namesake = isinstance(person.name, Namesake)
        return replace(person, name=Namesake.of(cut, person.user_id) if is_namesake else cut)

    return shorten


def _first_word(name: str, longest: int) -> str:
    word = name.split(" ")[0].rstrip(",")
    return word if len("The") < len(word) <= longest else clip(name, longest)


def _both_ends(name: str, longest: int) -> str:
    return clip(name, longest // 2) + name[-longest // 2 :].lstrip()


def people_in(match: MatchView) -> list[Person]:
    places = [*match.players, *match.crowd, *filter(None, [match.bank])]
    return [*(place.person for place in places), match.dealer, *filter(None, [match.opponent])]


def with_people(match: MatchView, rename: Namer) -> MatchView:
    """The match itself, if nobody's name changes."""

    def renamed(place: Place) -> Place:
        return replace(place, person=rename(place.person))

    if all(rename(each) is each for each in filter(None, [*people_in(match), match.former_dealer])):
        return match
    return replace(
        match,
        players=tuple(map(renamed, match.players)),
        crowd=tuple(map(renamed, match.crowd)),
        bank=match.bank and renamed(match.bank),
        dealer=rename(match.dealer),
        former_dealer=match.former_dealer and rename(match.former_dealer),
        opponent=match.opponent and rename(match.opponent),
    )


def _identity(person: Person) -> tuple[int, str]:
    return person.member_id or 0, person.name


def _marked(person: Person, mark: str) -> str:
    """End a name with a mark, leaving room for a button's isolates."""
    return f"{clip(person.name, LONGEST_SHOWN_NAME - len(mark) - 3)} {mark}"
