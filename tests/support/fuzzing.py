"""Fuzzing what users type and upload. It needs `pip install atheris`.

python -m tests.support.fuzzing cards|dice|rosters CORPUS_FOLDER -max_total_time=600

Anything but an answer that fits a message, or a refusal that can be said, is a finding.
"""

import contextlib
import random
import sys

import atheris

with atheris.instrument_imports(include=["bot"]):
    from bot.dice.rolling import roll_request
    from bot.errors import Refusal
    from bot.facts import from_json, to_json
    from bot.games.own.definitions import definition_of, game_from
    from bot.games.own.reading import read_card, tidied
    from bot.money import LARGEST_PURSE, Currency
    from bot.rosters.reading import read_again, read_roster
    from bot.rosters.roster import Roster
    from bot.ui.card import LONGEST_TEXT, length
    from bot.ui.cards.dice_cards import roll_card
    from bot.wording import say
    from tests.support.roster_files import SERVER, SHEET_PART, altered, workbook

BOOK = workbook([["id", "character", "mina"]])


@contextlib.contextmanager
def refusals_are_said():
    try:
        yield
    except Refusal as refusal:
        assert length(say(refusal.fact, Currency()).encode().decode()) <= LONGEST_TEXT


def cards(data):
    text = tidied(data.decode(errors="ignore"))
    assert tidied(text) == text and "```" not in text
    try:
        card = read_card(text)
    except Refusal as refusal:
        words = say(from_json(to_json(refusal.fact)), Currency())
        assert length(words.encode().decode()) < 1200
    else:
        assert game_from(definition_of(card, {})).card == card


def dice(data):
    chance = random.Random(data)
    with refusals_are_said():
        rolled = roll_request(data.decode(errors="ignore"), lambda sides: chance.randint(1, sides))
        assert roll_card("*" * 64, rolled, None).room >= 0


def rosters(data):
    """A file that begins with a tag is taken for a workbook's cells, which a zip would hide."""
    if data.startswith(b"<"):
        data = altered(
            BOOK, SHEET_PART, "</sheetData>", data.decode(errors="ignore") + "</sheetData>"
        )
    with refusals_are_said():
        first = read_roster(data, SERVER)
        others = [(each.topic, str(len(each.options) - 1)) for each in first.choices]
        for roster in (first, *(read_again(first, *pick, Currency()) for pick in others)):
            assert all(0 <= row.amount <= LARGEST_PURSE for row in roster.rows)
            assert all(row.user_id or row.character for row in roster.rows)
            assert (
                Roster.restored(*from_json(to_json([roster.rows, roster.about()]))).rows
                == roster.rows
            )
            facts = [*roster.guesses, *roster.notes, *(each.reason for each in roster.skipped)]
            for fact in filter(None, [*facts, roster.problem]):
                assert length(say(fact, Currency()).encode().decode()) <= LONGEST_TEXT


if __name__ == "__main__":
    targets = {"cards": cards, "dice": dice, "rosters": rosters}
    atheris.Setup(sys.argv[:1] + sys.argv[2:], targets[sys.argv[1]])
    atheris.Fuzz()
