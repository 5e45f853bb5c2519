"""Voids, and entrants who go."""

import random

import pytest

from bot.engine.admin import corrections, privacy, retiring
from bot.engine.moving_in import cast
from bot.engine.people import characters
from bot.errors import Refusal
from bot.games.bracket import FINAL
from bot.games.game import DRAW
from bot.money import Currency
from bot.store.records.matches import Status
from bot.wording import say
from tests.support.inn import BRYNJA, GM, TOM, WREN, Inn, guest
from tests.support.refusals import refused, words_of
from tests.support.tournaments import Cup


async def test_voiding_a_bout_plays_it_again_and_cancels_the_next(inn):
    cup = await Cup.started(inn, 3)
    semi_final = await cup.play(3)
    final = await cup.match(FINAL)
    await inn.back(BRYNJA, final.number, 0, 5)
    await inn.void(semi_final)
    assert (await inn.view_match(final)).remark.kind == "bout_superseded"
    assert await inn.mina(BRYNJA) == 100
    await cup.play(3, winner=2)
    assert (await cup.shown()).bracket.sides(FINAL) == (0, 2)


async def test_a_later_bout_that_has_begun_is_voided_first(inn):
    cup = await Cup.started(inn, 3)
    semi_final, final = await cup.play(3), await cup.begin(FINAL)
    with refused("void_later_bout_first", f"#{final.number}"):
        await inn.void(semi_final)
    await inn.void(final)
    await inn.void(semi_final)
    assert (await cup.shown()).bracket.to_play == [3]


async def test_voiding_the_final_takes_back_the_prizes_and_the_title(inn):
    cup = await Cup.started(inn, 3, fee=10, split="70/30")
    await cup.play_out()
    final = await cup.match(FINAL)
    asked = await inn.ask(GM, corrections.VOID, final.number, "a retcon")
    assert "champion loses the title" in " ".join(map(words_of, asked.plan.advice))
    await inn.confirm(GM, corrections.VOID, asked)
    assert await cup.purses() == [90] * 3
    assert await inn.sql("SELECT * FROM titles") == []
    await cup.play(FINAL, winner=1)
    assert await cup.purses() == [99, 111, 90]
    champions = "SELECT characters.name FROM titles JOIN characters ON characters.id = character_id"
    assert await inn.sql(champions) == [("Guest 1",)]


async def test_a_prize_that_has_been_spent_still_refills_the_pot(inn):
    cup = await Cup.started(inn, 3, fee=10)
    await cup.play_out()
    await inn.give(guest(0), -115)
    await inn.void(await cup.match(FINAL))
    await cup.play(FINAL, winner=1)
    assert await cup.purses() == [0, 120, 90]


async def test_voiding_a_bout_that_a_forfeited_final_rested_on_opens_it_again(inn):
    cup = await Cup.started(inn, 3, fee=10)
    await cup.withdraw(guest(0))
    await inn.void(await cup.play(3))
    assert (await cup.shown()).is_open and await cup.purses() == [90] * 3
    await cup.play(3, winner=2)
    assert await cup.purses() == [90, 90, 120]


async def test_opening_one_is_not_an_entry_to_undo(inn):
    cup = await Cup.open(inn, 1, prize=500)
    with pytest.raises(Refusal):
        await inn.undo(cup)


async def test_an_entrant_is_retired_or_given_away_only_once_they_are_out(inn):
    cup = await Cup.started(inn, 4, fee=10, split="60/30/10")
    await inn.act(guest(0), characters.create, "Heir", None)
    await cup.play(2)
    with refused("still_in_tournament"):
        await inn.ask(guest(0), retiring.RETIRE, "Guest 0", None)
    with refused("still_in_tournament"):
        await inn.act(GM, cast.give, "Guest 0", WREN, guest(0))
    await cup.withdraw(guest(0))
    await inn.agree(guest(0), retiring.RETIRE, "Guest 0", None)
    await cup.play(3)
    assert await inn.purses_of(guest(0)) == {"Heir": 102}


@pytest.mark.parametrize("has_started", [False, True])
async def test_an_entrant_who_is_forgotten_withdraws_and_leaves_no_trace(inn, has_started):
    cup = await (Cup.started if has_started else Cup.open)(inn, 4, fee=10, split="60/30/10")
    assert (await inn.ask(guest(0), privacy.FORGET)).plan.tournaments == ["The Autumn Cup"]
    await inn.forget(guest(0))
    if has_started:
        assert sum((await cup.play_out()).prizes.values()) == 4000
    else:
        assert (await cup.shown()).pot == 3000
    stored = await inn.everything()
    assert "Guest 0" not in stored and str(guest(0).id) not in stored


async def test_a_void_does_not_call_somebody_who_has_been_forgotten(inn):
    cup = await Cup.started(inn, 4)
    semi_final = await cup.play(2)
    await inn.forget(guest(3))
    await inn.void(semi_final)
    assert (await cup.shown()).bracket.is_forfeit(2)


