"""Telling a roll's notation from the words that say what it is for.

A modifier that was taken for a label would be left out of the total, so whatever might be one is
set apart as a stray, to be refused.
"""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from bot.dice.notation import ADVANTAGE, normalized, with_plain_signs

_TAG = re.compile(r"\[([^][]*)\]")
_PIECE = r"[-+*/()!#%<>=0-9fwкд]|[kd][hl]?|(?:with )?(?:adv(?:antage)?|dis)"
_NOTATION = re.compile(rf"(?:(?:{_PIECE})+|i?e|r[or]?|ir|t)(?: |$)")
_SIGNED_NAME = re.compile(r"[-+−–/÷×]\w+|\*\w+")  # "+dex"
# "2nd", "30ft", "DC15", "goblin2", and Discord's mentions and emoji.
_NUMBERED_WORD = re.compile(
    r"\d+(?!d[fhl]|k[hl]|adv|dis)[^\W\d]{2,}|(?!adv|dis|min|max|times)(?:[ad]c|[^\W\d]{3,})\d+"
    r"|<(?:[@#]&?|a?:\w+:)\d+>"
)
_MODIFIER = re.compile(
    rf"(?:{ADVANTAGE}|[kd][hl]|d[f%]|re-?roll\w*|explod(?:e|es|ing)|twice|highest|lowest"
    r"|plus|minus|disad|\S+[/-](?:adv|dis)"
    r"|(?:keep|drop) ?(?:the )?(?:\d|high|low|best|worst|top|one|two|three)\w*)(?![^\W\d])"
)
_TAKES_A_NUMBER = re.compile(r".?|times|add|by|min?|max?|r[aor]|i[er]|p[hl]")
# "mod 3" and "dex 3", but not "str 60", which is a score to roll under.
_IN_WORDS = re.compile(
    r"(?<!\S)\(?(?:(?:mod(?:ifier)?|bonus|prof(?:iciency)?|plus|add|(minus|penalty|subtract))"
    r"|(?:str|dex|con|int|wis|cha)(?=\W*\d\b))"
    r"(?: ?[:=]| of)? ?([-+]?) ?(\d+)[),.]?(?!\S)"
)
_PUNCTUATION = "()[]\"'“”‘’.,:;!?"


@dataclass(frozen=True)
class Request:
    notation: str
    labels: list[str]  # as they were typed
    strays: list[str]


def split(text: str) -> Request:
    """Split notation from labels, which stand in square brackets or as words after the roll."""
    tags = []

    def lift(tag: re.Match[str]) -> str:
        is_operand = with_plain_signs(text[: tag.start()]).rstrip().endswith(tuple("+-*/("))
        words = tag[1].split()
        if is_operand or _notation_length(words) == len(words) or _strays(words):
            return tag[0]
        tags.append(" ".join(words))
        return " "

    words = _TAG.sub(lift, text).split()
    length = _notation_length(words)
    if 1 < length < len(words) and words[length - 1] in ("!", "#"):  # these open a comment
        length -= 1
    ending = " ".join(words[length:]).lstrip("!# ")
    strays = _strays(words[length:])
    if not length and not strays:
        return Request(normalized(text), [], [])
    labels = [*tags, ending] if ending else tags
    return Request(normalized(" ".join(words[:length])), labels, strays)


def _notation_length(typed: list[str]) -> int:
    """How many of the words come before the first that can only be prose."""
    words = [normalized(word) for word in typed]
    for index, word in enumerate(words):
        if not (
            not word
            or _NOTATION.match(with_plain_signs(" ".join(words[index:])))
            or _SIGNED_NAME.fullmatch(word)
            or (_has_loose_digits(word) and not _IN_WORDS.fullmatch(word))
        ):
            return index
    return len(words)


def _has_loose_digits(word: str) -> bool:
    return bool(re.search(r"\d", word)) and not _NUMBERED_WORD.fullmatch(word.strip(_PUNCTUATION))


def _strays(typed: list[str]) -> list[str]:
    signed = _IN_WORDS.sub(_signed, normalized(" ".join(typed)))
    words = [word.strip(_PUNCTUATION) for word in signed.split()]
    return [word for index, word in enumerate(words) if _is_stray(words, index)]


def _signed(modifier: re.Match[str]) -> str:
    takes_away, sign, number = modifier.groups()
    return ("-" if takes_away else sign or "+") + number


def _is_stray(words: list[str], index: int) -> bool:
    word, before = words[index], words[index - 1] if index else ""
    if word.removeprefix("#").isdecimal():  # "DC 15", but not "times 5"
        return not before.isalpha() or bool(_TAKES_A_NUMBER.fullmatch(before))
    if with_plain_signs(word) in ("-", "*", "/"):
        return any(_has_loose_digits(after) for after in words[index + 1 : index + 2])
    return bool(
        "+" in word
        or _has_loose_digits(word)
        or _SIGNED_NAME.fullmatch(word)
        or _MODIFIER.match(" ".join(words[index:]))
        or get_close_matches(word, ("advantage", "disadvantage"), cutoff=0.8)
    )
