"""The one policy for errors: say privately what happened, and log what is not routine."""

import logging
from contextlib import suppress

from discord import AppCommandOptionType, Interaction, Member, app_commands

from bot.engine.admin import settings
from bot.engine.core.runner import Engine
from bot.engine.economy import collecting
from bot.errors import Busy, Damaged, InDoubt, Refusal, Repeated, StorageError
from bot.facts import Fact
from bot.money import Currency
from bot.ui import button_ids as ids
from bot.ui import discord_internals
from bot.ui.card import SUCCESS, Card, button
from bot.ui.delivery.failures import DELIVERY_ERRORS, UPLOADS_LIMITED, cause, code_of
from bot.ui.delivery.obstacles import how_to_add_bot, lacks_bot_user
from bot.ui.delivery.reply import Reply
from bot.wording import say

log = logging.getLogger(__name__)


async def explain(
    error: Exception, interaction: Interaction, reply: Reply, engine: Engine, *, is_closing: bool
) -> None:
    if isinstance(error, Repeated):
        return  # the first delivery answers
    was_interrupted = is_closing and type(error) is StorageError  # as a long read is, by a stop
    fact, currency = Fact("restarting") if was_interrupted else _explanation(error), Currency()
    if isinstance(error, InDoubt) or (isinstance(error, StorageError) and reply.has_acted):
        fact = Fact("ledger_in_doubt")  # trying again could pay twice
    if isinstance(error, app_commands.TransformerError) and _needs_bot_user(interaction, error):
        fact = Fact("needs_bot_user", fix=how_to_add_bot(interaction))
    if isinstance(error, Refusal) and not isinstance(error, Busy) and interaction.guild_id:
        with suppress(StorageError, Busy):
            currency = await engine.read(interaction.guild_id, settings.currency)
    card = Card(say(fact, currency))
    if isinstance(error, Refusal) and error.short_user_id == interaction.user.id:
        with suppress(StorageError, Busy):
            await _offer_what_is_due(card, interaction, engine, currency)
    try:
        await reply.private(card)
    except DELIVERY_ERRORS as failure:
        log.warning("Could not answer an interaction: %s", cause(failure))


async def _offer_what_is_due(
    card: Card, interaction: Interaction, engine: Engine, currency: Currency
) -> None:
    member = interaction.user
    assert interaction.guild_id and isinstance(member, Member)
    role_ids = discord_internals.role_ids(member)
    due_at = await engine.read(interaction.guild_id, collecting.prospect, member.id, role_ids)
    if due_at and due_at <= engine.clock():
        card.buttons([button("Collect", ids.Collect(), SUCCESS, "🪙")])
    elif due_at:
        card.text(say(Fact("next_wage", due=due_at), currency))


def _needs_bot_user(interaction: Interaction, error: app_commands.TransformerError) -> bool:
    """Whether an option failed only because its channel is in no cache of discord.py's."""
    return error.type is AppCommandOptionType.channel and lacks_bot_user(interaction)


def _explanation(error: Exception) -> Fact:
    if isinstance(error, Refusal):
        return error.fact
    if isinstance(error, Damaged):
        log.error("An interaction failed, since %s.", error.advice)
        return Fact("ledger_unreachable")
    if isinstance(error, StorageError):
        log.error(
            "The database cannot be used: %s. Check its disk, and what else has it open.", error
        )
        return Fact("ledger_unreachable")
    if isinstance(error, app_commands.TransformerError):
        return Fact("unusable_option")
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return Fact("command_changed")
    if code_of(error) == UPLOADS_LIMITED:
        return Fact("uploads_are_limited")
    if isinstance(error, DELIVERY_ERRORS):
        log.warning("Discord failed during an interaction: %s", cause(error))
    else:
        log.error("An interaction failed", exc_info=error)
    return Fact("went_wrong")