async def test_it_goes_on_when_its_organiser_and_its_referee_are_forgotten(inn):
    cup = await Cup.started(inn, 3, "wager", prize=2000, organiser=WREN, referee=BRYNJA)
    for official in (WREN, BRYNJA):
        await inn.forget(official)
    for bout in (3, FINAL):
        await cup.begin(bout)
        await cup.rule(bout, "0")
    assert await cup.purses() == [120, 100, 100]
    stored = await inn.everything()
    assert "Wren" not in stored and "Brynja" not in stored


@pytest.mark.parametrize("official", [WREN, BRYNJA])
async def test_an_official_who_is_forgotten_and_comes_back_backs_no_bout(inn, official):
    cup = await Cup.started(inn, 3, "wager", organiser=WREN, referee=BRYNJA)
    number = (await cup.match(3)).number
    await inn.forget(official)
    with refused("may_be_an_official"):
        await inn.back(official, number, 0, 5)
    await inn.back(TOM, number, 0, 5)


async def test_a_referee_who_is_forgotten_and_comes_back_does_not_enter(inn):
    cup = await Cup.open(inn, 0, "wager", referee=BRYNJA)
    await inn.forget(BRYNJA)
    with refused("may_be_an_official"):
        await cup.enter(BRYNJA)


async def test_a_referees_character_who_is_given_away_is_erased_with_their_new_member(inn):
    await inn.act(BRYNJA, characters.create, "Sigrún", None)
    await inn.act(BRYNJA, characters.use, "Sigrún", None)
    cup = await Cup.started(inn, 3, "wager", referee=BRYNJA)
    await inn.act(GM, cast.give, "Sigrún", TOM, BRYNJA)
    await inn.forget(TOM)
    assert (await cup.shown()).referee.name == "Brynja"
    assert "Sigrún" not in await inn.everything()


async def test_an_undo_tells_of_the_fee_and_the_prize_that_a_pot_holds(inn):
    grants = [(await inn.give(user, 500)).entry for user in (TOM, WREN)]
    cup = await Cup.open(inn, fee=300, prize=20000, organiser=WREN)
    await cup.enter(TOM)
    for grant, held in zip(grants, ("Tom has 300", "Wren has 200"), strict=True):
        (advice,) = (await inn.ask(GM, corrections.UNDO, grant.number, "x")).plan.advice
        assert say(advice, Currency()).startswith(f"{held} mina in the pot of The Autumn Cup")
    await cup.cancel()
    for grant in grants:
        assert (await inn.undo(grant)).advice == []


async def test_one_that_has_not_started_goes_with_its_forgotten_organiser(inn):
    cup = await Cup.open(inn, 1, fee=10, prize=6000, organiser=WREN)
    plan = (await inn.ask(WREN, privacy.FORGET)).plan
    assert (plan.unstarted, plan.total) == (["The Autumn Cup"], 10000)
    await inn.forget(WREN)
    assert await inn.mina(guest(0)) == 100
    with refused("tournament_is_over"):
        await cup.enter(WREN)


async def test_an_entrants_export_has_their_entry_and_not_the_draws_seed(inn):
    await Cup.open(inn, 1, fee=10)
    ((seed,),) = await inn.sql("SELECT seed FROM tournaments")
    assert '"entrants"' in await inn.exported(guest(0))
    assert seed not in await inn.exported(GM)


async def _mishap(cup, chance):
    """One step of a troubled tournament."""
    inn, shown, luck = cup.inn, await cup.shown(), chance.random()
    bout = chance.choice(shown.bracket.to_play)
    if luck < 0.1:
        still_in = filter(shown.bracket.is_still_in, shown.entrants)
        await cup.withdraw(guest(chance.choice([*still_in])))
    elif luck < 0.2:
        try:
            await inn.void(await cup.match(chance.choice([*shown.matches])))
        except Refusal as refusal:
            assert refusal.fact.kind in ("void_later_bout_first", "nothing_to_void")
    elif not shown.game.has_referee:
        await inn.idle_to_the_end(await cup.match(bout))
    elif luck < 0.205:
        await inn.run_out(await cup.match(bout))
    else:
        await cup.begin(bout)
        await cup.rule(bout, chance.choice(["0", "0", "1", "1", DRAW]))


@pytest.mark.parametrize(
    "size", [3, 6, *(pytest.param(it, marks=pytest.mark.slow) for it in (4, 5, *range(7, 65)))]
)
async def test_it_ends_and_the_pot_comes_out_whole_whatever_happens(address, size):
    chance, game = random.Random(size), "darts" if size % 4 == 3 else "wager"
    async with Inn(address) as inn:
        cup = await Cup.started(inn, size, game, in_order=False, fee=7, prize=101, split="60/30/10")
    for _ in range(size):  # each is a restart
        async with Inn(address) as cup.inn:
            cup.inn.now = inn.now
            for _ in range(40):
                if (shown := await cup.shown()).is_open:
                    await _mishap(cup, chance)
            await (inn := cup.inn).check_books()
            if not shown.is_open:
                purses = [await inn.mina(GM), *await cup.purses()]
                break
    assert round(sum(purses), 2) == 100 * (size + 1)
    if shown.status == Status.FINISHED:
        assert sorted(shown.bracket.places) == list(range(size))
        assert sum(shown.prizes.values()) == 700 * size + 101
    else:
        assert set(purses) == {100}
