"""`/tavern`: one command group, written in parts."""

from discord.ext import commands

from bot.cogs.tavern.dealer import DealerCommands
from bot.cogs.tavern.screen import ScreenCommands
from bot.cogs.tavern.selling import SellingCommands
from bot.cogs.tavern.till import TillCommands
from bot.cogs.tavern.wages import WageCommands


class Taverns(
    ScreenCommands,
    SellingCommands,
    TillCommands,
    WageCommands,
    DealerCommands,
    commands.GroupCog,
    group_name="tavern",
):
    """Pay into a tavern's till, or run one"""
