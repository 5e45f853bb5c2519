"""`/gm table`."""

from typing import Literal

import discord
from discord import app_commands

from bot.cogs.base import actor_of, command, route, user_of
from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.gm.channel_option import Channel, actor_in, check_can_ping, check_can_post, is_deleted
from bot.cogs.options import TableGameName
from bot.engine.core.transaction import Actor
from bot.engine.matches import offers
from bot.engine.tables import opening, planning
from bot.errors import Refusal
from bot.money import Currency
from bot.settings.house_rules import Pace
from bot.text import isolated, moment
from bot.text.pages import nearest_page, on_page, page_count
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.cards.opening_cards import add_opening
from bot.ui.client import Interaction, reply_to
from bot.ui.delivery.obstacles import obstacle_at
from bot.ui.names import bold, short
from bot.wording import say

_CHANNEL = "Which channel, thread or forum (this one, unless you say)"
_TABLES_PER_PAGE = 10  # so many of the longest lines fit one message
_FORUM_HAS_NO_BOARD = "A forum has no board: guests play with the game's command, in any post."


def _table_line(offer: offers.Offer) -> str:
    table = offer.table
    assert table is not None
    parts = [f"**{offer.game.title}** in <#{table.channel_id}>"]
    if table.covers_threads:
        parts[0] += " and its posts" if table.in_forum else " and its threads"
    if offer.stakes.limits:
        limits = offer.currency.stakes(*offer.stakes.limits)
        parts.append(f"{'high' if offer.high else 'standard'} stakes, {limits}")
    if offer.dealer:
        parts.append(f"{bold(short(offer.dealer))} deals")
    if offer.bank:
        parts.append(f"{bold(short(offer.bank))} banks")
    if offer.by_post:
        parts.append("by posts")
    if table.closes_at:
        parts.append(f"closes {moment(table.closes_at)}")
    return f"{parts[0]}\n-# {' · '.join(parts[1:])}" if parts[1:] else parts[0]


