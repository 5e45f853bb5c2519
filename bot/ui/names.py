"""Characters' names, as messages show them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.store.records.people import Person
from bot.text import clip, isolated, plain
from bot.text.names import name_key

LONGEST_SHOWN_NAME = 32
_LONGEST_UNBROKEN = 30  # a line on a phone
NO_BREAK = "\u00a0"


class Namesake(str):
    """A name that another shares. In text, it is followed by a mention of its member."""

    user_id: int

    @classmethod
    def of(cls, name: str, user_id: int | None) -> str:
        if user_id is None:
            return name
        namesake = cls(name)
        namesake.user_id = user_id
        return namesake


def short(who: Person | str) -> str:
    """A name cut to the length that messages show, and not yet escaped."""
    return clip(who if isinstance(who, str) else who.name, LONGEST_SHOWN_NAME)


def _whose(name: str) -> str:
    return f" (<@{name.user_id}>)" if isinstance(name, Namesake) else ""


def in_brief(who: Person | str) -> str:
    """A name cut short and escaped, for a list or a sentence that has other names in it."""
    name = short(who)
    return plain(name) + _whose(name)


def bold(name: str) -> str:
    return f"**{plain(name)}**{_whose(name)}"


def named(who: Person | str) -> str:
    """A name cut short, escaped and in bold."""
    return bold(short(who))


def with_figure(who: Person | str, figure: str) -> str:
    """`Old Tom 5`, kept on one line. Where no line would hold it, the name's last word is."""
    name = in_brief(who)
    if len(name + figure) <= _LONGEST_UNBROKEN:
        return f"{name} {figure}".replace(" ", NO_BREAK)
    return f"{name}{NO_BREAK}{figure}"


def with_member(person: Person) -> str:
    """`named`, with a mention of their member whether or not the name is shared."""
    return bold(Namesake.of(short(person), person.user_id))


def with_ping(person: Person) -> str:
    """`named`, and then the mention that calls their member, unless it has that already."""
    is_unmentioned = person.user_id and not isinstance(person.name, Namesake)
    return f"{named(person)} <@{person.user_id}>" if is_unmentioned else named(person)


def in_label(name: str) -> str:
    """A name for a button or a form's title, where nothing is markup. Isolates take up room."""
    return name if isolated(name) == name else isolated(clip(name, LONGEST_SHOWN_NAME - 2))


def sharing_a_name(people: Iterable[Person]) -> dict[str, list[Person]]:
    """Group people by what their names look like once cut short."""
    groups = defaultdict(list)
    for person in people:
        groups[name_key(short(person))].append(person)
    return groups


def side_by_side(people: Sequence[Person]) -> list[str]:
    """These people's names in bold, each with its member where two are alike."""
    alike = [each for group in sharing_a_name(people).values() if group[1:] for each in group]
    return [
        bold(Namesake.of(each.name, each.user_id) if each in alike else each.name)
        for each in people
    ]
