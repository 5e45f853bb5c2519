"""Reading dice notation. `arithmetic` turns the tree into a result."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from bot.errors import Refusal
from bot.text import normal_form

LONGEST_REQUEST = 200
DEEPEST_BRACKETS = 20
DIE = "(?:d(?!is)|w(?!ith)|[кд])"  # also as German and Russian players write it
ADVANTAGE = "(?:(?:dis)?adv(?:antage)?|dis)"

_GRAMMAR = rf"""
request: [NUMBER "#"] sum [ADVANTAGE]

?sum: product | sum SIGN product -> operation
?product: signed | product TIMES signed -> operation
?signed: atom | SIGN signed -> signed
?atom: NUMBER -> number | dice | "(" sum ")" -> brackets

dice: [NUMBER] _DIE SIDES modifier*
?modifier: (KEEP | DROP) [NUMBER] -> selection
    | REROLL [COMPARISON] NUMBER -> reroll
    | EXPLODE_ON [COMPARISON] NUMBER -> explosion
    | EXPLODE -> explosion
    | "t" NUMBER -> target

// "d" is both the die and "drop"; the parser's position says which. After a space it could be
// either, so there it drops only where it could not be a die: "4d6 d1", but not "4d6 d4".
_DIE: /{DIE}/
DROP: /(?:(?<! )d(?!is)|d(?!is| *(?:0*[2-9]|0*1[0-9]|%|f)))[hl]?/
SIDES: /[0-9]+|%|f/
KEEP: /k[hl]?/
REROLL: /r[or]?|ir/
EXPLODE_ON.2: /i?e(?= ?[<>0-9])/
EXPLODE: /!|(?<![a-z])i?e(?![a-z])/
COMPARISON: /[<>]=?/
ADVANTAGE: /{ADVANTAGE}/
SIGN: "+" | "-"
TIMES: "*" | "/"
NUMBER: /[0-9]+/
%ignore " "
"""
_EARLY_ADVANTAGE = re.compile(
    rf"(\d+ ?#)?(.*?)((?:with )?({ADVANTAGE}))( ?[-+*/dwкд].*| \d+ ?[dwкд].*)?"
)
_PHONE_SIGNS = str.maketrans("−–—‐‑×x✕✖·⋅÷[]", "-----******/()")


class Unreadable(Refusal):
    def __init__(self, text: str, position: int) -> None:
        self.position = position
        # A short window, so that the pointer still lines up on a phone.
        start = max(0, position - 16)
        shown = "".join(mark if mark.isprintable() and mark != "`" else "?" for mark in text)
        super().__init__(
            "roll_stops_early" if position >= len(text) else "roll_unreadable",
            shown=shown[start : position + 12] + ("…" if len(text) > position + 12 else ""),
            pointer="^".rjust(position - start + 1),
        )


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="request", parser="lalr")


def normalized(text: str) -> str:
    """Make text lower case, of one width, and single-spaced."""
    return " ".join(normal_form("NFKC", text).lower().replace("\ufe0f", "").split())


def with_plain_signs(text: str) -> str:
    return text.translate(_PHONE_SIGNS)


def parse(notation: str) -> Tree[Token]:
    """Read `normalized` notation into a tree, or refuse it."""
    text, moved_from = _advantage_last(with_plain_signs(notation))
    depth = 0
    for bracket in re.findall("[()]", text):
        depth += 1 if bracket == "(" else -1
        if depth > DEEPEST_BRACKETS:
            raise Refusal("brackets_too_deep", most=DEEPEST_BRACKETS)
    if position := _die_after_bonus(text):
        raise Unreadable(notation, position)
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        position = error.pos_in_stream or 0
        if getattr(getattr(error, "token", None), "type", None) == "$END":
            position = len(notation)
        elif position >= len(notation):  # at the word that was moved, or at a sign left before it
            position = len(notation) if notation.endswith(tuple("+-*/")) else moved_from
        raise Unreadable(notation, position) from None


def _advantage_last(text: str) -> tuple[str, int]:
    """Move advantage to the end, so that `adv+5` reads `d20+5 adv`, and say where it was.

    Everything else keeps its position, so that a refusal can point into what was typed.
    """
    found = _EARLY_ADVANTAGE.fullmatch(text)
    if not found:
        return text, 0
    repeats, before, words, advantage, after = found.groups("")
    die = "" if before.strip() or re.match(r" ?\d* ?[dwкд]", after) else "d20"
    return f"{repeats}{before}{die.ljust(len(words))}{after} {advantage}", found.start(3)


def _die_after_bonus(text: str) -> int | None:
    """Find an unclear die, as in `d20+5 d4` (one d4 or five?), unless the first is spaced too."""
    first = re.search(rf"(\d )?{DIE}( )?", text)
    if not first or any(first.groups()):
        return None
    spaced = re.compile(rf"[-+*/] *\d+ +(?={DIE} ?[0-9%f])").search(text, first.end())
    return spaced.end() if spaced else None
