import pytest

from bot.engine.matches import lobby
from bot.facts import Fact
from bot.games.game import CONCEDE
from bot.games.splendarr import SplendarrOptions
from bot.money import Currency
from bot.ui.boards.games import game_board
from bot.ui.pictures import canvas, splendarr
from bot.wording import say
from tests.support.boards import words_on
from tests.support.dice import reds, stones
from tests.support.inn import BRYNJA, THRAIN


async def won_by_brynja(inn, match, rounds):
    for _ in range(rounds):
        inn.dice.load(*reds(3))
        await inn.move(BRYNJA, match, 3)
        match = await inn.move(THRAIN, match, 5)
    return match


def lettered_on(match, monkeypatch):
    words = []
    splendarr._race.cache_clear()
    with monkeypatch.context() as patch:
        for surface in (canvas.Canvas, canvas.Pen):
            patch.setattr(surface, "text", lambda _self, _at, text, *_: words.append(text))
        game_board(match.game).describe(match).picture()
    for piece in (splendarr._race, splendarr._bar):
        piece.cache_clear()
    return words


async def test_the_last_draw_is_set_apart_from_this_round_until_the_game_ends(inn, monkeypatch):
    match = await inn.move(BRYNJA, await won_by_brynja(inn, await inn.duel(), 1), 3)
    assert (
        "🔶○○○○○○ 1–0\n"
        "Last draw 🔺🔺🔺🪨🪨🪨🪨\n"
        "-# 3 enemies, 4 boulders\n"
        "-# 🔶 Brynja had 3 swords, 4 hammers\n"
        "-# 🟢 Thráin had 5 swords, 2 hammers\n"
        "-# Both survived 3 enemies, and 4 hammers beat 2, so Brynja takes round 1.\n"
        "Round 2 of 7 · Brynja is ready"
    ) in words_on(match)
    assert lettered_on(match, monkeypatch)[:6] == [
        *("Brynja", "round 2: ready", "Thráin", "round 2: choosing", "LAST", "DRAW")
    ]
    inn.dice.load(*reds(3))
    match = await won_by_brynja(inn, await inn.move(THRAIN, match, 5), 5)
    assert "Last draw" not in words_on(match) and "LAST" not in lettered_on(match, monkeypatch)


async def test_the_track_gives_each_sides_wins_and_no_other_number(inn, monkeypatch):
    match = await won_by_brynja(inn, await inn.duel(), 5)
    assert list(filter(str.isdigit, lettered_on(match, monkeypatch))) == ["5", "0"]


async def test_a_decided_game_says_so(inn):
    match = await won_by_brynja(inn, await inn.duel(), 4)
    assert "Brynja cannot be caught. Play on, or Play it out." in words_on(match)
    assert "cannot concede" in say(Fact("cannot_concede", game="splendarr"), Currency())


async def test_concede_is_not_offered_to_the_house(inn):
    match = await inn.open(BRYNJA, "splendarr", 10)
    match = await inn.act(BRYNJA, lobby.play_dealer, match.number)
    inn.dice.load(*reds(4) * 4)
    for _ in range(4):
        match = await inn.move(BRYNJA, match, 4)
    assert "Brynja cannot be caught." in words_on(match) and "Concede" not in words_on(match)


@pytest.mark.parametrize(("drawn", "promise"), [(3, "4 stones to come"), (7, "both sides toss")])
@pytest.mark.parametrize("ending", ["conceded", "voided"])
async def test_a_draw_that_is_cut_short_promises_no_more(inn, drawn, promise, ending):
    await inn.set(dealer_pace_seconds=2)
    inn.dice.load(*stones("wrrbbbb"))
    match = await inn.duel(options=SplendarrOptions(one_by_one=True))
    await inn.move(BRYNJA, match, 3)
    match = await inn.move(THRAIN, match, 5)
    while len(match.view.draw.stones) < drawn:
        match = await inn.run_out(match)
    assert promise in words_on(match)
    await (inn.move(THRAIN, match, CONCEDE) if ending == "conceded" else inn.void(match))
    words = words_on(await inn.view_match(match))
    assert promise not in words and "○" not in words
