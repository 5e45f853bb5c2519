"""Importing rows through the engine."""

from unittest.mock import AsyncMock

from bot.engine.core import confirmations
from bot.engine.moving_in import claims, import_previews, imports
from bot.facts import Fact
from bot.rosters.roster import Roster, Row
from tests.support.inn import GM, SERVER


async def previewed(inn, rows, server=SERVER):
    request = await inn.engine.scan(server, imports.request, Roster(Fact("a_roster"), rows), None)
    return await inn.engine.act(inn.actor(GM, server), confirmations.ask, imports.IMPORT, *request)


async def confirm(inn, asked, progress=None, server=SERVER):
    actor = inn.actor(GM, server)
    return await imports.confirm(inn.engine, actor, asked.preview.id, progress or AsyncMock())


async def answer(inn, asked, given, which=import_previews.ALL, server=SERVER):
    actor, shown = inn.actor(GM, server), asked.preview.id
    asked, _ = await inn.engine.scan(server, import_previews.answer, actor, shown, given, which)
    return await inn.engine.act(actor, confirmations.ask_again, shown, asked)


async def answered(inn, rows, server=SERVER, characters="new", purses="set"):
    """A preview that has a Confirm. Unless told otherwise, the sheet wins."""
    asked = await previewed(inn, rows, server)
    if asked.plan.lookalikes:
        asked = await answer(inn, asked, characters, server=server)
    if asked.plan.undecided:
        asked = await answer(inn, asked, purses, server=server)
    return asked


async def bring_in(inn, rows, server=SERVER, **answers):
    return await confirm(inn, await answered(inn, rows, server, **answers), server=server)


def by_name(*rows):
    """Rows with no id, each from a character, a player and whole mina."""
    return [
        Row(f"row {number}", None, character, mina * 100, player)
        for number, (character, player, mina) in enumerate(rows, 2)
    ]


async def approve(inn, pending):
    about = pending.claim.member_id, pending.claim.character_id
    return await inn.act(GM, claims.answer, *about, approved=True, anyway=True)


async def claim(inn, user, *names):
    """Claim those characters, or else all under the username, and have a GM approve."""
    for name in names or await inn.act(user, claims.claim_own):
        await approve(inn, await inn.act(user, claims.claim, name))
