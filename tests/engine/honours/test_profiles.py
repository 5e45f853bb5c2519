import json

import pytest

from bot.engine.admin import retiring
from bot.engine.honours import profiles, titles
from bot.engine.matches import lobby, refereeing
from bot.engine.moving_in import cast
from bot.engine.people import characters
from bot.errors import Refusal
from bot.store.records.subjects import Subject
from tests.support.honours import decorate, profile_of, record_of, throw, titles_of
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN

CUP = [("cup", "The Cup")]


async def award(inn, user):
    await inn.engine.write(SERVER, decorate, user, ["The Cup"])


async def test_a_friendly_wager_counts_for_its_players_alone_until_it_is_voided(inn):
    match = await inn.open(BRYNJA, "wager", 0, caption="A joust")
    await inn.act(THRAIN, lobby.join, match.number)
    await inn.back(TOM, match.number, 0, 5)
    await inn.back(WREN, match.number, 1, 5)
    await inn.act(GM, lobby.start, match.number)
    await inn.agree(GM, refereeing.RULING, match.number, "0")
    records = [await record_of(inn, each) for each in (BRYNJA, THRAIN, TOM, WREN)]
    assert records == [{"wager": (1, 0)}, {"wager": (0, 1)}, {}, {}]
    assert await inn.leaders("wins") == ["Brynja"]
    assert await inn.leaders("winnings") == ["Tom", "Wren"]
    await inn.void(match)
    assert await record_of(inn, BRYNJA) == await record_of(inn, THRAIN) == {}
    assert await inn.leaders("wins") == []


async def test_looking_at_a_stranger_stores_nothing(inn):
    await throw(inn, BRYNJA)
    before = await inn.everything()
    assert (await profile_of(inn, TOM, is_own=False)).character.name == "Tom"
    assert await inn.everything() == before


async def test_honours_follow_a_character_who_is_renamed_given_and_retired(inn):
    await throw(inn, BRYNJA)
    await award(inn, BRYNJA)
    await inn.act(BRYNJA, characters.rename, "Hilda", None)
    await throw(inn, TOM, wins=False)
    await inn.act(GM, cast.give, "Hilda", TOM, BRYNJA, None)
    assert await titles_of(inn, BRYNJA) == [] and await titles_of(inn, TOM, "Hilda") == CUP
    await inn.act(TOM, retiring.retire, "Hilda", "Tom")
    assert await titles_of(inn, TOM) == [] and await titles_of(inn, TOM, "Hilda") == CUP
    assert await record_of(inn, TOM, "Hilda") == {"craps": (1, 0)}
    assert await inn.leaders("titles") == ["Hilda"]


async def test_honours_are_exported_and_erased_and_none_comes_afterwards(inn):
    match = await throw(inn, BRYNJA)
    await award(inn, BRYNJA)
    number = (await profile_of(inn, BRYNJA)).character.id
    data = json.loads(await inn.exported(BRYNJA))
    totals = {"character_id": number, "net": 250, "wins": 1, "losses": 0}
    assert data["standings"] == [totals | {"game": game} for game in ("*", "craps")]
    assert data["season_standings"] == [each | {"season": 1} for each in data["standings"]]
    assert [each["name"] for each in data["titles"]] == ["The Cup"]
    await inn.forget(BRYNJA)
    await inn.engine.write(SERVER, titles.award, number, "Another", Subject(SERVER, "cup", 9))
    await inn.void(match)
    assert await inn.sql("SELECT 1 FROM titles UNION ALL SELECT 1 FROM standings") == []
    with pytest.raises(Refusal, match="profile_gone"):
        await inn.read(profiles.profile_page, TOM.id, number, 0)


async def test_a_title_is_taken_back_by_its_source(inn):
    await inn.engine.write(SERVER, decorate, BRYNJA, ["The Cup", "The Plate"])
    await inn.engine.write(SERVER, titles.take_back, Subject(SERVER, "cup", 1))
    assert await titles_of(inn, BRYNJA) == CUP