class TableCommands(GmCog):
    table = app_commands.Group(name="table", description="Open and close tables")

    @command("open", public=True, group=table)
    @app_commands.describe(
        game="Which game",
        stakes="For games against the house (high, unless you say)",
        minutes="Close it by itself after this long",
        dealer="A member who deals, in character",
        reason=REASON,
        dealer_cut="The percentage of the house's take that goes to whoever deals: 0 to 50",
        pace="Live, or by posts (the house rule, unless you say)",
        threads="Give these terms to the channel's threads too, where they have no table",
        channel=_CHANNEL,
        opens="Open it later: 20:00, Friday 20:00 or fri 8pm by the time_zone rule, or a timestamp",
        weekly="Open it at that time every week, for its minutes",
        ping="A role to ping as it opens",
    )
    async def open_table(
        self,
        interaction: Interaction,
        game: TableGameName,
        stakes: Literal["high", "standard"] | None = None,
        minutes: int | None = None,
        dealer: discord.User | None = None,
        reason: str | None = None,
        dealer_cut: int | None = None,
        pace: Pace | None = None,
        threads: bool | None = None,
        channel: Channel | None = None,
        opens: str | None = None,
        weekly: bool = False,
        ping: discord.Role | None = None,
    ) -> None:
        """Open a table, or replace every term of the open one: repeat those that you want kept"""
        game = await self.game_named(interaction, game)
        seated = user_of(dealer) if dealer else None
        actor, reply = actor_in(interaction, channel), reply_to(interaction)
        is_here = actor.channel_id == interaction.channel_id
        in_forum = isinstance(channel, discord.ForumChannel)
        if channel and not is_here:
            await check_can_post(interaction, channel)
        if ping:
            check_can_ping(interaction, channel, ping)
        if opens is not None:
            terms = stakes, minutes, seated, dealer_cut, pace, threads, in_forum
            request = planning.Request(game, opens, weekly, ping.id if ping else None, *terms)
            await self._plan(interaction, actor, request, reason)
            return
        if weekly:
            raise Refusal("weekly_needs_opens")
        action = self.engine.act(
            actor,
            opening.open_table,
            game,
            stakes,
            minutes,
            seated,
            reason,
            dealer_cut,
            pace,
            threads=threads,
            in_forum=in_forum,
            role_id=ping.id if ping else None,
        )
        if is_here:
            entry, notes = await self.publisher.post(reply, action)
        else:
            entry, notes = await action
            how = _FORUM_HAS_NO_BOARD if in_forum else "I am posting its board there."
            await reply.private(f"{say(entry.fact, await self.currency(interaction))}. {how}")
        if notes:
            await reply.private(" ".join(say(note, Currency()) for note in notes))
        await self.check_log(interaction, entry)

    async def _plan(
        self, interaction: Interaction, actor: Actor, request: planning.Request, reason: str | None
    ) -> None:
        if actor.channel_id == interaction.channel_id and (why := await obstacle_at(interaction)):
            raise Refusal("cannot_open_here", why=why)
        entry, planned = await self.engine.act(actor, planning.plan, request, reason)
        await reply_to(interaction).private(add_opening(Card(), planned))
        await self.check_log(interaction, entry)

    @route(ids.CancelOpening)
    async def cancel_opening(self, interaction: Interaction, pressed: ids.CancelOpening) -> None:
        entry = await self.act(interaction, planning.cancel, pressed.opening)
        done = f"{say(entry.fact, Currency())}."
        await reply_to(interaction).update((await self._tables(interaction, 0)).headed(done))
        await self.check_log(interaction, entry)

    @command("close", public=True, group=table)
    @app_commands.describe(game="Which game", reason=REASON, channel=_CHANNEL)
    async def close_table(
        self,
        interaction: Interaction,
        game: TableGameName,
        reason: str | None = None,
        channel: Channel | None = None,
    ) -> None:
        """Close a table"""
        game = await self.game_named(interaction, game)
        actor, reply = actor_in(interaction, channel), reply_to(interaction)
        entry, bets_went_back = await self.engine.act(actor, opening.close_table, game, reason)
        rest = "is closed. Lobbies and matches that are open will carry on."
        if bets_went_back:
            rest += " The bets on the table's next round have gone back."
        if actor.channel_id == interaction.channel_id:
            await reply.public(f"The {isolated(game)} table {rest}")
        else:
            await reply.private(f"The {isolated(game)} table in <#{actor.channel_id}> {rest}")
        await self.check_log(interaction, entry)

    @command("list", group=table)
    async def list_tables(self, interaction: Interaction) -> None:
        """List this server's open tables, and those that are to come"""
        # A place may have been deleted while the bot was away, or along with its parent.
        found = await self.read(interaction, offers.open_tables)
        planned = [each.opening for each in await self.read(interaction, planning.to_come)]
        for channel_id in {each.channel_id for each in found} | {it.channel_id for it in planned}:
            if await is_deleted(interaction, channel_id):
                await self.engine.write(
                    actor_of(interaction).server_id, planning.drop_place, channel_id
                )
        await reply_to(interaction).private(await self._tables(interaction, 0))

    @route(ids.TablesPage)
    async def turn_tables(self, interaction: Interaction, pressed: ids.TablesPage) -> None:
        await reply_to(interaction).update(await self._tables(interaction, pressed.page))

    async def _tables(self, interaction: Interaction, page: int) -> Card:
        tables = [*map(_table_line, await self.read(interaction, offers.open_tables))]
        found: list[str | planning.Planned] = [
            *tables,
            *await self.read(interaction, planning.to_come),
        ]
        count = page_count(found, _TABLES_PER_PAGE)
        page = nearest_page(page, count)
        shown, card = on_page(found, page, _TABLES_PER_PAGE), Card()
        lines = [each for each in shown if isinstance(each, str)]
        if lines or page == 0:
            card.text("### Open tables").lines(lines or ["None. `/gm table open` opens one."])
        if to_come := [each for each in shown if not isinstance(each, str)]:
            (card.divider() if lines or page == 0 else card).text("### To come")
            for planned in to_come:
                add_opening(card, planned)
        return card.pages(ids.TablesPage, page, count)
