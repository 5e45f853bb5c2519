"""Knowing whether others have posted beneath a board, without reading what they posted."""

from typing import Any

import discord

from bot.store.records.subjects import BoardRow
from bot.ui import discord_internals

_PRIVATE = discord.MessageFlags.ephemeral.flag
_COMMAND = discord.InteractionType.application_command.value

_Place = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


class Talk:
    """Keeps each cached channel's `last_message_id` at its last post by a member.

    That includes the answers to their commands, and leaves out what the bot says of its own accord.
    Discord gives the first value as the bot connects, so a restart forgets nothing.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        discord_internals.take_raw_messages(client, self._note)

    def has_buried(self, board: BoardRow) -> bool:
        place = self._place(board.server_id, board.channel_id)
        if place is None or (place.last_message_id or 0) <= (board.message_id or 0):
            return False
        try:
            held = place.permissions_for(place.guild.me)
        except discord.ClientException:  # a thread whose channel is not known
            return False
        is_thread = isinstance(place, discord.Thread)
        return held.send_messages_in_threads if is_thread else held.send_messages

    def _note(self, message: Any) -> None:
        is_ours = str(self._client.user and self._client.user.id) == message["author"]["id"]
        is_answer = (message.get("interaction_metadata") or {}).get("type") == _COMMAND
        if (is_ours and not is_answer) or message.get("flags", 0) & _PRIVATE:
            return
        if place := self._place(int(message.get("guild_id", 0)), int(message["channel_id"])):
            place.last_message_id = int(message["id"])

    def _place(self, server_id: int, channel_id: int) -> _Place | None:
        server = self._client.get_guild(server_id)
        place = server.get_channel_or_thread(channel_id) if server and server.me else None
        return place if isinstance(place, _Place) else None
