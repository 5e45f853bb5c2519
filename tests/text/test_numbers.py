from decimal import Decimal

import pytest

from bot.money import Currency
from bot.rosters.spreadsheet.cells import BalanceReader
from bot.settings.house_rules import HouseRules
from bot.text.numbers import read_number
from bot.ui.forms import read_stake
from tests.support.refusals import refused


def as_a_setting(typed):
    return HouseRules().changed({"starting_mina": typed}).starting_mina


balance_of = BalanceReader(Currency()).read


@pytest.mark.parametrize(
    "typed",
    ["1250", "1,250", "1.250", "1 250", "1'250", "1.250,00", "1,250.0", "１２５０", "1250 Mina"],
)
def test_a_stake_a_setting_and_a_balance_agree(typed):
    assert (
        read_stake(typed, Currency()) == as_a_setting(typed) == balance_of(typed, "row 2") == 1250
    )


@pytest.mark.parametrize("typed", ["", ".", "5 10", "1,2,3", "NaN", "1_000", "9" * 50])
def test_they_agree_on_what_is_no_number(typed):
    with refused("not_a_stake"):
        read_stake(typed, Currency())
    with refused("not_a_number"):
        as_a_setting(typed)
    with refused("not_a_balance"):
        balance_of(typed, "row 2")


@pytest.mark.parametrize(
    ("typed", "number"), [("7,5", "7.5"), ("0,500", "0.5"), ("−3", "-3"), ("12,34,567", "1234567")]
)
def test_fractions_signs_and_indian_groups(typed, number):
    assert read_number(typed) == Decimal(number)


def test_a_stake_is_whole_and_may_end_a_sentence():
    assert read_stake("10 mina.", Currency()) == read_stake("10.", Currency()) == 10
    for typed in ("7.5", "1000,000"):
        with refused("not_a_stake"):
            read_stake(typed, Currency())


@pytest.mark.parametrize("typed", ["(5)", "5-", "- $5", "$ -5.00", "–5 mina."])
def test_a_spreadsheet_has_many_ways_to_write_a_debt(typed):
    assert balance_of(typed, "row 2") == -5
