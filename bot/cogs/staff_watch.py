"""Noticing that a dealer or a bank has lost their role, or left the server.

Discord tells of neither without a privileged intent, so it is asked while they have guests.
"""

from bot.cogs.base import BaseCog
from bot.engine.admin import settings
from bot.engine.core.changes import Changes
from bot.engine.core.transaction import Actor, User
from bot.engine.tables import planning, staff
from bot.ui import discord_internals
from bot.ui.client import Client
from bot.ui.delivery.failures import DELIVERY_ERRORS, code_of

CHECK_SECONDS = 60
UNKNOWN_MEMBER = 10007


class StaffWatch(BaseCog):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._checked_at: dict[tuple[int, int], float] = {}  # by server and user
        self.engine.listeners.append(self._see)

    def _see(self, changes: Changes) -> None:
        now = self.engine.clock()
        for subject, board in changes.boards.items():
            for user_id in board.shown.staff:
                if now - self._checked_at.get((subject.server_id, user_id), 0) >= CHECK_SECONDS:
                    self._checked_at[subject.server_id, user_id] = now
                    self.client.background.spawn(self._check(subject.server_id, user_id))

    async def _check(self, server_id: int, user_id: int) -> None:
        if (server := self.client.get_guild(server_id)) is None:
            return
        try:
            member = await server.fetch_member(user_id)
        except DELIVERY_ERRORS as error:
            if code_of(error) == UNKNOWN_MEMBER:
                await self.engine.write(server_id, staff.dismiss, user_id, has_left=True)
                await self.engine.write(server_id, planning.drop_dealer, user_id)
            return
        roles, manages = discord_internals.role_ids(member), member.guild_permissions.manage_guild
        actor = Actor(server_id, 0, User(user_id, ""), 0, role_ids=roles, manages_server=manages)
        if not actor.is_staff(await self.engine.read(server_id, settings.settings)):
            await self.engine.write(server_id, staff.dismiss, user_id, has_left=False)
