"""Any episode's Main Match, and its Death Match as plain data."""

from functools import partial
from typing import Any

from discord import app_commands

from bot.chat.core import Bot
from bot.cogs.season.loading import season_of
from bot.game import Refusal
from bot.hosting import Hosted
from bot.pages.death_match import DeathMatch
from bot.season import looking_back
from bot.season.episode import Episode
from bot.season.events import TABLE_GAME

EpisodeNumber = app_commands.Range[int, 1, 999]
WHICH_EPISODE = "Counted from 1 in this season. The latest match, if left out"


async def main_match(bot: Bot, latest: Hosted[Any], episode: int | None) -> Hosted[Any]:
    """That of an episode in the latest match's server."""
    if episode is None:
        return latest
    hosted = await bot.hosting.load(looking_back.main_match_of(await season_of(bot, latest.server), episode))
    if hosted.game is not latest.game:
        raise Refusal(f"Episode {episode} was another game. `/season standings` lists every episode.")
    return hosted


async def death_match(bot: Bot, server: int, episode: Episode | None) -> DeathMatch | None:
    if episode is None:
        return None
    games = []
    for number, id in enumerate(episode.tables, 1):
        table = await bot.hosting.load(id)
        title = f"{TABLE_GAME}, game {number}" if len(episode.tables) > 1 else TABLE_GAME
        played = partial(bot.table_games[table.game.name].played, table.state, title)
        games.append(await bot.look_ups.run(server, played))
    return looking_back.death_match(episode, games)
