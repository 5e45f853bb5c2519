"""Facts and their sentences are in different files, so these hold them together."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import bot
from bot.cogs.gm import setup
from bot.config import Config
from bot.errors import Refusal
from bot.facts import Fact, from_json, to_json
from bot.games import BUILT_IN
from bot.money import Currency
from bot.settings.field_types import settings_of
from bot.settings.house_rules import rule_settings
from bot.store.database.revisions import migrations_folder
from bot.wording import SENTENCES, say
from tests.support.facts_in_source import facts_made_in

PACKAGE = Path(bot.__file__).parent


def nodes_in(folder):
    return [
        node
        for file in folder.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
    ]


def constants(nodes):
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


NODES = nodes_in(PACKAGE)
SHARED = {kind: sentence for kind, sentence in SENTENCES.items() if kind not in BUILT_IN}
ONLY_STORED = {"character_claimed"}  # by earlier releases
# The functions that make a fact whose kind cannot be read from the source, and what checks it.
MADE_AT_RUN_TIME = {
    "Refusal.__init__",  # checked wherever a refusal is raised
    "from_json.revive",  # checked where it was made, before it was stored
    "call_within",  # `capped_process` passes on facts that were checked where they were made
    "_all_at_once",  # and so does this
    "_unnamed",  # a stored fact again, less a name
    "Setting._refusal",  # the test of each setting, below
    "Log.balances",  # tests/rosters word each guess of these three
    "Owners.guesses",
    "_Reader.read",
    "set_up",  # the test of each part of a setup, below
}


def fields(sentence):
    return {field for _, field, _, _ in Formatter().parse(sentence) if field} - {"currency"}


def test_every_fact_in_the_source_has_a_sentence_and_gives_it_its_values():
    made = [each for file in PACKAGE.rglob("*.py") for each in facts_made_in(file)]
    assert len(made) > 100
    assert {each.function for each in made if not each.kinds} == MADE_AT_RUN_TIME
    for each in made:
        for kind in each.kinds:
            assert fields(SHARED[kind]) <= each.given, (kind, each.function)


def test_the_refusal_of_each_setting_gives_its_sentence_its_values():
    for name, setting in (rule_settings() | settings_of(Config)).items():
        with pytest.raises(Refusal) as caught:
            setting.read(name, [])
        fact = caught.value.fact
        assert fields(SHARED[fact.kind]) <= fact.values.keys(), name


def test_each_part_of_a_servers_setup_has_a_name():
    for part in setup._FIELDS.values():
        assert fields(SHARED[part]) == set(), part


def test_every_sentence_is_used():
    unused = SHARED.keys() - constants(NODES) - constants(nodes_in(migrations_folder()))
    assert unused == ONLY_STORED


def test_only_what_release_1_stored_is_shown_as_written():
    assert "as_written" in constants(nodes_in(migrations_folder())) - constants(NODES)


def test_no_kind_stands_in_two_files():
    lines = [
        line
        for file in PACKAGE.glob("wording/*.toml")
        for line in ("\n" + file.read_text("utf-8")).split("\n[")[0].splitlines()
    ]
    kinds = [
        line.partition(" = ")[0] for line in lines if " = " in line and not line.startswith("#")
    ]
    assert sorted(kinds) == sorted(SHARED)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_games_own_sentences_need_no_values_of_their_own(game):
    for kind, sentence in SENTENCES.get(game, {}).items():
        assert fields(sentence) <= fields(SHARED[kind])


def test_values_are_escaped_and_amounts_are_in_the_servers_currency():
    advice = Fact("use_richer_character", name="<@1>", balance=100)
    fact = Fact("stake_not_covered", name="**Hob**", balance=0, amount=750, advice=[advice])
    assert say(from_json(to_json(fact)), Currency("crown", "crowns")).startswith(
        r"\*\*Hob\*\* has 0 crowns, which does not cover 7.5 crowns. \<\@1\> has 1 crown:"
    )


def test_a_long_list_says_how_many_it_leaves_out():
    words = say(Fact("still_playing", matches=list(range(1, 31))), Currency())
    assert "#24, #25 and 5 more." in words
