"""`/help`, fitted to who asks and to what is running."""

from contextlib import suppress
from typing import Any

from bot import helping
from bot.chat import access, whereabouts
from bot.chat.core import Interaction
from bot.hosting import Damaged, Hosted
from bot.season.episode import Episode
from bot.season.game import SEASON
from bot.text import lines


async def answer(interaction: Interaction) -> str:
    """It names no game that has not started."""
    account = interaction.user.id
    running = []
    under_way = []
    with suppress(Damaged):
        main_matches = (await whereabouts.matches_for(interaction, *interaction.client.main_matches)).matches
        running = [_main_match(interaction, each) for each in main_matches if not each.game.is_over(each.state)]
        seasons = (await whereabouts.matches_for(interaction, SEASON.name)).matches
        under_way = [_death_match(each.state.under_way, account) for each in seasons if each.state.under_way]
    now = lines(*dict.fromkeys(running + under_way))
    if await access.is_host(interaction):
        return lines(helping.FOR_A_HOST, helping.WHILE_HOSTING if running else None, now, helping.FOR_ANYONE)
    return lines(now or helping.NOTHING_RUNNING, helping.FOR_ANYONE)


def _main_match(interaction: Interaction, hosted: Hosted[Any]) -> str | None:
    is_playing = interaction.user.id in hosted.game.accounts(hosted.state)
    return interaction.client.main_matches[hosted.game.name].help(hosted.state, is_playing=is_playing)


def _death_match(episode: Episode, account: int) -> str:
    is_at_the_table = episode.table and any(player.account == account for player in episode.duellists)
    return lines(
        f"## {episode.at_the_table}",
        f"Right now {episode.now}.",
        f"The board is in <#{episode.channel}>." if episode.table else None,
        helping.TO_CHOOSE if episode.chooser and episode.chooser.account == account else None,
        helping.AT_THE_TABLE if is_at_the_table else None,
    )
