"""Characters' names, as messages show them."""

from bot.store.records.people import Person
from bot.text import clip, plain

LONGEST_SHOWN_NAME = 32


def short(person: Person) -> str:
    return clip(person.name, LONGEST_SHOWN_NAME)


def in_brief(name: str) -> str:
    """For a list or a sentence that has other names in it."""
    return plain(clip(name, LONGEST_SHOWN_NAME))


def bold(name: str) -> str:
    return f"**{plain(name)}**"
