"""The server's share of `/host`."""

import asyncio
from collections import defaultdict
from functools import partial

from bot.chat.core import Bot
from bot.cogs.server import balances, panel, replying, seating, tying
from bot.cogs.server.setup import Setup


class ServerCommands(Setup, seating.Seating, panel.Panel, balances.Season, replying.Replying):
    def __init__(self, bot: Bot) -> None:
        self.setting_up = defaultdict[int, asyncio.Lock](asyncio.Lock)
        bot.forms |= {"paste": balances.FORM, **replying.FORMS}
        bot.controls |= {
            **tying.HANDLERS,
            "panel": panel.press,
            "setup": self.set_up_by_button,
            "seat": seating.picked,
            "join": seating.join,
            "paste": balances.by_form,
            "balances": balances.confirm,
            "season": self.confirm_season,
            "season.next": balances.ask_to_reset,
            "reply": partial(replying.by_form, ruling=False),
            "ruling": partial(replying.by_form, ruling=True),
        }
