"""Putting the bot together."""

from pathlib import Path

from bot.chat.core import Bot
from bot.cogs.controls import Controls
from bot.cogs.deadlines import Deadlines
from bot.cogs.delivery import Delivery
from bot.cogs.host import Episodes, Host
from bot.cogs.hosted import Submitting
from bot.cogs.inbox import Inbox
from bot.cogs.privacy import Privacy
from bot.cogs.saturn import Saturn
from bot.cogs.season.declining import Declining
from bot.cogs.season.garnets import Garnets
from bot.cogs.stars.looking_up import Stars
from bot.cogs.stars.playing import Player
from bot.games.catalogue import GAMES

# They stop in this order too: first whatever makes posts, and last what sends them.
COGS = (
    Controls,
    Player,
    Submitting,
    Stars,
    Saturn,
    Host,
    Garnets,
    Episodes,
    Privacy,
    Declining,
    Inbox,
    Deadlines,
    Delivery,
)


def build(
    database: Path, *, shard_count: int | None = 1, seed: int | None = None, message_content: bool | None = None
) -> Bot:
    """The bot, ready to start. With no `shard_count` Discord chooses one. A `seed` makes every draw repeatable.

    Unless `message_content` says, it asks for that intent only if the application has it on.
    """
    return Bot(Path(database), GAMES, COGS, shard_count=shard_count, seed=seed, message_content=message_content)
