import pytest

from bot.engine.admin import retiring
from bot.engine.economy import payments, purses
from bot.engine.matches import lobby
from bot.engine.people import characters, members
from tests.support.inn import BRYNJA, THRAIN
from tests.support.refusals import refused


async def purses_of(inn, user):
    holdings = await inn.read(purses.holdings, user)
    return [(each.name, each.balance / 100) for each in (holdings.in_use, *holdings.others)]


async def test_the_starting_purse_is_once_a_member(inn):
    for name in ("Ylva", "Old Tom"):
        await inn.act(BRYNJA, characters.create, name, None)
    assert await purses_of(inn, BRYNJA) == [("Old Tom", 0), ("Ylva", 100)]


async def test_the_first_character_follows_the_display_name_until_renamed(inn):
    await inn.act(BRYNJA, members.welcome)
    await inn.act(BRYNJA._replace(name="Bryn"), members.welcome)
    assert await inn.act(BRYNJA._replace(name="Bryn"), characters.rename, "Ylva", None) == (
        "Bryn",
        "Ylva",
    )
    await inn.act(BRYNJA, members.welcome)
    assert await purses_of(inn, BRYNJA) == [("Ylva", 100)]


async def test_a_display_name_never_takes_another_characters_name(inn):
    await inn.act(BRYNJA, members.welcome)
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    await inn.act(BRYNJA._replace(name="YLVA"), members.welcome)
    assert await purses_of(inn, BRYNJA) == [("Ylva", 0), ("Brynja", 100)]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Thráin", "THRA\u0301IN"),
        ("Straße", "STRASSE"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("雪 Yuki", " 雪  ｙｕｋｉ "),
    ],
)
async def test_names_match_without_regard_to_case_in_any_script(inn, name, typed):
    await inn.act(BRYNJA, characters.create, name, None)
    with refused("name_taken"):
        await inn.act(BRYNJA, characters.create, typed, None)
    assert (await inn.act(BRYNJA, characters.use, typed))[0].character.name == name


@pytest.mark.parametrize(
    ("name", "kind"), [(" \u200b\n", "name_invisible"), ("x" * 65, "too_long")]
)
async def test_bad_names_are_refused(inn, name, kind):
    with refused(kind):
        await inn.act(BRYNJA, characters.create, name, None)


async def test_a_member_has_25_characters_at_most(inn):
    for number in range(200):
        await inn.act(BRYNJA, characters.create, f"Twin {number}", None)
    with refused("too_many_characters", "200 characters"):
        await inn.act(BRYNJA, characters.create, "One more", None)


async def test_winnings_go_to_the_character_who_staked(inn):
    match = await inn.duel()
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    await inn.move(THRAIN, match, "concede")
    assert await purses_of(inn, BRYNJA) == [("Ylva", 0), ("Brynja", 110)]


async def test_retiring_waits_for_stakes_hands_on_the_purse_and_keeps_the_history(inn):
    match = await inn.open(BRYNJA, "darts", 10)
    with refused("no_heir"):
        await inn.act(BRYNJA, retiring.retire, "Brynja", None)
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    with refused("own_heir", "Name Ylva"):
        await inn.act(BRYNJA, retiring.retire, "Brynja", "BRYNJA")
    with refused("retiree_still_playing"):
        await inn.act(BRYNJA, retiring.retire, "Brynja", None)
    await inn.act(BRYNJA, lobby.cancel, match.number)
    await inn.act(BRYNJA, retiring.retire, "brynja", None)
    assert await purses_of(inn, BRYNJA) == [("Ylva", 100)]
    statement = await inn.read(purses.statement, BRYNJA, "Brynja")
    assert [line.reason for line in statement.lines] == ["retire", "refund", "stake", "start"]
    with refused("no_such_character", "no character called `Brynja`. Choose Ylva"):
        await inn.act(THRAIN, payments.pay, BRYNJA, 1, to_character="Brynja")


async def test_the_name_that_autocomplete_offered_works_after_a_change_of_nickname(inn):
    await inn.act(BRYNJA, members.welcome)
    match = await inn.open(BRYNJA._replace(name="Bryn"), "craps", 5, character="Brynja")
    assert match.players[0].person.name == "Bryn"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ky'rell", "Ky’rell"),
        ("Ky’rell", "ky´rell"),
        ("Anna-Lise", "Anna–Lise"),
        ('Tom "Red"', "Tom “Red”"),
        ("Wren ❤", "Wren ❤\ufe0f"),
        ("Thrain", "Thr\u00adain\u3164"),
        ("Copa", "Сора"),
        ("İlker", "ilker"),
    ],
)
async def test_names_that_look_the_same_are_the_same(inn, name, typed):
    await inn.act(BRYNJA, characters.create, name, None)
    with refused("name_taken"):
        await inn.act(BRYNJA, characters.create, typed, None)
    assert (await inn.act(BRYNJA, characters.use, typed))[0].name == name


async def test_twins_that_are_stored_already_can_each_be_reached(inn):
    for name in ("Ky'rell", "Twin"):
        await inn.act(BRYNJA, characters.create, name, None)
    await inn.sql("UPDATE characters SET name = 'Ky’rell' WHERE name = 'Twin'")
    for typed, number in (("Ky'rell", 1), ("Ky’rell", 2), ("ky’rell", 2)):
        assert (await inn.act(BRYNJA, characters.use, typed))[0].character.id == number


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800 \u2800", "\u200d\ufe0f", "\u0301", "\U000e0041"]
)
async def test_a_name_with_nothing_to_see_is_refused_and_is_no_display_name(inn, name):
    with refused("name_invisible"):
        await inn.act(BRYNJA, characters.create, name, None)
    assert await inn.purses_of(BRYNJA._replace(name=name)) == {"Guest": 100}


async def test_nobody_can_pass_for_a_forgotten_member(inn):
    with refused("name_reserved"):
        await inn.act(BRYNJA, characters.create, "a forgotten GUEST", None)


async def test_a_grant_to_many_goes_to_the_character_kept_where_it_is_made(inn):
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    await inn.act(BRYNJA, characters.create, "Hob", None)
    await inn.act(BRYNJA, characters.use, "Ylva", True)
    await inn.act(BRYNJA, payments.grant_to_all, [BRYNJA], 100, None)
    elsewhere = inn.actor(BRYNJA, channel=2**62)
    await inn.engine.act(elsewhere, payments.grant_to_all, [BRYNJA], 200, None)
    holdings = await inn.engine.read_for(inn.actor(BRYNJA), purses.holdings, BRYNJA)
    assert (holdings.in_use.balance, holdings.others[0].balance) == (10100, 200)
