"""Reading a throw, such as `7 or 11`, `pair` or `2 showing crown`."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from bot.errors import Refusal
from bot.games.own.conditions import (
    AgainstDealer,
    Clause,
    Condition,
    Contains,
    Parity,
    Showing,
    Total,
)
from bot.games.own.dice import Dice, Pattern, can_contain
from bot.games.own.reading import reach
from bot.games.own.reading.text import bare, brief, in_digits, nearest, simple
from bot.games.own.reading.values import LARGEST_NUMBER, NUMBER, TO
from bot.text.names import name_key

THAT_FACE = LARGEST_NUMBER + 1  # stands for each face in turn, in `bet each face`

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS: dict[str, Clause] = {
    **{pattern.value: Contains(pattern) for pattern in Pattern},
    "odd": Parity(is_odd=True),
    "even": Parity(is_odd=False),
    "higher": AgainstDealer("higher"),
    "level": AgainstDealer("level"),
}
_OTHER_WORDS = {
    "one pair": "pair",
    "two alike": "pair",
    "double": "pair",
    "triple": "three alike",
    "straight": "run",
    "tie": "level",
}
_MORE = "(?:more|higher|over|above|better)"
_LESS = "(?:less|lower|under|below)"
_OR = re.compile(rf", ?or |,| or (?!(?:{_MORE}|{_LESS})\b)|(?<=\D) or |(?<=\d)or(?=\d)")
_SHOWING = re.compile(rf"(?:(\d{{1,12}}|{'|'.join(_COUNTS)}) ?)?showing\b ?(.*)")
_HOW_MANY = {"a": 1, "an": 1, "any": 1, "double": 2, "pair of": 2, "triple": 3}
_COUNTED = re.compile(rf"(?:an? )?(\d{{1,12}}|{'|'.join([*_COUNTS, *_HOW_MANY])}) (.+)")


class ThrowReader:
    """Reads throws of these dice. Where their own line has a fault, it checks only the spelling."""

    def __init__(
        self,
        dice: Dice | None,
        has_dealer: bool = False,
        dealers: Dice | None = None,
        beyond: Callable[[int], Refusal] | None = None,
    ):
        """`beyond` refuses a total above any throw's, where a running total may have been meant."""
        self._beyond = beyond
        self._dice, self._has_dealer, self._dealers = dice, has_dealer, dealers
        self._possible: set[Clause] = set()

    def read(self, text: str, for_each_face: bool = False) -> Condition:
        text = simple(text)
        self._check_has_one_meaning(text)
        clauses = []
        for part in dict.fromkeys(map(bare, _OR.split(text))):
            clauses.append(clause := self._clause(part, for_each_face))
            if clause not in self._possible:
                self._check(clause, brief(part))
                self._possible.add(clause)
        return tuple(dict.fromkeys(clauses))

    def _check_has_one_meaning(self, text: str) -> None:
        if found := re.search(r"\d{1,3},\d{3}(?!\d)", text):
            raise Refusal("card_thousands_unclear", word=found[0])
        if self._has_dealer and re.search(r"\d or higher", text):
            raise Refusal("card_higher_unclear")
        if not self._dice or self._dice.count == 1 or self._dice.words:
            return
        one_for_each_die = rf"(\d+)(?:, ?(\d+)){{{self._dice.count - 1}}}|(\d+)-\3"
        after_a_face = rf"(?:showing|double|triple) {NUMBER}(?:,| or|, or) ?({NUMBER})(?:$|,| or )"
        found = re.fullmatch(one_for_each_die, text) or re.search(after_a_face, text)
        numbers = re.findall(NUMBER, " ".join(found.groups(""))) if found else []
        if numbers and all(int(each) in self._dice.every_face for each in numbers):
            raise Refusal("card_total_or_face")

    def _clause(self, text: str, for_each_face: bool) -> Clause:
        if not text:
            raise Refusal("card_throw_missing")
        if found := _SHOWING.fullmatch(text):
            count, face = found[1] or "1", bare(found[2])
            if not (face or for_each_face):
                raise Refusal("card_face_missing")
            return Showing(int(in_digits(count)), self._face(face) if face else THAT_FACE)
        is_face = name_key(text) in self._words
        if is_face and self._dice and self._dice.count == 1:
            return Showing(1, self._face(text))
        if clause := self._total(text) or _WORDS.get(_usual_word(text)):
            return clause
        if is_face:
            raise Refusal("card_count_missing", meant=f"1 showing {brief(text)}")
        if (found := _COUNTED.fullmatch(text)) and (clause := self._counted(*found.groups())):
            return clause
        if not self._dice and not nearest(text, _WORDS):
            return Showing(1, 1)  # it may be one of the faces that could not be read
        showing = re.sub(
            r"[^\W\d]+", lambda word: nearest(word[0], ["showing"]) or word[0], text[:32]
        )
        if meant := nearest(text, _WORDS) or (_SHOWING.fullmatch(showing) and showing):
            raise Refusal("card_misspelt", word=brief(text), meant=meant[:24])
        raise Refusal("card_throw_unreadable", word=brief(text))

    def _counted(self, how_many: str, what: str) -> Clause | None:
        """Read such as `3 skulls`, `two 6s`, `double six` or `any 7`."""
        count = _HOW_MANY.get(how_many) or int(in_digits(how_many))
        if not (dice := self._dice):
            return Showing(1, 1)
        singulars = what, re.sub("['’]?s$", "", what), what.removesuffix("es")
        for word in singulars:
            if name_key(word) in self._words:
                return Showing(count, self._face(word))
        number = next((it for it in map(in_digits, singulars) if re.fullmatch(NUMBER, it)), None)
        is_plural = number != in_digits(what)
        if number is None or not (is_plural or how_many in _HOW_MANY):
            return None
        if count > 1 or is_plural or dice.count == 1:
            return Showing(count, self._face(number))
        if int(number) in dice.every_face:  # at craps, `any 7` is a total
            raise Refusal("card_any_unclear", number=number)
        return Total(int(number), int(number))

    def _total(self, text: str) -> Total | None:
        if found := re.fullmatch(
            rf"(?:on )?(?:an? )?(?:nat ?|natural )?({NUMBER})(?:{TO}({NUMBER}))?", text
        ):
            least, most = map(int, found.groups(found[1]))
            if least > most:
                raise Refusal("card_range_backwards", least=most, most=least)
            return Total(least, most)
        if found := re.fullmatch(rf"({NUMBER})(?: ?\+| or {_MORE}| and up)", text):
            return Total(int(found[1]), None)
        if found := re.fullmatch(rf"(?:over|above|more than) ({NUMBER})", text):
            return Total(int(found[1]) + 1, None)
        if found := re.fullmatch(
            rf"({NUMBER}) or {_LESS}|(?:under|below|less than) ({NUMBER})", text
        ):
            most = int(found[1]) if found[1] else int(found[2]) - 1
            return Total(min(self._totals[0], most) if self._dice else most, most)
        return None

    def _face(self, text: str) -> int:
        if not self._dice:
            return 1
        if (key := name_key(text)) in self._words:
            return self._words[key]
        is_number = not self._words and re.fullmatch(NUMBER, text)
        if is_number and int(text) in self._dice.every_face:
            return int(text)
        if meant := nearest(key, self._words):
            word = self._dice.written(self._words[meant])
            raise Refusal("card_misspelt", word=brief(text), meant=word)
        raise Refusal("card_face_unknown", word=brief(text))

    def _check(self, clause: Clause, word: str) -> None:
        if isinstance(clause, AgainstDealer) and not self._has_dealer:
            raise Refusal("card_dealer_wanted", word=word)
        if not (dice := self._dice):
            return
        match clause:
            case Total() | Parity() if dice.words:
                raise Refusal("card_throw_has_no_total", meant=f"1 showing {dice.words[0]}")
            case Total(least, _) if self._beyond and least > max(self._totals[-1], 1):
                raise self._beyond(least)
            case Total(least, most) if not reach.has_any(self._totals, least, most):
                least, most = self._totals[0], self._totals[-1]
                raise Refusal("card_total_impossible", word=word, least=least, most=most)
        if not self._can_come(dice, clause):
            raise Refusal("card_throw_impossible", word=word)

    def _can_come(self, dice: Dice, clause: Clause) -> bool:
        match clause:
            case Parity(is_odd):
                return reach.has_parity(self._totals, is_odd)
            case Contains(pattern):
                return can_contain(dice, pattern)
            case Showing(count, _):
                return 1 <= count <= dice.count
            case AgainstDealer("higher") if self._dealers:
                return self._totals[-1] > self._dealers.count * min(self._dealers.every_face)
            case AgainstDealer("level") if self._dealers:
                return reach.have_one_in_common(self._totals, reach.totals_of(self._dealers))
        return True

    @cached_property
    def _totals(self) -> Sequence[int]:
        assert self._dice
        return reach.totals_of(self._dice)

    @cached_property
    def _words(self) -> dict[str, int]:
        words = self._dice.words if self._dice else ()
        return {name_key(simple(word)): place for place, word in enumerate(words, 1)}


def _usual_word(text: str) -> str:
    """`three alike` for `3 of a kind`, `pair` for `any doubles`, and so on."""
    text = re.sub(r"^(?:an?|any) |s$", "", text.replace("-", " ")).replace("of a kind", "alike")
    text = re.sub("^[1-5] ", lambda digit: _COUNTS[int(digit[0]) - 1] + " ", text)
    return _OTHER_WORDS.get(text, text)
