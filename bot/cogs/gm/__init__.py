"""`/gm`: one command group, written in parts."""

from discord.ext import commands

from bot.cogs.gm.books import BookCommands
from bot.cogs.gm.corrections import RetconCommands
from bot.cogs.gm.grants import GrantCommands
from bot.cogs.gm.house_rules import RuleCommands
from bot.cogs.gm.rosters import MovingCommands
from bot.cogs.gm.setup import SetupCommands
from bot.cogs.gm.tables import TableCommands


class GameMaster(
    SetupCommands,
    TableCommands,
    GrantCommands,
    RuleCommands,
    RetconCommands,
    BookCommands,
    MovingCommands,
    commands.GroupCog,
    group_name="gm",
):
    """Run the tavern (GMs only)"""
