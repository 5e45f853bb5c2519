"""`/gm rules`, `/gm set` and `/gm reset`."""

import asyncio

from discord import app_commands

from bot.cogs.base import actor_of, command, route
from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.options import Choices, TavernName, suggestions
from bot.engine.admin import settings
from bot.settings.field_types import time_zones
from bot.settings.house_rules import HouseRules, rule_settings
from bot.text import clip
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.cards import house_rule_cards
from bot.ui.client import Interaction, reply_to

_TAVERN = "Only in this tavern: for stakes, payouts, clocks and pace"


async def _rules_here(interaction: Interaction) -> HouseRules:
    server_id = actor_of(interaction).server_id
    rules, _ = await interaction.client.engine.read(server_id, settings.house_rules)
    return rules


async def _settings(interaction: Interaction, typed: str) -> Choices:
    """Suggest settings: those whose names fit, then those whose descriptions do."""
    currency = (await _rules_here(interaction)).money
    labels = {
        name: clip(f"{name} · {house_rule_cards.about(setting, currency)}", 100)
        for name, setting in rule_settings().items()
    }
    by_name = [choice.value for choice in suggestions(typed, labels)]
    by_label = [_name_in(choice.value) for choice in suggestions(typed, labels.values())]
    names = list(dict.fromkeys(by_name + by_label))[:25]
    return [app_commands.Choice(name=labels[name], value=name) for name in names]


def _name_in(label: str) -> str:
    """The setting's name in a suggestion's label, which Discord sends for a pasted command."""
    return label.partition(" · ")[0]


async def _values(interaction: Interaction, typed: str) -> Choices:
    name = _name_in(interaction.namespace.setting or "")
    setting = rule_settings().get(name)
    if setting is None:
        return []
    if setting.is_time_zone:
        zones = (await asyncio.to_thread(time_zones)).values()
        places = [zone for zone in zones if "/" in zone and not zone.startswith("Etc/")]
        return suggestions(typed.strip().replace(" ", "_"), ["UTC", *places])
    rules = interaction.client.config.rules
    if setting.names_the_money:
        rules = await _rules_here(interaction)
    usual = setting.in_words(rules.value(name))
    return suggestions(typed, setting.choices or [typed.strip()[:100] or usual])


class RuleCommands(GmCog):
    async def _change_rule(
        self,
        interaction: Interaction,
        setting: str,
        value: str | None,
        reason: str | None,
        tavern: str | None,
    ) -> None:
        wanted = _name_in(setting), value, reason
        if tavern:
            change = await self.act(interaction, settings.set_taverns_rule, tavern, *wanted)
        else:
            change = await self.act(interaction, settings.set_rule, *wanted)
        text = await asyncio.to_thread(house_rule_cards.rule_change_text, change)
        await reply_to(interaction).private(text)
        await self.check_log(interaction, change.entry)

    async def _rules_card(self, interaction: Interaction, *, explained: bool) -> Card:
        rules = await self.read(interaction, settings.house_rules)
        return await asyncio.to_thread(house_rule_cards.rules_card, *rules, explained=explained)

    @command()
    async def rules(self, interaction: Interaction) -> None:
        """See this server's house rules"""
        await reply_to(interaction).private(await self._rules_card(interaction, explained=False))

    @route(ids.ExplainRules)
    async def explain_rules(self, interaction: Interaction, pressed: ids.ExplainRules) -> None:
        await reply_to(interaction).update(await self._rules_card(interaction, explained=True))

    @command("set")
    @app_commands.describe(
        setting="Such as craps.payout", value="Its new value", reason=REASON, tavern=_TAVERN
    )
    @app_commands.autocomplete(setting=_settings, value=_values)
    async def set_rule(
        self,
        interaction: Interaction,
        setting: str,
        value: str,
        reason: str | None = None,
        tavern: TavernName | None = None,
    ) -> None:
        """Change a house rule for this server"""
        await self._change_rule(interaction, setting, value, reason, tavern)

    @command("reset")
    @app_commands.describe(setting="Such as craps.payout", reason=REASON, tavern=_TAVERN)
    @app_commands.autocomplete(setting=_settings)
    async def reset_rule(
        self,
        interaction: Interaction,
        setting: str,
        reason: str | None = None,
        tavern: TavernName | None = None,
    ) -> None:
        """Put a house rule back to its default"""
        await self._change_rule(interaction, setting, None, reason, tavern)
