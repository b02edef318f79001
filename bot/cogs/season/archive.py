"""Finding any episode, and the report and the export of one whose Main Match has none of its own."""

from functools import partial
from typing import Any

from discord import app_commands

from bot import pages
from bot.chat.core import Bot
from bot.chat.whereabouts import NO_MATCH
from bot.cogs.season.loading import season_of
from bot.game import Refusal
from bot.hosting import Hosted
from bot.pages.death_match import DeathMatch
from bot.post import Post
from bot.season import looking_back
from bot.season.episode import Episode
from bot.season.events import TABLE_GAME
from bot.text import spreadsheet

EpisodeNumber = app_commands.Range[int, 1, 999]
WHICH_EPISODE = "Counted from 1 in this season. The latest match, if left out"


async def find(bot: Bot, server: int, number: int | None) -> tuple[Episode | None, Hosted[Any] | None]:
    """An episode and its Main Match. A cancelled match has no episode, and an episode need have no match."""
    season = await season_of(bot, server)
    if number:
        episode = looking_back.numbered(season, number)
    else:
        last = await bot.hosting.latest_main_match(server)
        later = [
            each for each in season.episodes if looking_back.has_a_story(each) and (last is None or each.id > last.id)
        ]
        if last and not later:
            return season.episode(last.id), last
        if not later:
            raise Refusal(NO_MATCH)
        episode = later[-1]
    return episode, await bot.hosting.load(episode.main_match) if episode.main_match else None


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


async def report(bot: Bot, server: int, episode: Episode | None) -> Post:
    played = await death_match(bot, server, episode)
    if episode is None or not (episode.result or played):
        raise Refusal("There is no result or Death Match to report yet. `/season standings` lists every episode.")
    page = pages.render("episode.html", episode=episode, result=looking_back.result(episode), death_match=played)
    return Post(text="Download this and open it in a browser. It works offline.", files={"episode.html": page})


async def export(
    bot: Bot, server: int, episode: Episode | None, hosted: Hosted[Any] | None, *, has_stake: bool
) -> Post:
    files = bot.main_matches[hosted.game.name].sheets(hosted.state, has_stake=has_stake) if hosted else {}
    played = await death_match(bot, server, episode)
    if played and played.games:
        moves = [(game.title, turn, move) for game in played.games for turn, move in enumerate(game.moves, 1)]
        files["moves.csv"] = spreadsheet([("game", "turn", "move"), *moves])
    if episode and (episode.result or played):
        facts = [*looking_back.result(episode), *((played.headline, *played.notes) if played else ())]
        files["result.txt"] = "\n".join([episode.title, *facts, ""])
    if not files:
        raise Refusal("There is nothing to export until a round has closed, or a result is recorded.")
    return Post(text=f"{episode.title if episode else 'The match'}, as far as it has been played.", files=files)
