"""Playing on where the bot cannot post: saying once how to mend it, and showing what was missed."""

from contextlib import suppress

import discord

from bot.engine.admin import obstacles
from bot.engine.core.runner import Engine
from bot.errors import AlehouseError
from bot.facts import Fact
from bot.money import Currency
from bot.ui.delivery.obstacles import lacks_bot_user, obstacle_at
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.reply import Reply
from bot.wording import say


class BarredPlaces:
    def __init__(self, engine: Engine, publisher: Publisher) -> None:
        self._engine = engine
        self._publisher = publisher
        self._told: dict[int, str] = {}  # kinds of obstacle by place, so that a press costs no read

    async def load(self) -> None:
        self._told = {each.place_id: each.kind for each in await obstacles.all_told(self._engine)}

    async def attend(self, interaction: discord.Interaction, reply: Reply, *, public: bool) -> None:
        """Repost stuck boards and name any obstacle, after an answer that can be followed."""
        server_id, channel_id = interaction.guild_id, interaction.channel_id
        can_follow = interaction.response.type not in (None, discord.InteractionResponseType.modal)
        if not (server_id and channel_id and can_follow):
            return
        obstacle = await obstacle_at(interaction)
        if not (obstacle or server_id in self._told or channel_id in self._told):
            return
        pressed = interaction.message
        is_in_the_open = public or (pressed is not None and not pressed.flags.ephemeral)
        with suppress(AlehouseError):  # the next command tries again
            if await self._engine.read(server_id, obstacles.has_stuck_boards, channel_id):
                action = self._engine.write(
                    server_id, obstacles.bring_down_stuck_boards, channel_id
                )
                await self._publisher.post(reply, action)
            if obstacle and lacks_bot_user(interaction):
                await self._tell(server_id, server_id, obstacle, reply)
                return
            await self._forget(server_id, server_id)
            if obstacle is None:
                await self._forget(server_id, channel_id)
            elif is_in_the_open:  # a look at a purse needs nothing of the channel
                await self._tell(server_id, channel_id, obstacle, reply)

    async def _tell(self, server_id: int, place_id: int, obstacle: Fact, reply: Reply) -> None:
        if self._told.get(place_id) == obstacle.kind:
            return
        self._told[place_id] = obstacle.kind
        await reply.private(say(Fact("until_mended", obstacle=obstacle), Currency()))
        if reply.is_lost:
            self._told.pop(place_id, None)
        else:
            await self._engine.write(server_id, obstacles.mark_told, place_id, obstacle.kind)

    async def _forget(self, server_id: int, place_id: int) -> None:
        if self._told.pop(place_id, None):
            await self._engine.write(server_id, obstacles.mark_mended, place_id)
