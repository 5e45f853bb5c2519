import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.money import LARGEST_PURSE, Currency, amount_of, split


@pytest.mark.parametrize(
    ("amount", "shown"),
    [(10750, "107.5"), (125000, "1,250"), (1, "0.01"), (0, "0"), (-5, "−0.05"), (1000, "10")],
)
def test_amounts_are_shown_without_needless_zeros(amount, shown):
    assert Currency().amount(amount) == f"{shown} mina"


@given(st.integers(1, LARGEST_PURSE))
def test_any_typed_amount_converts_exactly(amount):
    assert amount_of(float(f"{amount // 100}.{amount % 100:02}")) == amount


@pytest.mark.parametrize(
    "typed", [0, -1, 0.001, 1.005, 1e11, 2**53 - 1, float("nan"), float("inf")]
)
def test_other_amounts_are_refused(typed):
    with pytest.raises(Refusal):
        amount_of(typed)


def test_leftovers_go_by_largest_remainder_and_then_by_order():
    assert split(1000, [1, 1, 1]) == [334, 333, 333]
    assert split(100, [1, 2, 4]) == [14, 29, 57]


@given(st.integers(0, 10**14), st.lists(st.integers(1, 10**12), min_size=1, max_size=50))
def test_any_pool_is_paid_out_whole_and_in_proportion(pool, weights):
    shares = split(pool, weights)
    assert sum(shares) == pool
    for share, weight in zip(shares, weights, strict=True):
        assert share - pool * weight // sum(weights) in (0, 1)


def test_a_currency_is_singular_for_exactly_one():
    crowns = Currency("crown", "crowns")
    assert [crowns.amount(each) for each in (0, 100, 150)] == ["0 crowns", "1 crown", "1.5 crowns"]
    assert (crowns.change(100), crowns.change(-100)) == ("+1 crown", "−1 crown")
    assert (crowns.stakes(1, 5), crowns.stakes(1, 1)) == ("1–5 crowns", "1 crown")
