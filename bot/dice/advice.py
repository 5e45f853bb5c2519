"""What somebody used to another bot probably meant. Nothing is offered before it has been tried."""

import re
from collections.abc import Iterator
from random import Random

from bot.dice.arithmetic import Result, work_out
from bot.dice.labels import Request
from bot.dice.notation import DIE, LONGEST_REQUEST, Unreadable, parse, with_plain_signs
from bot.errors import Refusal
from bot.facts import Fact

_SEVERAL = r"([2-9]|[12][0-9])"
_TERM = re.compile(rf"[1-9(]|{DIE} ?[0-9%f]")


def for_strays(request: Request) -> Refusal:
    gathered = re.sub(r" ?([-+]) ?", r"\1", " ".join([request.notation, *request.strays])).strip()
    if _tried(gathered):
        return Refusal("roll_split_by_words", meant=gathered)
    return Refusal("modifier_among_words", word=request.strays[0])


def for_unreadable(request: Request, error: Unreadable) -> Refusal:
    notation = request.notation
    if error.position == len(notation) and request.labels:  # "d20 + dex"
        return Unreadable(f"{notation} {request.labels[-1]}", error.position + 1)
    before, after = notation[: error.position].rstrip(), notation[error.position :]
    if before.isdecimal() and re.match(rf"\d+ ?{DIE}", after) and _tried(f"{before}#{after}"):
        return Refusal("repeat_needs_mark", meant=f"{before}#{after}")
    if comparison := re.fullmatch(r"([<>=≤≥]+) ?([0-9]+)(.*)", after):
        return _for_comparison(before, *comparison.groups()) or error
    added = _with_plus_signs(notation)
    joined = _tried(before + after) if re.match(DIE, after) else None
    if not joined or Fact("every_die_dropped") in joined.notes:
        return Refusal("sign_missing", meant=added) if added else error
    if added:
        return Refusal("spaced_die_unclear", added=added, joined=before + after)
    return Refusal("space_before_die", meant=before + after)


def hints(text: str, request: Request) -> list[Fact]:
    """Give hints for a roll that was read, but that means something else in another bot."""
    found = [fact for fact in _other_meanings(text, request) if _tried(fact.values["meant"])]
    if re.search(r"[0-9] ?(\+\+|--) ?[0-9]", request.notation):
        found.append(Fact("doubled_sign"))
    if letter := re.search("([wкд]) ?[0-9%f]", request.notation):
        found.append(Fact("letter_is_a_die", letter=letter[1]))
    return found


def _other_meanings(text: str, request: Request) -> Iterator[Fact]:
    notation = request.notation
    if signed := re.match(rf"([-+]) ?(?={DIE}[0-9])", with_plain_signs(notation)):
        if signed[1] == "+":
            yield Fact("plus_is_not_advantage", meant=f"{notation[signed.end() :]} adv")
        else:
            yield Fact("minus_is_not_disadvantage", meant=f"{notation[signed.end() :]} dis")
    if repeated := re.fullmatch(rf"{_SEVERAL}(?: | ?[x×] ?(?=\d*{DIE}))(\d*{DIE}\S.*)", notation):
        yield Fact("rolled_once", meant=f"{repeated[1]}#{repeated[2]}")
    elif repeated := re.fullmatch(rf"(\d*{DIE}.*?) ?[x×] ?{_SEVERAL}", notation):
        yield Fact("rolled_once", meant=f"{repeated[2]}#{repeated[1]}")
    if f"{notation} !" in text.lower():
        yield Fact("comment_is_not_explosion", meant=f"{notation}!")


def _for_comparison(before: str, sign: str, number: str, rest: str) -> Refusal | None:
    at_least, above = f"{before}t{number}{rest}", f"{before}t{int(number) + 1}{rest}"
    if sign in (">", ">=", ">>", "≥") and not re.match(rf"1?{DIE}", before) and _tried(at_least):
        if sign == ">" and _tried(above):  # bots differ on whether it takes in the number
            return Refusal("count_unclear", number=number, at_least=at_least, above=above)
        return Refusal("count_needs_target", number=number, meant=at_least)
    return Refusal("cannot_compare", meant=before) if _tried(before) else None


def _with_plus_signs(notation: str) -> str | None:
    """Put a plus for each space at which the reading stops, or give `None` if that fails."""
    while True:
        try:
            parse(notation)
        except Unreadable as error:
            before, after = notation[: error.position], notation[error.position :]
            if not (before.endswith(" ") and _TERM.match(after)):
                return None
            notation = f"{before[:-1]}+{after}"
        else:
            return notation if _tried(notation) else None


def _tried(notation: str) -> Result | None:
    chance = Random(0)
    if len(notation) > LONGEST_REQUEST:
        return None
    try:
        return work_out(notation, lambda sides: chance.randint(1, sides))[0]
    except Refusal:
        return None
