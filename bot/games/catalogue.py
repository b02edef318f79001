"""Every game that the bot hosts."""

from typing import Any

from bot.game import Game
from bot.games.saturn.game import SATURN
from bot.games.stars.game import STARS

GAMES: tuple[Game[Any], ...] = (STARS, SATURN)
