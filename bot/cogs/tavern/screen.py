"""`/tavern show`, and the buttons and forms of its screen."""

from decimal import Decimal
from functools import partial
from typing import Any

from discord import app_commands

from bot.cogs.base import BaseCog, actor_of, command, route, show_own_copy
from bot.cogs.options import WHICH_TAVERN, TavernName
from bot.cogs.sight import can_see
from bot.engine.core.transaction import User
from bot.engine.economy import log
from bot.engine.tables.shifts import MOST_CUT
from bot.engine.taverns import changing, finding, keeping, menu, overview, takings
from bot.errors import Refusal
from bot.games import title_of
from bot.money import Currency, amount_of
from bot.store.records.money import Entry
from bot.text.numbers import read_number
from bot.ui import button_ids as ids
from bot.ui import forms, tavern_forms
from bot.ui.card import Card
from bot.ui.cards import log_cards, tavern_cards
from bot.ui.client import Interaction, reply_to


def _channel_name(interaction: Interaction, channel_id: int) -> str:
    place = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    return f"#{place.name}" if place else f"Deleted or archived ({channel_id})"


def _number(typed: str, currency: Currency) -> Decimal:
    if (number := read_number(currency.number_in(typed))) is None:
        raise Refusal("not_an_amount", typed=typed)
    return number


def _count(typed: str) -> int:
    number = read_number(typed.strip().removesuffix("%"))
    if number is None or number != int(number):
        raise Refusal("not_a_count", typed=typed)
    return int(number)


def _picked(interaction: Interaction, field: str) -> User | None:
    """The member who was picked in a form. Discord sends their names along with it."""
    if not (user_id := forms.given(interaction, field)):
        return None
    data: Any = interaction.data
    user, member = (data["resolved"].get(kind, {}).get(user_id) for kind in ("users", "members"))
    if user.get("bot"):
        raise Refusal("bots_keep_no_purse")
    name = (member or {}).get("nick") or user.get("global_name") or user["username"]
    return User(int(user_id), name, "" if int(user["discriminator"]) else user["username"])


class ScreenCommands(BaseCog):
    async def _screen(self, interaction: Interaction, which: finding.Which, done: str = "") -> Card:
        seen, back = await self.scan(interaction, overview.in_full, actor_of(interaction), which)
        places = {*seen.channel_ids, *(each.channel_id for each in seen.openings)}
        visible = {each for each in places if seen.is_gm or can_see(interaction, each)}
        return tavern_cards.screen(seen, back, visible, await self.currency(interaction), done)

    @command()
    @app_commands.describe(tavern=WHICH_TAVERN)
    async def show(self, interaction: Interaction, tavern: TavernName | None = None) -> None:
        """See a tavern. Its keyholders also see its takings, and run it from here"""
        await reply_to(interaction).private(await self._screen(interaction, tavern))

    @route(ids.ShowTavern)
    async def show_again(self, interaction: Interaction, pressed: ids.ShowTavern) -> None:
        await show_own_copy(interaction, await self._screen(interaction, pressed.tavern))

    @route(ids.TillHistory)
    async def show_statement(self, interaction: Interaction, pressed: ids.TillHistory) -> None:
        place = pressed.tavern, pressed.cursor, pressed.way == "older"
        page = await self.read(interaction, takings.statement, actor_of(interaction), *place)
        card = tavern_cards.statement_card(page, await self.currency(interaction))
        await show_own_copy(interaction, card)

    @route(ids.ChangeTavern)
    async def open_form(self, interaction: Interaction, pressed: ids.ChangeTavern) -> None:
        actor, number = actor_of(interaction), pressed.tavern
        seen = await self.read(interaction, overview.overview, actor, number)
        if pressed.part != "in":
            await self.read(interaction, finding.kept, actor, number)
        match pressed.part:
            case "in":
                form = tavern_forms.pay_in_form(number)
            case "out":
                currency = await self.currency(interaction)
                form = tavern_forms.pay_out_form(number, seen.balance, currency)
            case "keys":
                if not seen.is_in_charge:
                    raise Refusal("only_owner_gives_keys", name=seen.tavern.name)
                form = tavern_forms.keys_form(number)
            case "menu":
                form = tavern_forms.menu_form(number)
            case "wages":
                form = tavern_forms.wage_form(number)
            case "cut":
                games = {game: f"{title_of(game)}, now {cut}%" for game, cut in seen.cuts.items()}
                form = tavern_forms.cut_form(number, games, MOST_CUT)
            case "channel":
                await self.read(interaction, changing.check_may_take_out_channels, actor)
                if not seen.channel_ids:
                    raise Refusal("tavern_has_no_rooms", name=seen.tavern.name)
                names = {str(each): _channel_name(interaction, each) for each in seen.channel_ids}
                form = tavern_forms.channel_form(number, names)
        await reply_to(interaction).form(form)

    @route(ids.TavernForm)
    async def read_form(self, interaction: Interaction, sent: ids.TavernForm) -> None:
        await self.read(interaction, finding.numbered, sent.tavern)
        currency = await self.currency(interaction)
        done = [
            log_cards.entry_text(await self.read(interaction, log.line_for, entry), currency)
            for entry in await self._change(interaction, sent, currency)
        ]
        card = await self._screen(interaction, sent.tavern, "\n".join(done))
        await reply_to(interaction).show_outcome(card)

    async def _change(
        self, interaction: Interaction, sent: ids.TavernForm, currency: Currency
    ) -> list[Entry]:
        number, given = sent.tavern, partial(forms.given, interaction)

        def typed(field: str) -> Decimal:
            return _number(given(field), currency)

        match sent.part:
            case "in":
                amount = amount_of(typed("amount"))
                return [(await self.act(interaction, keeping.deposit, number, amount)).entry]
            case "out":
                amount, to = amount_of(typed("amount")), _picked(interaction, "member")
                paying = self.act(interaction, keeping.withdraw, number, amount, to, given("note"))
                return [(await paying).entry]
            case "keys":
                giving, taking = _picked(interaction, "give"), _picked(interaction, "take")
                return await self.act(interaction, changing.change_keys, number, giving, taking)
            case "menu":
                price = amount_of(typed("price")) if given("price").strip() else None
                item, about = given("item"), given("about") or None
                return [await self.act(interaction, menu.sell, number, item, price, about)]
            case "wages":
                amount = amount_of(typed("amount")) if typed("amount") else 0
                role_id, days = int(given("role")), _count(given("days"))
                return [
                    await self.act(interaction, keeping.set_wage, number, role_id, amount, days)
                ]
            case "cut":
                game, percent = given("game"), _count(given("percent"))
                return [await self.act(interaction, changing.set_cut, number, game, percent)]
            case "channel":
                channel_id = int(given("channel"))
                return [await self.act(interaction, changing.take_out_channel, number, channel_id)]
