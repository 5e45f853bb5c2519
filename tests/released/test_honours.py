"""Matches of earlier releases count as wins and losses."""

from collections import Counter

import pytest

from tests.released.test_databases import CHANGED, changing_release_2, opened
from tests.support.simulation.invariants import FAULTS

RECORDED = ["release-1/evening.db", "release-1/evening-from-postgres.db", "release-2/evening.db"]


@pytest.mark.parametrize("name", RECORDED)
async def test_the_standings_are_what_the_wagers_give(name, tmp_path):
    async with opened(name, tmp_path) as inn:
        assert await inn.sql(FAULTS["the standings are not what the wagers and prizes give"]) == []
        assert await inn.sql("SELECT 1 FROM standings WHERE wins + losses > 0")


async def test_the_voided_the_forgotten_backers_and_banks_are_left_out(tmp_path):
    """Every wager is made a win, and only the players' that stand are counted."""
    with changing_release_2(tmp_path) as database:
        database.execute("UPDATE wagers SET result = 'won'")
        database.execute("UPDATE wagers SET voided = 1 WHERE match_number % 5 = 0")
        database.execute("UPDATE members SET user_id = NULL WHERE id % 5 = 0")
        wagers = database.execute("""
            SELECT role, voided, user_id IS NULL FROM wagers w
            JOIN characters c ON (c.server_id, c.id) = (w.server_id, character_id)
            JOIN members m ON (m.server_id, m.id) = (c.server_id, c.member_id)""")
        kinds = Counter(wagers)
    assert {("crowd", 0, 0), ("bank", 0, 0), ("player", 1, 0), ("player", 0, 1)} <= kinds.keys()
    async with opened(tmp_path / CHANGED, tmp_path) as inn:
        total = "SELECT sum(wins) FROM standings WHERE season = 0 AND game = '*'"
        assert await inn.sql(total) == [(kinds["player", 0, 0],)]
