"""Characters' names, as messages show them."""

from bot.store.records.people import Person
from bot.text import clip, plain

LONGEST_SHOWN_NAME = 32


def short(who: Person | str) -> str:
    """A name cut to the length that messages show, and not yet escaped."""
    return clip(who if isinstance(who, str) else who.name, LONGEST_SHOWN_NAME)


def in_brief(name: str) -> str:
    """A name cut short and escaped, for a list or a sentence that has other names in it."""
    return plain(short(name))


def bold(name: str) -> str:
    return f"**{plain(name)}**"


def named(who: Person | str) -> str:
    """A name cut short, escaped and in bold."""
    return bold(short(who))
