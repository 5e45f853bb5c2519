"""Speaking through the latest interaction's token, where the channel itself refuses the bot."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import discord

from bot.ui.delivery.failures import TOKEN_GONE
from bot.ui.delivery.reply import Reply

T = TypeVar("T")

TOKEN_SECONDS = 14 * 60  # a minute short of the truth


class _Expiring(Generic[T]):
    """Values by id, each for as long as a token lasts."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._values: OrderedDict[int, tuple[float, T]] = OrderedDict()

    def put(self, key: int, value: T) -> None:
        now = self._clock()
        self._values[key] = now + TOKEN_SECONDS, value
        self._values.move_to_end(key)
        while next(iter(self._values.values()))[0] < now:
            self._values.popitem(last=False)

    def get(self, key: int) -> T | None:
        expires_at, value = self._values.get(key, (0, None))
        return value if self._clock() <= expires_at else None


class Tokens:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._in_hand: dict[Reply, int] = {}  # each with its channel
        self._latest_in = _Expiring[discord.Webhook](clock)
        self._senders = _Expiring[discord.Webhook](clock)

    def add(self, channel_id: int, reply: Reply) -> None:
        self._in_hand[reply] = channel_id

    def keep(self, reply: Reply) -> None:
        """Keep an answered interaction's token, and let go of the rest of it."""
        channel_id = self._in_hand.pop(reply)
        if token := reply.follow_ups:
            self._latest_in.put(channel_id, token)

    def sender_of(self, message_id: int) -> discord.Webhook | None:
        """The token that sent a message, which alone can change it."""
        return self._senders.get(message_id)

    async def send(self, channel_id: int, arguments: dict[str, Any]) -> int | None:
        """Send by the latest live token in that channel. Gives the message's id, or `None`."""
        here = [reply for reply, place in self._in_hand.items() if place == channel_id]
        usable = (token for reply in reversed(here) if (token := reply.follow_ups))
        token = next(usable, None) or self._latest_in.get(channel_id)
        if token is None:
            return None
        try:
            message = await token.send(wait=True, **arguments)
        except discord.HTTPException as error:
            if error.code in TOKEN_GONE:
                return None
            raise
        self._senders.put(message.id, token)
        return int(message.id)
