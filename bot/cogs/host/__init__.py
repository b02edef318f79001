"""`/host`. Discord wants one group for it, so the server and each game add their share of the subcommands."""

from discord import app_commands
from discord.ext import commands

from bot.chat.core import Bot
from bot.cogs.server.group import ServerCommands
from bot.cogs.stars.host import StarsCommands


@app_commands.guild_only()
class Host(StarsCommands, ServerCommands, commands.GroupCog, name="host", description="Set up and run a Main Match"):
    def __init__(self, bot: Bot) -> None:
        ServerCommands.__init__(self, bot)
        StarsCommands.__init__(self, bot)
