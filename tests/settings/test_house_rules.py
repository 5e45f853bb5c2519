from dataclasses import dataclass
from typing import Annotated

import pytest
from pydantic import Field

from bot.config import load_config
from bot.engine.matches import snapshot
from bot.games import BUILT_IN
from bot.games.craps import Craps, CrapsRules
from bot.settings.field_types import Count
from bot.settings.house_rules import HouseRules, rule_settings
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("name", "typed", "stored"),
    [
        ("blackjack.ties", " “Dealer” ", "dealer"),
        ("tables_only", " On ", "True"),
        ("craps.payout", "2.50×", "2.5"),
        ("craps.max_stake", "1,000,000", "1000000"),
        ("starting_mina", 1e3, "1000"),
    ],
)
def test_a_value_is_kept_in_its_plainest_form(name, typed, stored):
    assert str(HouseRules().changed({name: typed}).value(name)) == stored


@pytest.mark.parametrize(
    ("name", "typed", "kind", "saying"),
    [
        ("craps.payout", "1.500", "not_a_number", "not `1.500`"),
        ("turn_seconds", "1.500 minutes", "not_a_duration", "from 1 second to 7 days"),
        ("starting_mina", 1.555, "not_a_number", "not `1.555`"),
        ("craps.max_stake", "1000,000", "not_a_whole_number", "not `1000,000`"),
        ("starting_mina", "1000,500", "not_a_number", "not `1000,500`"),
        ("craps.min_stake", True, "not_a_whole_number", "not `true`"),
        ("tables_only", "maybe", "not_true_or_false", "`tables_only`"),
        ("blackjack.ties", "house", "not_a_choice", '"push" or "dealer"'),
        ("zzz", 1, "no_such_setting", "`/gm rules`"),
    ],
)
def test_a_value_that_is_wrong_or_ambiguous_is_refused(name, typed, kind, saying):
    with refused(kind, saying):
        HouseRules().changed({name: typed})


def test_a_match_stores_its_rules_as_release_1_did():
    rules = HouseRules().changed({"blackjack.payout": 2.5}).of("blackjack")
    stored = (
        '{"min_stake":5,"max_stake":10,"high_min_stake":10,"high_max_stake":20,'
        '"payout":"2.5","ties":"push","dealer_shows":"both"}'
    )
    assert snapshot.dump_terms(rules) == stored
    assert snapshot.load_terms(type(rules), stored) == rules


def test_a_game_registered_later_brings_its_own_settings(monkeypatch, tmp_path):
    @dataclass(frozen=True)
    class KnucklesRules(CrapsRules):
        bones: Annotated[Count, Field(ge=1, le=9, description="Bones in the cup")] = 5

    class Knuckles(Craps):
        name, rules_type = "knuckles", KnucklesRules

    monkeypatch.setitem(BUILT_IN, "knuckles", Knuckles())
    assert HouseRules().of("knuckles") == KnucklesRules()
    assert rule_settings()["knuckles.bones"].about == "Bones in the cup"
    (tmp_path / "config.toml").write_text("[rules.knuckles]\nbones = 7")
    assert load_config(tmp_path / "config.toml").rules.value("knuckles.bones") == 7
