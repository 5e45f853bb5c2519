"""Reading `dice` and `faces`."""

import re
from dataclasses import replace

from bot.errors import Refusal
from bot.games.own.dice import Dice
from bot.games.own.reading.names import LONGEST_FACE, checked_name
from bot.games.own.reading.text import bare, simple
from bot.games.own.reading.values import LARGEST_NUMBER, NUMBER, TO, whole
from bot.text.names import name_key

MOST_DICE = 10
MOST_SIDES = 1000


def read_dice(text: str) -> Dice:
    found = re.fullmatch(r"(?:an? |(\d{1,12}) ?(?:x ?)?)?d ?(\d{1,12}|1,000|%)s?", simple(text))
    if not found:
        raise Refusal("card_dice_unreadable")
    count, sides = int(found[1] or 1), int(found[2].replace("%", "100").replace(",", ""))
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Refusal("card_dice_out_of_range", dice=MOST_DICE, sides=MOST_SIDES)
    return Dice(count, sides)


def with_faces(dice: Dice, text: str) -> Dice:
    entries = [entry for each in re.split("[,;，、،；]", text) if (entry := bare(each))]
    spans = [span for each in entries if (span := _numbers(each))]
    if spans and len(spans) < len(entries):
        raise Refusal("card_faces_mixed")
    if (given := sum(map(len, spans)) or len(entries)) != dice.sides:
        raise Refusal("card_faces_miscounted", given=given, sides=dice.sides)
    if spans:
        return replace(dice, faces=tuple(face for span in spans for face in span))
    keys = [name_key(each) for each in entries]
    words: dict[str, str] = {}  # by key, each as it was first written
    for key, entry in zip(keys, entries, strict=True):
        if key not in words:
            words[key] = checked_name(entry, LONGEST_FACE)
    places = {key: place for place, key in enumerate(words, 1)}
    faces = tuple(places[key] for key in keys)
    return replace(dice, faces=faces, words=tuple(words.values()))


def _numbers(entry: str) -> range | None:
    """The faces that `3` or `0-9` stands for, or `None` for a word."""
    found = re.fullmatch(rf"({NUMBER}(?:\.\d+)?|[-+]?\d+)(?:{TO}({NUMBER}))?", simple(entry))
    if not found:
        return None
    first, last = (whole(end, -LARGEST_NUMBER, LARGEST_NUMBER) for end in found.groups(found[1]))
    if first > last:
        raise Refusal("card_range_backwards", least=last, most=first)
    return range(first, last + 1)
