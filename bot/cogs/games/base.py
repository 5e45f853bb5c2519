"""What a cog that opens matches builds on."""

from bot.cogs.base import BaseCog
from bot.engine.matches.create import MatchRequest
from bot.engine.tables import betting
from bot.ui.client import Interaction, reply_to

GAME_OPTIONS = {
    "stake": "How much to stake, as a whole number",
    "pace": "Live, or by posts: a long clock, and a line in the scene for each move",
    "character": "Who plays (the one you play here, unless you say)",
    "luck": "Any words: they are stirred into the dice, and shown on the receipt",
}


class GameCog(BaseCog):
    async def open(self, interaction: Interaction, request: MatchRequest) -> None:
        action = self.act(interaction, betting.play, request)
        await self.publisher.post(reply_to(interaction), action)
