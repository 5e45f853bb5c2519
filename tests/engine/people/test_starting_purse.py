import pytest

from bot.engine.economy import payments
from bot.engine.moving_in import cast
from bot.engine.people import characters, members
from tests.support.inn import BRYNJA, GM, TOM, WREN
from tests.support.rosters import answered, bring_in, by_name, claim, confirm

SHEET = by_name(("Hilda", "brynja", 1250), ("Ylva", "sigrun", 300))


async def before_claiming(inn, first):
    """Gives what Brynja has of her own, after that."""
    if first != "nothing":
        await inn.act(BRYNJA, members.welcome)
    if first == "spending":
        await inn.act(BRYNJA, payments.pay, WREN, 9300)
    return 7 if first == "spending" else 100


@pytest.mark.parametrize("first", ["nothing", "a look", "spending"])
async def test_giving_a_character_back_and_forth_returns_each_starting_purse_once(inn, first):
    await bring_in(inn, SHEET)
    own = await before_claiming(inn, first)
    await claim(inn, BRYNJA)
    for _ in range(2):
        await inn.act(GM, cast.give, "Hilda", TOM, BRYNJA)
        assert await inn.purses_of(BRYNJA) == {"Brynja": own}
        assert await inn.purses_of(TOM) == {"Hilda": 1250}
        await inn.act(GM, cast.give, "Hilda", BRYNJA, TOM)
        assert sum((await inn.purses_of(BRYNJA)).values()) == 1150 + own
        assert await inn.purses_of(TOM) == {"Tom": 100}


async def test_the_character_who_stays_takes_over_what_the_one_who_goes_had_paid(inn):
    await bring_in(inn, SHEET)
    await before_claiming(inn, "spending")
    await claim(inn, BRYNJA, "Hilda", "Ylva")
    await inn.act(GM, cast.give, "Hilda", TOM, BRYNJA)
    assert await inn.mina(BRYNJA, TOM) == [207, 1250]


@pytest.mark.parametrize("first", ["nothing", "a look", "spending"])
async def test_undoing_an_import_returns_it_until_the_next_roster(inn, first):
    entry = await bring_in(inn, SHEET)
    own = await before_claiming(inn, first)
    await claim(inn, BRYNJA)
    await inn.undo(entry)
    assert (await inn.mina(BRYNJA), await inn.house()) == (own, 0)
    entry = await bring_in(inn, by_name(("Dáin", "brynja", 500)))
    await claim(inn, BRYNJA)
    assert sum((await inn.purses_of(BRYNJA)).values()) == 400 + own
    await inn.undo(entry)
    assert sum((await inn.purses_of(BRYNJA)).values()) == own == await inn.mina(BRYNJA)


async def test_whoever_paid_the_rosters_purse_away_is_not_paid_on_top(inn):
    entry = await bring_in(inn, SHEET)
    await claim(inn, BRYNJA)
    await inn.act(BRYNJA, payments.pay, WREN, 125000)
    await inn.undo(entry)
    assert (await inn.mina(BRYNJA), await inn.house()) == (0, -1150)


async def test_undoing_a_second_roster_returns_nothing_and_leaves_no_empty_twin_active(inn):
    await bring_in(inn, SHEET)
    await claim(inn, BRYNJA)
    entry = await bring_in(inn, by_name(("Dáin", "T. Oak", 500)))
    await claim(inn, BRYNJA, "Dáin")
    await inn.act(BRYNJA, characters.use, "Dáin")
    await inn.undo(entry)
    assert await inn.mina(BRYNJA) == sum((await inn.purses_of(BRYNJA)).values()) == 1250


async def test_a_purse_that_an_import_has_set_is_not_replaced_again(inn):
    await bring_in(inn, [*SHEET, by_name(("Dáin", "", 500))[0]._replace(user_id=BRYNJA.id)])
    await claim(inn, BRYNJA, "Hilda")
    assert await inn.purses_of(BRYNJA) == {"Dáin": 500, "Hilda": 1250}


async def test_a_member_who_was_forgotten_gets_none_back(inn):
    entry = await bring_in(inn, SHEET)
    await inn.act(BRYNJA, members.welcome)
    await inn.forget(BRYNJA)
    await claim(inn, BRYNJA)
    await inn.undo(entry)
    assert await inn.mina(BRYNJA) == 0


