"""A board says a thing once, and gives up only ornament to fit a phone."""

import pytest

from bot.engine.admin import settings
from bot.engine.core.transaction import User
from bot.engine.people import characters
from bot.money import figure
from bot.store.records.people import Person
from bot.ui.boards import frame
from bot.ui.boards.renaming import shortener
from bot.ui.boards.stakes import by_name
from bot.ui.narration import Narrator
from tests.support.boards import seated, words_on
from tests.support.components import read_aloud
from tests.support.dice import reds
from tests.support.inn import BRYNJA, GM, THRAIN, guest


def heard(match):
    return read_aloud(frame.render(match, Narrator()).as_new()["view"].to_components())


@pytest.mark.parametrize(
    ("game", "faces", "moves", "facts"),
    [
        ("craps", (1, 3, 5, 6, 2, 2), 0, ["1+3 = 4 → 5+6 = 11 → 2+2 = 4"]),
        ("blackjack", (6, 7, 2, 3, 10, 5), 0, ["dealer: 10 + 5 = 15", "Thráin: 2 + 3 = 5"]),
        ("darts", (20, 1, 17), 1, ["Brynja: 3 · rolled 17", "Thráin: 0"]),
        ("splendarr", reds(2), 1, ["2 enemies, 5 boulders", "Thráin had", "0–0"]),
    ],
)
async def test_what_the_picture_shows_is_its_alt_text_and_is_written_only_in_its_absence(
    inn, game, faces, moves, facts
):
    inn.dice.load(*faces)
    match = await seated(inn, game, [BRYNJA, THRAIN])
    for _ in range(moves):
        match = await inn.run_out(match)
    for fact in facts:
        assert fact in heard(match) and fact in words_on(match)
        assert fact not in words_on(match, pictures=True)


async def test_alt_text_spells_a_name_as_it_was_typed(inn):
    inn.dice.load(6, 7, 10, 5)
    match = await seated(inn, "blackjack", [User(BRYNJA.id, "**Big_Tom`")])
    assert ". **Big_Tom`: 6 + 7 = 13." in heard(match)


async def test_a_crowded_board_gives_up_the_dealers_portrait_and_no_payout(inn):
    await inn.act(GM, settings.set_up, {"dealer_portrait": b"dealer"}, None)
    await inn.act(guest(0), characters.set_portrait, b"guest", None)
    inn.dice.load(3, 4, 3, 4)
    alone = await seated(inn, "craps", [guest(0)])
    six = await seated(inn, "craps", [*map(guest, range(6))])
    assert {b"dealer", b"guest"} < {*frame.render(alone, Narrator()).files.values()}
    files = frame.render(six, Narrator()).files
    assert b"dealer" not in files.values() and b"guest" in files.values() and "craps.png" in files
    assert words_on(six, pictures=True).count("wins 15") == 6


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Pip", "Brynja Ironhand", "Tom Barleycorn"], ["Pip", "Brynja", "Tom Barleyc…"]),
        (
            ["Dain Orefist", "Dain Stonebrow", "Dain Ironfoot"],
            ["Dain Orefist", "Dain Stoneb…", "Dain Ironfo…"],
        ),
        (["Dain Orefist the Elder", "Dain Orefist the Bold"], ["Dain…Elder", "Dain…e Bold"]),
        (["Dain Orefist I of Erebor", "Dain Orefist V of Erebor"], None),
    ],
)
def test_names_that_are_cut_to_fit_stay_distinct(names, expected):
    people = [Person(name) for name in names]
    assert [shortener(people, 12)(person).name for person in people] == (expected or names)


async def test_a_name_is_never_wrapped_apart_from_its_stake(inn):
    inn.dice.load(2, 3, 4, 5, 6, 7)
    users = [User(BRYNJA.id, "Old Tom"), User(THRAIN.id, "Thráin of the Windward Mountains")]
    staked = by_name(await seated(inn, "blackjack", users), figure)
    assert staked.replace("\u00a0", "~") == "Old~Tom~10 · Thráin of the Windward Mountains~10"
