"""Any order of voids and undos ends with the same purses, or a preview said exactly why not."""

import random
from contextlib import suppress

import pytest

from bot.engine.admin.corrections import UNDO, VOID
from bot.engine.economy import payments
from bot.engine.matches import lobby
from bot.engine.people import characters
from bot.errors import Refusal
from tests.support.databases import fresh_database
from tests.support.inn import BRYNJA, GM, THRAIN, TOM, Inn

MEMBERS = (BRYNJA, THRAIN, TOM)
NAMES = ("First", "Second")


async def one_deed(inn, chance):
    """Amounts are large beside the purses, so that most corrections find the mina gone."""
    user, other = chance.sample(MEMBERS, 2)
    name, amount = chance.choice(NAMES), chance.choice([30, 60, 100, 150])
    match chance.choice(["grant", "take", "pay", "pay", "pay own", "duel", "craps", "lobby"]):
        case "grant" | "take" as kind:
            done = await inn.act(GM, getattr(payments, kind), user, amount * 100, name, None)
        case "pay" | "pay own" as kind:
            payee = other if kind == "pay" else user
            done = await inn.act(
                user, payments.pay, payee, amount * 100, None, name, chance.choice(NAMES)
            )
        case "craps":
            return VOID, (await inn.open(user, "craps", amount, character=name)).number
        case kind:
            match = await inn.open(user, "splendarr", amount, character=name)
            with suppress(Refusal):
                if kind == "duel":
                    await inn.act(other, lobby.join, match.number)
                    await inn.move(other, await inn.act(user, lobby.start, match.number), "concede")
            return VOID, match.number
    return UNDO, done.entry.number


async def ending(address, seed, order_seed):
    """The same history for a seed, and the same half of it corrected, in an order of its own."""
    chance, deeds = random.Random(seed), []
    async with Inn(address) as inn:
        await inn.set(craps__max_stake=500)
        for user in MEMBERS:
            for name in NAMES[::-1]:
                await inn.act(user, characters.create, name, None)
        while len(deeds) < 12:
            with suppress(Refusal):
                deeds.append(await one_deed(inn, chance))
        chosen = deeds if seed % 2 else chance.sample(deeds, 6)
        random.Random(order_seed).shuffle(chosen)
        warned = set()
        for question, number in chosen:
            asked = await inn.ask(GM, question, number, "why")
            warned |= {share.holder.user_id for share in asked.plan.shares if share.is_short}
            await inn.confirm(GM, question, asked)
        await inn.check_books()
        return {user.id: await inn.purses_of(user) for user in MEMBERS}, await inn.house(), warned


@pytest.mark.parametrize("seed", range(10))
async def test_corrections_commute(tmp_path, template, without_fsync, seed):
    endings = []
    for order in range(3):
        with fresh_database(tmp_path, template) as address:
            endings.append(await ending(address, seed, order))
    (first, first_house, first_warned), *others = endings
    for purses, house, warned in others:
        assert house == first_house
        for user, theirs in purses.items():
            assert sum(theirs.values()) == sum(first[user].values())
            # Only the split between a member's characters can differ, and only after a warning.
            assert theirs == first[user] or user in warned | first_warned
    if seed % 2:
        assert first_house == 0 and [sum(each.values()) for each in first.values()] == [100] * 3
