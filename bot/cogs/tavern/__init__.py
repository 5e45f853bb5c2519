"""`/tavern`: one command group, written in parts."""

from discord.ext import commands

from bot.cogs.tavern.selling import SellingCommands
from bot.cogs.tavern.till import TillCommands


class Taverns(SellingCommands, TillCommands, commands.GroupCog, group_name="tavern"):
    """Pay into a tavern's till, or run one"""
