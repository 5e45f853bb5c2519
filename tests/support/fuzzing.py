"""Fuzzing what users type and upload. It needs `pip install atheris`.

python -m tests.support.fuzzing dice CORPUS_FOLDER -max_total_time=600

Anything but an answer that fits a message, or a refusal that can be said, is a finding.
"""

import contextlib
import random
import sys

import atheris

with atheris.instrument_imports(include=["bot"]):
    from bot.dice.rolling import roll_request
    from bot.errors import Refusal
    from bot.money import Currency
    from bot.ui.card import LONGEST_TEXT, length
    from bot.ui.cards.dice_cards import roll_card
    from bot.wording import say


@contextlib.contextmanager
def refusals_are_said():
    try:
        yield
    except Refusal as refusal:
        assert length(say(refusal.fact, Currency()).encode().decode()) <= LONGEST_TEXT


def dice(data):
    chance = random.Random(data)
    with refusals_are_said():
        rolled = roll_request(data.decode(errors="ignore"), lambda sides: chance.randint(1, sides))
        assert roll_card("*" * 64, rolled, None).room >= 0


if __name__ == "__main__":
    atheris.Setup(sys.argv[:1] + sys.argv[2:], {"dice": dice}[sys.argv[1]])
    atheris.Fuzz()
