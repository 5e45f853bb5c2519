"""`/character`: several characters a member, each with a purse."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import BaseCog, actor_of, command, route
from bot.cogs.confirming import Dialogue, with_confirm
from bot.cogs.options import OwnCharacter, UnclaimedCharacter
from bot.engine.admin import retiring, settings
from bot.engine.core.confirmations import Asked
from bot.engine.economy import purses
from bot.engine.moving_in import claims
from bot.engine.people import characters
from bot.engine.people.members import Guest
from bot.money import Currency
from bot.text import plain
from bot.ui import button_ids as ids
from bot.ui.card import Card, button
from bot.ui.cards import cast_cards, purse_cards
from bot.ui.client import Interaction, reply_to
from bot.ui.names import bold

_WHICH = "Which character (the one you play here, unless you say)"


def _joined_at(interaction: Interaction) -> float | None:
    joined = interaction.user.joined_at if isinstance(interaction.user, discord.Member) else None
    return joined.timestamp() if joined else None


def _about(guest: Guest, text: str) -> Card:
    return Card().text(text, guest.character.portrait, guest.character.name)


def _now_playing(switch: characters.Switch, currency: Currency) -> Card:
    guest, kept = switch.guest, switch.kept_here
    who = f"{bold(guest.name)}, who has {currency.amount(switch.balance)}"
    if kept is None:
        text = f"You are now playing {who}."
    elif kept.id == guest.character.id:
        text = (
            f"Here you play {who}. Your active character, for other places, is "
            f"{bold(switch.active.name)}.\n-# To stop keeping one here, use `/character use` "
            "with `here:false`."
        )
    else:
        text = (
            f"Your active character is now {who}. **Here you still play** {bold(kept.name)}."
            "\n-# `/character use` with `here:true` changes that, and with `here:false` ends it."
        )
    if first := switch.unnamed:
        text += (
            f"\n-# Your purse is still with {bold(first.name)}. To play both, `/pay` yourself. If "
            "you only wanted a name, press below."
        )
        instead = button("Rename my first instead", ids.RenameInstead(first.id, guest.character.id))
        return _about(guest, text).buttons([instead])
    if not switch.balance:
        text += (
            "\n-# The starting purse comes once. To fund them, `/pay` yourself and name both "
            "characters, or `/character retire` an old character to hand over its whole purse."
        )
    return _about(guest, text)


def _retirement_preview(plan: retiring.Retirement, currency: Currency) -> Card:
    working = " They leave their tables first." if plan.is_working else ""
    return Card(
        f"### Retire {plain(plan.name)}?\n{bold(plan.heir_name)} inherits "
        f"{currency.amount(plan.handed_over)}.{working}\n-# For somebody else, cancel and name an "
        "`heir`."
    )


def _retired(done: retiring.Retirement, currency: Currency) -> Card:
    return Card(
        f"{bold(done.name)} retires, leaving {currency.amount(done.handed_over)} to "
        f"{bold(done.heir_name)}. `/history` still has their statement."
    )


RETIRE = Dialogue(retiring.RETIRE, with_confirm(ids.Retire, _retirement_preview))


class Characters(BaseCog, commands.GroupCog, group_name="character"):
    """Your characters, each with their own purse"""

    @command()
    @app_commands.describe(name="In any script", portrait="A picture of them")
    async def create(
        self, interaction: Interaction, name: str, portrait: discord.Attachment | None = None
    ) -> None:
        """Make a character, and play as them"""
        currency = await self.currency(interaction)
        picture = await self.portrait_from(interaction, portrait)
        created = await self.act(interaction, characters.create, name, picture)
        await reply_to(interaction).private(_now_playing(created, currency))

    @route(ids.RenameInstead)
    async def rename_instead(self, interaction: Interaction, pressed: ids.RenameInstead) -> None:
        both = pressed.character, pressed.newcomer
        guest = await self.act(interaction, retiring.rename_instead, *both)
        text = f"Your first character is now {bold(guest.name)}, and keeps their purse."
        await reply_to(interaction).show_outcome(_about(guest, text))

    @command()
    @app_commands.describe(
        name="Whom to play",
        here="True keeps them for this channel or thread alone. False stops keeping anybody here",
    )
    async def use(
        self, interaction: Interaction, name: OwnCharacter, here: bool | None = None
    ) -> None:
        """Switch to another of your characters"""
        currency = await self.currency(interaction)
        switch = await self.act(interaction, characters.use, name, here)
        await reply_to(interaction).private(_now_playing(switch, currency))

    @command()
    @app_commands.describe(name="The new name", character=_WHICH)
    async def rename(
        self, interaction: Interaction, name: str, character: OwnCharacter | None = None
    ) -> None:
        """Give a character a new name"""
        old, new = await self.act(interaction, characters.rename, name, character)
        await reply_to(interaction).private(f"{bold(old)} is now {bold(new)}.")

    @command()
    @app_commands.describe(portrait="Leave this out to remove the one they have", character=_WHICH)
    async def portrait(
        self,
        interaction: Interaction,
        portrait: discord.Attachment | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Change a character's portrait"""
        picture = await self.portrait_from(interaction, portrait)
        guest = await self.act(interaction, characters.set_portrait, picture, character)
        text = f"{bold(guest.name)} has {'a new' if picture else 'no'} portrait."
        await reply_to(interaction).private(_about(guest, text))

    @command()
    @app_commands.describe(
        name="Who retires", heir="Who gets the purse (your active character, unless you say)"
    )
    async def retire(
        self, interaction: Interaction, name: OwnCharacter, heir: OwnCharacter | None = None
    ) -> None:
        """Retire a character, handing their purse to another of yours"""
        currency = await self.currency(interaction)
        outcome = await self.act(interaction, retiring.retire, name, heir)
        if isinstance(outcome, Asked):
            await RETIRE.show(self, interaction, outcome)
        else:
            await reply_to(interaction).private(_retired(outcome, currency))

    @route(ids.Retire)
    async def confirm_retire(self, interaction: Interaction, pressed: ids.Retire) -> None:
        currency = await self.currency(interaction)
        if done := await RETIRE.answer(self, interaction, pressed):
            await reply_to(interaction).show_outcome(_retired(done, currency))

    @command()
    @app_commands.describe(name="An unclaimed character from this server's roster")
    async def claim(self, interaction: Interaction, name: UnclaimedCharacter) -> None:
        """Ask a GM for your character from the server's roster, with their purse"""
        waiting = await self.act(interaction, claims.claim, name, _joined_at(interaction))
        await reply_to(interaction).private(
            await self._waiting(interaction, [waiting.character.name])
        )

    @route(ids.ClaimOwn)
    async def claim_own(self, interaction: Interaction, pressed: ids.ClaimOwn) -> None:
        names = await self.act(interaction, claims.claim_own, _joined_at(interaction))
        await reply_to(interaction).show_outcome(await self._waiting(interaction, names))

    async def _waiting(self, interaction: Interaction, names: list[str]) -> Card:
        has_log = (await self.read(interaction, settings.settings)).log_channel_id is not None
        return cast_cards.waiting_card(names, gms_know=has_log)

    async def _list(self, interaction: Interaction, page: int) -> Card:
        currency = await self.currency(interaction)
        await self.welcome(interaction)
        actor = actor_of(interaction)
        holdings = await self.read(interaction, purses.holdings, actor.user)
        return purse_cards.characters_card(holdings, currency, actor.channel_id, page)

    @command("list")
    async def show_all(self, interaction: Interaction) -> None:
        """List your characters"""
        await reply_to(interaction).private(await self._list(interaction, 0))

    @route(ids.CharactersPage)
    async def turn_page(self, interaction: Interaction, pressed: ids.CharactersPage) -> None:
        await reply_to(interaction).update(await self._list(interaction, pressed.page))
