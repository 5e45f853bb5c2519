"""The least that discord.py does for a press: it redraws a fixed board and picture.

Its arguments are the stand-in's two addresses. It imports nothing of ours, which would add memory.
"""

import io
import os
import sys
from pathlib import Path

import discord
import yarl
from discord import ui

PICTURE = Path("darts.png").read_bytes()


class BareBot(discord.Client):
    async def on_interaction(self, interaction):
        view = ui.LayoutView(timeout=None)
        card = ui.Container(
            ui.TextDisplay("### 🎯 Darts #1\n-# 5 mina each · pot 10\n*“Mind the cat.”*"),
            ui.MediaGallery(discord.MediaGalleryItem("attachment://darts.png")),
            ui.TextDisplay("**Guest 1** rolled 12: second ring, +2\n**Round 2 of 3**"),
            ui.Separator(),
            ui.TextDisplay("⏳ **Guest 1** to play. Time runs out in 2 minutes."),
        )
        buttons = (ui.Button(label=name, custom_id=name) for name in ("Throw", "Rules", "Concede"))
        view.add_item(card).add_item(ui.ActionRow(*buttons)).stop()
        picture = discord.File(io.BytesIO(PICTURE), "darts.png")
        if interaction.message:
            await interaction.response.edit_message(view=view, attachments=[picture])
        else:
            await interaction.response.send_message(view=view, file=picture)


discord.http.Route.BASE = sys.argv[1]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[2])
bot = BareBot(intents=discord.Intents(guilds=True), max_messages=None, shard_id=0, shard_count=1)
bot.run(os.environ["DISCORD_TOKEN"])
