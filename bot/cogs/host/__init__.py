"""`/host` and `/season`. Discord wants one group for each, so the games add their share of the subcommands here."""

import asyncio
from collections import defaultdict
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat.core import Bot
from bot.cogs.hosted import HostedCommands
from bot.cogs.season.commands import SeasonCommands
from bot.cogs.server import balances, panel, replying, seating, tying
from bot.cogs.server.setup import Setup
from bot.cogs.stars.host import StarsCommands


class ServerCommands(Setup, seating.Seating, panel.Panel, balances.Season, replying.Replying):
    """What `/host` has, whatever the game."""


@app_commands.guild_only()
class Host(StarsCommands, ServerCommands, commands.GroupCog, name="host", description="Set up and run a Main Match"):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.setting_up = defaultdict[int, asyncio.Lock](asyncio.Lock)
        bot.forms |= {"paste": balances.FORM, **replying.FORMS}
        bot.controls |= {
            **tying.HANDLERS,
            "panel": panel.press,
            "setup": self.set_up_by_button,
            "seat": seating.picked,
            "join": seating.join,
            "paste": balances.paste,
            "balances": balances.confirm,
            "season": self.confirm_season,
            "season.next": balances.ask_to_reset,
            "reply": partial(replying.by_form, ruling=False),
            "ruling": partial(replying.by_form, ruling=True),
        }


@app_commands.guild_only()
class Episodes(
    HostedCommands, SeasonCommands, commands.GroupCog, name="season", description="Episodes, the final and who is left"
):
    pass
