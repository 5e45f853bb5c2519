"""The one policy for errors: say privately what happened, and log what is not routine."""

import logging
from contextlib import suppress

from discord import AppCommandOptionType, Interaction, app_commands

from bot.engine.admin import settings
from bot.engine.core.runner import Engine
from bot.errors import Busy, Damaged, InDoubt, Refusal, Repeated, StorageError
from bot.facts import Fact
from bot.money import Currency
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
    try:
        await reply.private(say(fact, currency))
    except DELIVERY_ERRORS as failure:
        log.warning("Could not answer an interaction: %s", cause(failure))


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