@pytest.mark.parametrize(("first", "mina"), [("a look", 1250), ("spending", 1157)])
async def test_being_forgotten_first_neither_gains_a_purse_nor_costs_one(inn, first, mina):
    await bring_in(inn, SHEET)
    await before_claiming(inn, first)
    for _ in range(2):
        await inn.forget(BRYNJA)
    await claim(inn, BRYNJA)
    assert await inn.purses_of(BRYNJA) == {"Hilda": mina}


async def test_what_a_placeholder_gathered_goes_to_the_claimed_character(inn):
    await inn.set(stipend_mina=10)
    await bring_in(inn, SHEET)
    await inn.act(WREN, payments.claim_stipend, None)
    grant = await inn.give(WREN, 40)
    await claim(inn, WREN, "Hilda")
    assert await inn.purses_of(WREN) == {"Hilda": 1300}
    await inn.undo(grant.entry)
    assert await inn.purses_of(WREN) == {"Hilda": 1260}


def with_id(user, *rows):
    return [row._replace(user_id=user.id) for row in rows]


@pytest.mark.parametrize("first", ["nothing", "a look", "spending"])
async def test_an_import_that_hands_characters_over_replaces_it_as_a_claim_does(inn, first):
    entry = await bring_in(inn, SHEET)
    own = await before_claiming(inn, first)
    asked = await answered(inn, with_id(BRYNJA, *SHEET))
    assert asked.plan.starting_purses_replaced == (first != "nothing")
    await confirm(inn, asked)
    assert await inn.purses_of(BRYNJA) == {"Hilda": 1150 + own, "Ylva": 300}
    await inn.undo(entry)
    assert (sum((await inn.purses_of(BRYNJA)).values()), await inn.house()) == (own, 0)


async def test_undoing_the_import_that_handed_one_over_leaves_it_replaced(inn):
    await bring_in(inn, SHEET)
    await inn.act(BRYNJA, members.welcome)
    await inn.undo(await bring_in(inn, with_id(BRYNJA, SHEET[0]._replace(amount=130000))))
    assert await inn.purses_of(BRYNJA) == {"Hilda": 1250}


@pytest.mark.parametrize("mina", [100, 500])
@pytest.mark.parametrize("by", ["a claim", "the same import"])
async def test_a_purse_that_a_sheet_lists_keeps_its_amount_even_if_unchanged(inn, by, mina):
    await bring_in(inn, SHEET)
    await inn.act(BRYNJA, members.welcome)
    hilda, own = with_id(BRYNJA, *by_name(("Hilda", "brynja", 1250), ("Brynja", "brynja", mina)))
    asked = await answered(inn, [SHEET[0] if by == "a claim" else hilda, own])
    await confirm(inn, asked)
    if by == "a claim":
        await claim(inn, BRYNJA)
    assert await inn.purses_of(BRYNJA) == {"Brynja": mina, "Hilda": 1250}
    assert asked.plan.starting_purses_replaced == 0


async def test_a_character_whose_import_was_undone_replaces_nobodys(inn):
    await bring_in(inn, SHEET)
    entry = await bring_in(inn, by_name(("Dáin", "T. Oak", 500)))
    await claim(inn, BRYNJA, "Hilda", "Dáin")
    await inn.act(TOM, members.welcome)
    await inn.undo(entry)
    await inn.act(GM, cast.give, "Dáin", TOM, BRYNJA)
    assert await inn.purses_of(TOM) == {"Tom": 100, "Dáin": 0}
    assert await inn.mina(BRYNJA) == 1250


@pytest.mark.parametrize("is_new", [False, True])
async def test_giving_one_away_after_an_undo_leaves_each_member_a_starting_purse(inn, is_new):
    entry = await bring_in(inn, SHEET)
    await claim(inn, BRYNJA)
    if not is_new:
        await inn.act(TOM, members.welcome)
    await inn.undo(entry)
    await inn.act(GM, cast.give, "Hilda", TOM, BRYNJA)
    assert await inn.purses_of(TOM) == {"Tom": 100, "Hilda": 0}
    assert await inn.purses_of(BRYNJA) == {"Brynja": 100}


async def test_one_who_is_imported_again_after_an_undo_is_a_rosters_again(inn):
    entry = await bring_in(inn, SHEET)
    await claim(inn, BRYNJA)
    await inn.undo(entry)
    await bring_in(inn, SHEET)
    await inn.act(TOM, members.welcome)
    await inn.act(GM, cast.give, "Hilda", TOM, BRYNJA)
    assert await inn.purses_of(TOM) == {"Hilda": 1250}
