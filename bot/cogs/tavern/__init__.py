"""`/tavern`: one command group, written in parts."""

from discord.ext import commands

from bot.cogs.tavern.dealer import DealerCommands
from bot.cogs.tavern.screen import ScreenCommands
from bot.cogs.tavern.selling import SellingCommands
from bot.cogs.tavern.till import TillCommands


class Taverns(
    ScreenCommands,
    SellingCommands,
    TillCommands,
    DealerCommands,
    commands.GroupCog,
    group_name="tavern",
):
    """Pay into a tavern's till, or run one"""
