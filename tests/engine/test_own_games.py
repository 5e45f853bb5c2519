"""A game that one server defines runs on the same engine, and a match keeps its definition."""

import json
from decimal import Decimal

import pytest

from bot.engine.matches import lobby
from bot.engine.matches.create import MatchRequest, open_match
from bot.games import FAMILIES
from bot.games.craps import Craps, CrapsRules
from bot.store.records.servers import OWN_GAMES, OwnGame
from tests.support.boards import words_on
from tests.support.dice import totals
from tests.support.inn import BRYNJA, SERVER, TOM, WREN
from tests.support.refusals import refused
from tests.support.tables import Standing


class Hazard(Craps):
    """Craps, except that an 11 pays what its definition says, and any other win pays double."""

    family = "craps"

    def __init__(self, name, definition):
        self.name, self.definition = name, definition
        self.own_rules = CrapsRules(payout=Decimal(json.loads(definition)["eleven"]))
        self.eleven = self.own_rules.payout

    def multiple(self, rules, state, seat):
        return (
            self.eleven
            if sum(state.rolls[0]) == 11
            else min(2, super().multiple(rules, state, seat))
        )


async def define(inn, eleven):
    game = OwnGame(SERVER, "Old Hazard", json.dumps({"family": "hazard", "eleven": eleven}))
    await inn.engine.write(SERVER, OWN_GAMES.put, game)


@pytest.fixture(autouse=True)
async def hazard(inn, monkeypatch):
    monkeypatch.setitem(FAMILIES, "hazard", Hazard)
    await define(inn, "5")


async def test_each_outcome_pays_its_own_multiple_and_a_bank_covers_the_best(inn):
    table = await Standing(inn, "Old Hazard").bank(WREN)
    await table.bet(BRYNJA)
    assert await inn.mina(WREN) == 60
    await table.take_back(BRYNJA)
    for total, purses in ((7, [110, 90]), (11, [150, 50]), (2, [140, 60])):
        last = await table.play(BRYNJA, total)
        assert await inn.mina(BRYNJA, WREN) == purses
    assert last.title == "Old Hazard #4"


@pytest.mark.parametrize("change", ["edited", "removed"])
async def test_an_open_match_keeps_the_game_that_it_opened_with(inn, change):
    match = await inn.open(BRYNJA, "Old Hazard", 10, seats=2)
    await (define(inn, "3") if change == "edited" else inn.sql("DELETE FROM own_games"))
    inn.dice.load(*totals(11))
    ended = await inn.act(BRYNJA, lobby.start, match.number)
    assert await inn.mina(BRYNJA) == 140 and "Old Hazard #1" in words_on(ended)


async def test_another_server_does_not_have_it(inn):
    with refused("unknown_button"):
        await inn.engine.act(inn.actor(TOM, SERVER + 1), open_match, MatchRequest("Old Hazard", 5))
