"""When Stars Align's share of `/host`."""

from bot.chat.core import Bot
from bot.cogs.stars.host.lobby import Preparing
from bot.cogs.stars.host.orders import Correcting
from bot.cogs.stars.host.running import Revealing


class StarsCommands(Preparing, Revealing, Correcting):
    def __init__(self, bot: Bot) -> None:
        bot.controls |= {
            "host": self.press,
            "close": self.confirm_close,
            "order": self.confirm_order,
            "extended": self.confirm_extended,
            "start": self.confirm_start,
            "map": self.confirm_map,
            "trace": self.send_tracer,
        }
