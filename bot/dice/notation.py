"""Reading dice notation. `rolling` turns the tree into a result."""

import re
import unicodedata

from lark import Lark, Token, Tree, UnexpectedInput

from bot.errors import Refusal

LONGEST_REQUEST = 200
DEEPEST_BRACKETS = 20

_GRAMMAR = r"""
request: [NUMBER "#"] sum [ADVANTAGE]

?sum: product | sum SIGN product -> operation
?product: signed | product TIMES signed -> operation
?signed: atom | SIGN signed -> signed
?atom: NUMBER -> number | dice | "(" sum ")" -> brackets

dice: [NUMBER] _D SIDES modifier*
modifier: EXPLODE | (KEEP | DROP) [NUMBER]

// "d" is both the die and "drop"; the parser's position says which.
_D: /d(?!is)/
SIDES: /[0-9]+|%|f/
KEEP: /k[hl]?/
DROP: /d(?!is)[hl]?/
EXPLODE: "!"
ADVANTAGE: /dis(advantage|adv)?|adv(antage)?/
SIGN: "+" | "-"
TIMES: "*" | "/"
NUMBER: /[0-9]+/
%ignore " "
"""
_PARSER = Lark(_GRAMMAR, start="request", parser="lalr")
_EARLY_ADVANTAGE = re.compile(
    r"(\d+ ?#)?(.*?)((?:with )?((?:dis)?adv(?:antage)?|dis))( ?[-+*/d].*| \d+ ?d.*)?"
)
_PHONE_SIGNS = str.maketrans("−–—‐‑×x✕✖·⋅÷[]", "-----******/()")


def parse(request: str) -> Tree[Token]:
    if len(request) > LONGEST_REQUEST:
        raise Refusal("roll_too_long", most=LONGEST_REQUEST)
    typed = " ".join(unicodedata.normalize("NFKC", request).lower().replace("\ufe0f", "").split())
    text, moved_from = _advantage_last(typed.translate(_PHONE_SIGNS))
    depth = 0
    for bracket in re.findall("[()]", text):
        depth += 1 if bracket == "(" else -1
        if depth > DEEPEST_BRACKETS:
            raise Refusal("brackets_too_deep", most=DEEPEST_BRACKETS)
    try:
        return _PARSER.parse(text)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", None) == "$END":
            raise _unreadable(typed, len(typed)) from None
        position = error.pos_in_stream or 0
        raise _unreadable(typed, position if position < len(typed) else moved_from) from None


def _advantage_last(text: str) -> tuple[str, int]:
    """`adv+5` and `d20 with adv + 5` both mean `d20+5 adv`. Also gives where the word was.

    Everything else keeps its position, so that a refusal can point into what was typed.
    """
    found = _EARLY_ADVANTAGE.fullmatch(text)
    if not found:
        return text, 0
    repeats, before, words, advantage, after = found.groups("")
    die = "" if before.strip() or re.match(r" ?\d* ?d", after) else "d20"
    return f"{repeats}{before}{die.ljust(len(words))}{after} {advantage}", found.start(3)


def _unreadable(text: str, position: int) -> Refusal:
    # A short window, so that the pointer still lines up on a phone.
    start = max(0, position - 16)
    shown = "".join(mark if mark.isprintable() and mark != "`" else "?" for mark in text)
    shown = shown[start : position + 12] + ("…" if len(text) > position + 12 else "")
    return Refusal(
        "roll_stops_early" if position >= len(text) else "roll_unreadable",
        shown=shown,
        pointer="^".rjust(position - start + 1),
    )
