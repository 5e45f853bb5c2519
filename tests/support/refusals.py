"""Checking a refusal by its kind, and by its words only where they are the point."""

import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

import bot
from bot.errors import Refusal
from bot.money import Currency
from bot.wording import SENTENCES, say


def words_of(fact):
    return say(fact, Currency())


@contextmanager
def refused(kind, saying=""):
    """It is worded too, so that a value which its sentence lacks fails the test."""
    with pytest.raises(Refusal) as caught:
        yield caught
    words = words_of(caught.value.fact)
    assert caught.value.fact.kind == kind, words
    assert saying in words


def reads_as(kind, text):
    """Whether the text is that kind's sentence, in the shared wording or a game's own."""
    sections = [SENTENCES, *(each for each in SENTENCES.values() if isinstance(each, dict))]
    assert kind in SENTENCES, f"there is no such kind as {kind}"
    return any(
        re.fullmatch(".*".join(map(re.escape, re.split("{.*?}", section[kind]))), text, re.DOTALL)
        for section in sections
        if kind in section
    )


def is_refusal(message):
    """Whether a message is, as a whole, one of the sentences that say something was not done."""
    return message.is_private and any(reads_as(kind, message.text) for kind in refusal_kinds())


@cache
def refusal_kinds():
    source = "".join(file.read_text("utf-8") for file in Path(bot.__file__).parent.rglob("*.py"))
    named = re.findall(r'Refusal\(\s*"(\w+)"(?: if .*? else "(\w+)")?', source)
    closed = ("match_finished", "match_cancelled", "match_void", "went_wrong")
    return {kind for kinds in (*named, closed) for kind in kinds if kind}
