"""Every game that the bot hosts, and the season that joins them."""

from typing import Any

from bot.game import Game
from bot.games.hosted.game import HOSTED
from bot.games.saturn.game import SATURN
from bot.games.stars.game import STARS
from bot.season.game import SEASON

GAMES: tuple[Game[Any], ...] = (STARS, HOSTED, SATURN, SEASON)
