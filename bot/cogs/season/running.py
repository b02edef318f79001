"""A host's orders for whatever is running: a Main Match, a choice before the Death Match, or its table."""

from typing import Any, Literal

from bot.audience import HOST_LOG
from bot.chat import access
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of
from bot.chat.whereabouts import NO_MATCH
from bot.cogs.season import ordering, venue
from bot.cogs.season.loading import death_match_of, season_of
from bot.game import Decision, Moment, Refusal
from bot.hosting import Hosted
from bot.main_match import Order
from bot.post import Post
from bot.season import choosing
from bot.text import lines, plain

_NEWS = {"pause": "⏸️ {} paused the {}'s clock.", "resume": "▶️ {} started the {}'s clock again."}


async def latest_main_match(interaction: Interaction) -> Hosted[Any]:
    hosted = await interaction.client.hosting.latest_main_match(access.guild_of(interaction).id)
    if hosted is None:
        raise Refusal(NO_MATCH)
    return hosted


async def give(interaction: Interaction, order: Order) -> Reply:
    hosted = await latest_main_match(interaction)
    return await interaction.client.main_matches[hosted.game.name].obey(interaction, hosted, order)


async def set_clock(interaction: Interaction, verb: Literal["pause", "resume"], why: str | None = None) -> Reply:
    server = access.guild_of(interaction).id
    table = await death_match_of(interaction.client, server)
    if table:
        return await _set_tables_clock(interaction, table, verb, why)
    if (await season_of(interaction.client, server)).record.under_way:
        return await ordering.as_host(interaction, choosing.pause if verb == "pause" else choosing.resume)
    return await give(interaction, Order(verb, why))


async def by_button(interaction: Interaction, verb: str) -> Reply:
    await access.check_host(interaction)
    return await set_clock(interaction, "pause" if verb == "pause" else "resume")


async def _set_tables_clock(interaction: Interaction, hosted: Hosted[Any], verb: str, why: str | None) -> Reply:
    bot = interaction.client
    played = bot.table_games[hosted.game.name]
    decide = played.pause if verb == "pause" else played.resume
    trouble = await venue.trouble_now(bot, hosted.server) if verb == "resume" else None
    if trouble:
        raise Refusal(f"{trouble} Mend that first, or they would lose on time. `/season undo` closes the table.")
    game = "final" if (await season_of(bot, hosted.server)).final else "Death Match"
    text = lines(
        _NEWS[verb].format(plain(interaction.user.display_name), game), f"-# Reason: {plain(why)}" if why else None
    )

    def told(table: Any, moment: Moment) -> Decision:
        return [*decide(table, moment), Post(text=text), Post(to=HOST_LOG, text=text)]

    return await bot.hosting.act(hosted, action_of(interaction), told)
