"""`/host` and `/season`. Discord wants one group for each, so the games add their share of the subcommands here."""

from discord import app_commands
from discord.ext import commands

from bot.chat.core import Bot
from bot.cogs.hosted import HostedCommands
from bot.cogs.season.commands import SeasonCommands
from bot.cogs.server.group import ServerCommands
from bot.cogs.stars.host import StarsCommands


@app_commands.guild_only()
class Host(StarsCommands, ServerCommands, commands.GroupCog, name="host", description="Set up and run a Main Match"):
    def __init__(self, bot: Bot) -> None:
        ServerCommands.__init__(self, bot)
        StarsCommands.__init__(self, bot)


@app_commands.guild_only()
class Episodes(
    HostedCommands, SeasonCommands, commands.GroupCog, name="season", description="Episodes, the final and who is left"
):
    def __init__(self, bot: Bot) -> None:
        SeasonCommands.__init__(self, bot)
