"""Any episode's Main Match, and its report. The two games meet here, as plain data."""

from functools import partial

from discord import app_commands

from bot.chat.core import Bot
from bot.cogs.episode.loading import season_of
from bot.games.saturn import summary, visibility
from bot.games.saturn.rules.match import Table
from bot.games.stars import lookups
from bot.games.stars.rules.match import Match
from bot.hosting import Hosted
from bot.pages.death_match import DeathMatch
from bot.post import Post
from bot.season import looking_back
from bot.season.episode import Episode

EpisodeNumber = app_commands.Range[int, 1, 999]
WHICH_EPISODE = "Counted from 1 in this season. The latest match, if left out"


async def main_match(bot: Bot, latest: Hosted[Match], episode: int | None) -> Hosted[Match]:
    """That of an episode in the latest match's server."""
    if episode is None:
        return latest
    return await bot.hosting.load(looking_back.main_match_of(await season_of(bot, latest.server), episode))


async def report(bot: Bot, hosted: Hosted[Match]) -> Post:
    episode = looking_back.episode_with(await season_of(bot, hosted.server), hosted.id)
    tables = [(await bot.hosting.load(table)).state for table in episode.tables] if episode else []
    return await bot.look_ups.run(hosted.server, partial(_report, hosted.state, episode, tables))


def _report(match: Match, episode: Episode | None, tables: list[Table]) -> Post:
    return lookups.match_report(match, death_match(episode, tables) if episode else None)


def death_match(episode: Episode, tables: list[Table]) -> DeathMatch | None:
    games = []
    for number, table in enumerate(tables, 1):
        title = f"Saturn, game {number}" if len(tables) > 1 else "Saturn"
        games.append(summary.played(visibility.public(table), title))
    return looking_back.death_match(episode, games)
