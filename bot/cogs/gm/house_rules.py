"""`/gm rules`, `/gm set` and `/gm reset`."""

import asyncio

from discord import app_commands

from bot.cogs.base import command, suggestions
from bot.cogs.gm.base import REASON, GmCog
from bot.engine.admin import settings
from bot.field_types import spelled
from bot.house_rules import rule_settings
from bot.ui.cards import house_rule_cards
from bot.ui.client import Interaction, reply_to

Choices = list[app_commands.Choice[str]]


async def _settings(interaction: Interaction, typed: str) -> Choices:
    return suggestions(typed, rule_settings())


async def _values(interaction: Interaction, typed: str) -> Choices:
    name = interaction.namespace.setting
    setting = rule_settings().get(name)
    if setting is None:
        return []
    default = spelled(interaction.client.config.rules.value(name))
    return suggestions(typed, setting.choices or [typed.strip()[:100] or default])


class RuleCommands(GmCog):
    async def _change_rule(
        self, interaction: Interaction, setting: str, value: str | None, reason: str | None
    ) -> None:
        currency = await self.currency(interaction)
        change = await self.act(interaction, settings.set_rule, setting, value, reason)
        await reply_to(interaction).private(
            await asyncio.to_thread(house_rule_cards.rule_change_text, change, currency)
        )
        await self.log(interaction, change.entry)

    @command()
    async def rules(self, interaction: Interaction) -> None:
        """See this server's house rules"""
        currency = await self.currency(interaction)
        rules, defaults = await self.read(interaction, settings.house_rules)
        await reply_to(interaction).private(
            await asyncio.to_thread(house_rule_cards.rules_card, rules, defaults, currency)
        )

    @command("set")
    @app_commands.describe(setting="Such as craps.payout", value="Its new value", reason=REASON)
    @app_commands.autocomplete(setting=_settings, value=_values)
    async def set_rule(
        self, interaction: Interaction, setting: str, value: str, reason: str | None = None
    ) -> None:
        """Change a house rule for this server"""
        await self._change_rule(interaction, setting, value, reason)

    @command("reset")
    @app_commands.describe(setting="Such as craps.payout", reason=REASON)
    @app_commands.autocomplete(setting=_settings)
    async def reset_rule(
        self, interaction: Interaction, setting: str, reason: str | None = None
    ) -> None:
        """Put a house rule back to its default"""
        await self._change_rule(interaction, setting, None, reason)
