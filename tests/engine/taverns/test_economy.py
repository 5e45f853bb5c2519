"""Wages in simulations: the six months at a small size, and the evenings of hazards."""

import pytest

from bot.engine.economy import collecting
from tests.benchmarks.economy import simulate
from tests.support import simulation
from tests.support.simulation.bookkeeping import pay_wages


@pytest.mark.slow
@pytest.mark.parametrize(("wage", "broke"), [(0, range(4, 7)), (40, range(2))])
async def test_regulars_run_dry_without_a_wage_and_play_on_with_one(address, wage, broke):
    weeks = await simulate(address, wage, members=30, weeks=5)
    assert weeks[-1]["regulars broke"] in broke
    assert weeks[0]["menu"] < 0 < weeks[0]["till_wages"]


@pytest.mark.slow
async def test_the_simulation_catches_a_wage_that_is_paid_twice(address, monkeypatch):
    monkeypatch.setitem(simulation.WEIGHTS, pay_wages, 20)
    monkeypatch.setattr(collecting, "DAY_SECONDS", 1)
    with pytest.raises(AssertionError, match="paid twice in a period"):
        await simulation.simulate(address, 1, 600)
