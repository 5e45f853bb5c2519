"""From `/tournament` to the draw."""

import pytest

from bot.engine.people import characters, limits
from bot.engine.tournaments import entering, organising, view
from bot.store.records.matches import Status
from tests.support.inn import BRYNJA, CHANNEL, GM, THRAIN, WREN, Inn, guest
from tests.support.refusals import refused
from tests.support.tournaments import Cup


async def test_the_pot_is_every_fee_and_the_organisers_prize(inn):
    cup = await Cup.open(inn, 2, fee=10, prize=2550)
    assert await inn.mina(GM, guest(0), guest(1)) == [74.5, 90, 90]
    assert (await cup.shown()).pot == 4550


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("no_tournament_against_a_bank", {"game": "craps"}),
        ("bouts_need_no_referee", {"referee": WREN}),
        ("tournament_needs_a_name", {"name": " \u200b"}),
        ("entrants_out_of_range", {"seats": 2}),
        ("entrants_out_of_range", {"seats": 65}),
        ("fee_out_of_range", {"fee": -1}),
        ("prize_not_covered", {"prize": 10001}),
    ],
)
async def test_one_that_cannot_be_held_is_refused(inn, kind, options):
    before = await inn.everything()
    with refused(kind):
        await Cup.open(inn, **options)
    assert await inn.everything() == before


async def test_a_server_has_twenty_at_most(inn):
    cups = [await Cup.open(inn) for _ in range(organising.MOST_OPEN)]
    with refused("too_many_tournaments"):
        await Cup.open(inn)
    await cups[0].cancel()
    await Cup.open(inn)


async def test_refused_entries_change_nothing(inn):
    cup = await Cup.open(inn, 2, "wager", fee=10, seats=3, referee=WREN)
    await inn.act(guest(0), characters.create, "Second Self", None)
    await inn.give(BRYNJA, -95)
    await inn.act(THRAIN, limits.take_break, 1)
    await inn.act(guest(5), limits.set_loss_cap, 9)
    before = await inn.everything()
    for user, kind in [
        (guest(0), "entered_already"),
        (GM, "officials_cannot_enter"),
        (WREN, "officials_cannot_enter"),
        (BRYNJA, "stake_not_covered"),
        (THRAIN, "on_a_break"),
        (guest(5), "past_loss_cap"),
    ]:
        with refused(kind):
            await cup.enter(user)
    for user, kind in [(guest(0), "only_organiser_starts"), (GM, "too_few_entrants")]:
        with refused(kind):
            await inn.act(user, organising.start, cup.number)
    with refused("only_organiser_calls_off"):
        await cup.cancel(guest(0))
    assert await inn.everything() == before
    await cup.enter(guest(2))
    with refused("tournament_is_full"):
        await cup.enter(guest(3))


async def test_a_break_leaves_a_free_tournament_open(inn):
    await inn.act(guest(0), limits.take_break, 1)
    assert len((await (await Cup.open(inn, 1)).shown()).entrants) == 1


async def test_a_fee_counts_against_a_cap_until_it_is_refunded(inn):
    await inn.act(guest(0), limits.set_loss_cap, 12)
    cup = await Cup.open(inn, 1, fee=10)
    with refused("past_loss_cap"):
        await inn.open(guest(0), "darts", 5)
    await cup.withdraw(guest(0))
    await inn.open(guest(0), "darts", 5)


async def test_withdrawing_before_the_start_refunds_and_frees_the_place(inn):
    cup = await Cup.open(inn, 3, fee=10, seats=3)
    for _ in range(2):
        await cup.withdraw(guest(0))
        assert await inn.mina(guest(0)) == 100
        with refused("not_an_entrant"):
            await cup.withdraw(guest(0))
        await cup.enter(guest(0))
    assert (await cup.shown()).pot == 3000


async def test_only_a_gm_who_has_not_entered_withdraws_another(inn):
    cup = await Cup.open(inn, 2, fee=10, organiser=WREN)
    with refused("only_outside_gms_withdraw"):
        await inn.ask(WREN, entering.WITHDRAWING, cup.number, 0)
    await inn.agree(GM, entering.WITHDRAWING, cup.number, 0)
    assert await inn.mina(guest(0)) == 100
    await cup.enter(GM)
    with refused("only_outside_gms_withdraw"):
        await inn.ask(GM, entering.WITHDRAWING, cup.number, 1)


@pytest.mark.parametrize("how", ["organiser_cancelled", "gm_cancelled", "lobby_expired"])
async def test_calling_it_off_returns_every_fee_and_the_prize(inn, how):
    cup = await Cup.open(inn, 3, fee=10, prize=2500, organiser=WREN)
    if how == "lobby_expired":
        await cup.run_out()
    else:
        await cup.cancel(GM if how == "gm_cancelled" else WREN)
    shown = await cup.shown()
    assert (shown.status, shown.remark.kind) == (Status.CANCELLED, how)
    assert [await inn.mina(WREN), *await cup.purses()] == [100] * 4
    with refused("tournament_is_over"):
        await cup.enter(BRYNJA)


async def test_once_it_has_started_entries_close_and_only_a_gm_calls_it_off(inn):
    cup = await Cup.started(inn, 3, seats=4, fee=10, organiser=WREN)
    with refused("entries_have_closed"):
        await cup.enter(BRYNJA)
    with refused("tournament_has_started"):
        await inn.act(WREN, organising.start, cup.number)
    with refused("only_gms_call_off"):
        await cup.cancel(WREN)


async def test_a_press_from_another_channel_is_refused(inn):
    cup = await Cup.open(inn)
    with refused("tournament_is_elsewhere"):
        await inn.engine.act(inn.actor(BRYNJA, channel=CHANNEL + 1), entering.enter, cup.number)


async def test_the_draw_follows_from_the_seed_that_was_committed_to(address):
    async with Inn(address, scripted=False) as inn:
        cup = await Cup.open(inn, 9)
        sealed = await inn.engine.read_for(inn.actor(WREN), view.draw_of, cup.number)
        await inn.act(GM, organising.start, cup.number)
        draw = await inn.engine.read_for(inn.actor(WREN), view.draw_of, cup.number)
    assert sealed.receipt is None and draw.receipt.fault() is None
    assert draw.receipt.commitment == sealed.commitment
    left = list(range(9))
    picked = [left.pop(face - 1) for _, face in draw.receipt.dice]
    assert list(draw.tournament.bracket.drawn) == picked + left != list(range(9))
