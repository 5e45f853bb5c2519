"""The six months' simulation, at a small size."""

import pytest

from tests.benchmarks.economy import simulate


@pytest.mark.slow
@pytest.mark.parametrize(("wage", "broke"), [(0, range(4, 7)), (40, range(2))])
async def test_regulars_run_dry_without_a_wage_and_play_on_with_one(address, wage, broke):
    weeks = await simulate(address, wage, members=30, weeks=5)
    assert weeks[-1]["regulars broke"] in broke
    assert weeks[0]["menu"] < 0 < weeks[0]["till_wages"]
