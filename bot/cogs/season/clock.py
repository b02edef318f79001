"""Stopping and starting the Death Match's clock."""

from typing import Any

from bot.audience import HOST_LOG
from bot.chat import access
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of
from bot.cogs.season import venue
from bot.cogs.season.loading import death_match_of
from bot.game import Decide, Decision, Moment, Refusal
from bot.post import Post
from bot.season.events import IN_THE_BOT
from bot.text import lines, plain


async def pause(interaction: Interaction, why: str | None = None) -> Reply:
    return await _set(
        interaction, interaction.client.table_games[IN_THE_BOT].pause, "⏸️ {} paused the Death Match's clock.", why
    )


async def resume(interaction: Interaction, why: str | None = None) -> Reply:
    trouble = await venue.trouble_now(interaction.client, access.guild_of(interaction).id)
    if trouble:
        raise Refusal(f"{trouble} Mend that first, or they would lose on time. `/season undo` closes the table.")
    return await _set(
        interaction,
        interaction.client.table_games[IN_THE_BOT].resume,
        "▶️ {} started the Death Match's clock again.",
        why,
    )


async def _set(interaction: Interaction, decide: Decide[Any], news: str, why: str | None) -> Reply:
    hosted = await death_match_of(interaction.client, access.guild_of(interaction).id)
    if hosted is None:
        raise Refusal("No Death Match is being played at Saturn. For the Main Match, use `/host pause`.")
    text = lines(news.format(plain(interaction.user.display_name)), f"-# Reason: {plain(why)}" if why else None)

    def told(table: Any, moment: Moment) -> Decision:
        return [*decide(table, moment), Post(text=text), Post(to=HOST_LOG, text=text)]

    return await interaction.client.hosting.act(hosted, action_of(interaction), told)
