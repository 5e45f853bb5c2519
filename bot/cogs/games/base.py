"""What each game's cog builds on."""

from bot.cogs.base import TavernCog
from bot.engine.matches.create import Opening, open_match
from bot.ui.client import Interaction, reply_to

GAME_OPTIONS = {
    "stake": "Whole mina to stake",
    "character": "Who plays (your active character, unless you say)",
    "luck": "Any words: they are stirred into the dice, and shown on the receipt",
}


class GameCog(TavernCog):
    async def open(self, interaction: Interaction, opening: Opening) -> None:
        scene = await self.act(interaction, open_match, opening)
        await self.publisher.post(scene, reply_to(interaction))
