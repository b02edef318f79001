"""The server's share of `/host`."""

import asyncio
from collections import defaultdict

from bot.chat.core import Bot
from bot.cogs.server import panel, pasting, seating
from bot.cogs.server.balances import Season
from bot.cogs.server.setup import Setup


class ServerCommands(Setup, seating.Seating, panel.Panel, Season):
    def __init__(self, bot: Bot) -> None:
        self.setting_up = defaultdict[int, asyncio.Lock](asyncio.Lock)
        bot.forms["paste"] = pasting.FORM
        bot.controls |= {
            "panel": panel.press,
            "seat": seating.picked,
            "join": seating.join,
            "paste": pasting.by_form,
            "balances": pasting.confirm,
            "season": self.confirm_season,
        }
