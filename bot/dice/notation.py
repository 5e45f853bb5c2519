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
_EARLY_ADVANTAGE = re.compile(r"(\d+ ?#)?(.*?)((?:dis)?adv(?:antage)?|dis)( ?[-+*/d].*| \d+ ?d.*)?")
_PHONE_SIGNS = str.maketrans("−–—‐‑×x✕✖·⋅÷[]", "-----******/()", "\ufe0f")


def parse(request: str) -> Tree[Token]:
    if len(request) > LONGEST_REQUEST:
        raise Refusal(f"A roll can have up to {LONGEST_REQUEST} characters. Split it into several.")
    text = " ".join(unicodedata.normalize("NFKC", request).lower().split()).translate(_PHONE_SIGNS)
    # `adv+5` and `d20 adv + 5` both mean `d20+5 adv`.
    if found := _EARLY_ADVANTAGE.fullmatch(text):
        repeats, before, advantage, after = found.groups("")
        before = before.strip() or ("" if re.match(r" ?\d* ?d", after) else "d20")
        text = f"{repeats}{before} {after} {advantage}"
    depth = 0
    for bracket in re.findall("[()]", text):
        depth += 1 if bracket == "(" else -1
        if depth > DEEPEST_BRACKETS:
            raise Refusal(f"Brackets can go {DEEPEST_BRACKETS} deep. Take some out.")
    try:
        return _PARSER.parse(text)
    except UnexpectedInput as error:
        ran_out = getattr(getattr(error, "token", None), "type", None) == "$END"
        raise _unreadable(text, len(text) if ran_out else error.pos_in_stream or 0) from None


def _unreadable(text: str, position: int) -> Refusal:
    # A short window, so that the pointer still lines up on a phone.
    start = max(0, position - 16)
    shown = "".join(mark if mark.isprintable() and mark != "`" else "?" for mark in text)
    problem = "That roll stops too soon" if position >= len(text) else "I cannot read this part"
    return Refusal(
        f"{problem}:\n```\n{shown[start : position + 12]}\n{' ' * (position - start)}^\n```"
        "Try `2d6+3`, `4d6k3`, `d20 adv` or `3#d8!`. Put any words in `label`."
    )
