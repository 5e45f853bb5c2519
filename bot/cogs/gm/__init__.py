"""`/gm`: one command group, written in parts."""

from discord.ext import commands

from bot.cogs.gm.books import BookCommands
from bot.cogs.gm.characters import CharacterCommands
from bot.cogs.gm.games import GameCommands
from bot.cogs.gm.grants import GrantCommands
from bot.cogs.gm.house_rules import RuleCommands
from bot.cogs.gm.rosters import RosterCommands
from bot.cogs.gm.seasons import SeasonCommands
from bot.cogs.gm.setup import SetupCommands
from bot.cogs.gm.tables import TableCommands
from bot.cogs.gm.taverns import TavernCommands
from bot.cogs.gm.wages import WageCommands


class GameMaster(
    SetupCommands,
    TableCommands,
    TavernCommands,
    GameCommands,
    GrantCommands,
    WageCommands,
    CharacterCommands,
    RuleCommands,
    SeasonCommands,
    BookCommands,
    RosterCommands,
    commands.GroupCog,
    group_name="gm",
):
    """Run the tavern (GMs only)"""
