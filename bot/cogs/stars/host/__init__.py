"""When Stars Align's share of `/host`."""

from functools import partial

from bot.chat.core import Bot
from bot.cogs.stars.host import replying, starting
from bot.cogs.stars.host.corrections import Correcting
from bot.cogs.stars.host.lobby import Preparing
from bot.cogs.stars.host.running import Revealing


class StarsCommands(Preparing, Revealing, Correcting, replying.Replying):
    def __init__(self, bot: Bot) -> None:
        bot.forms |= replying.FORMS
        bot.controls |= {
            "reply": partial(replying.by_form, ruling=False),
            "ruling": partial(replying.by_form, ruling=True),
            "host": self.press,
            "close": self.confirm_close,
            "order": self.confirm_order,
            "extended": self.confirm_extended,
            "start": starting.confirm_start,
            "map": self.confirm_map,
        }
