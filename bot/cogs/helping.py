"""`/help`, fitted to who asks and to what is running."""

from contextlib import suppress

from bot import helping
from bot.chat import access, guard, whereabouts
from bot.chat.core import Bot, Interaction
from bot.cogs.season.loading import season_of
from bot.game import Refusal
from bot.hosting import Damaged
from bot.season.confessional import how_it_stands
from bot.season.episode import Stage
from bot.season.game import SEASON
from bot.text import lines


async def answer(interaction: Interaction) -> str:
    """It names no game that has not started."""
    bot = interaction.client
    account = interaction.user.id
    running = []
    episodes = []
    with suppress(Damaged):
        for hosted in (await whereabouts.matches_for(interaction, *bot.main_matches)).matches:
            if hosted.game.is_over(hosted.state):
                episodes.append(await _before_the_challenge(bot, hosted.server, account))
            else:
                is_playing = account in hosted.game.accounts(hosted.state)
                running.append(bot.main_matches[hosted.game.name].help(hosted.state, is_playing=is_playing))
        seasons = (await whereabouts.matches_for(interaction, SEASON.name)).matches
        episodes += [how_it_stands(each.state.under_way, account) for each in seasons if each.state.under_way]
    now = lines(*dict.fromkeys([*await _tables_here(interaction), *running, *episodes]))
    if await access.is_host(interaction):
        return lines(helping.FOR_A_HOST, helping.WHILE_HOSTING if running else None, now, helping.FOR_ANYONE)
    return lines(now or helping.NOTHING_RUNNING, helping.FOR_ANYONE)


async def _tables_here(interaction: Interaction) -> list[str | None]:
    bot = interaction.client
    found = []
    for hosted in await bot.hosting.live(interaction.guild_id) if interaction.guild_id else []:
        played = bot.table_games.get(hosted.game.name)
        if played and played.channel(hosted.state) == interaction.channel_id:
            found.append(played.help(hosted.state, interaction.user.id))
    return found


async def _before_the_challenge(bot: Bot, server: int, account: int) -> str | None:
    """For those who may have to play the Death Match, once the result is out."""
    try:
        await guard.check_result_is_out(bot, server)
    except Refusal as not_yet:
        return str(not_yet)
    season = await season_of(bot, server)
    episode = season.latest
    candidate = season.candidate_of(episode) if episode and episode.stage is Stage.RESULT else None
    if episode is None or candidate is None:
        return None
    if candidate.account == account:
        return helping.FOR_THE_CANDIDATE
    return helping.MAY_BE_PICKED if any(player.account == account for player in episode.exposed) else None
