"""Starting a Main Match, with its players as the server knows them now."""

from collections.abc import Awaitable, Callable, Collection
from typing import Any, NamedTuple

import discord

from bot.chat import access, questions
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.replies import action_of, player_of
from bot.cogs.season.loading import roster_of, season_of
from bot.cogs.server import health
from bot.game import Event, Game, Moment, Player, Refusal
from bot.hosting import Action, Change
from bot.main_match import NEXT
from bot.post import Post
from bot.season import seating, standings
from bot.store import servers
from bot.text import lines


class Start(NamedTuple):
    game: Game[Any]
    begin: Callable[[Moment, tuple[Player, ...], int | None], Awaitable[Event]]
    """Makes the first event, from the players and the diaries' channel."""
    headline: Callable[[Any], str]
    handler: str
    options: dict[str, Any]
    """These wait for the handler, if the host has to be asked first."""


async def start(
    interaction: Interaction, wanted: Start, action: Action | None, may_drop: Collection[int] | None
) -> Reply:
    """It asks before it drops players who have left the server, or skips the last episode's Death Match.

    Once the host has answered, `may_drop` holds those whom the question named.
    """
    bot = interaction.client
    guild = access.guild_of(interaction)
    places = await servers.places(bot.db, guild.id)
    if not health.has_channels(guild, places):
        raise Refusal("Some of the match's channels are missing. Run `/host setup` first.")
    before = await roster_of(bot, guild.id)
    members = await access.members(guild, [player.account for player in before.players if player.account])
    present = [player_of(member) for member in members]
    gone = before.absent_from(present)
    is_news = any(player.account not in (may_drop or ()) for player in gone)
    season = await season_of(bot, guild.id)
    skipped = standings.skipping(season) if season.awaits_challenge and may_drop is None else None
    if (is_news or skipped) and not await bot.hosting.running_main_match(guild.id):
        question = lines(seating.start_without(gone, before.refreshed([], gone)) if gone else None, skipped)
        waiting = {"gone": [player.account for player in gone], **wanted.options}
        return await questions.preview(interaction, Post(text=question), wanted.handler, waiting)
    warnings = await health.seat_warnings(bot, guild, members)
    diaries = guild.get_channel(places.get(servers.DIARIES, 0))

    async def begin(moment: Moment) -> list[Event]:
        ready = (await roster_of(bot, guild.id)).refreshed(present, gone)
        ready.check_are_enough()
        return [await wanted.begin(moment, ready.players, diaries.id if diaries else None)]

    await bot.hosting.start(wanted.game, guild.id, action or action_of(interaction), begin)
    await _carry_over(bot, guild, present, gone)
    match = (await bot.hosting.load(interaction.id)).state
    text = lines(
        wanted.headline(match),
        *seating.new_names(before.players, tuple(wanted.game.correspondents(match))),
        warnings,
        *health.channel_faults(guild, places),
    )
    return Post(text=text, rows=((NEXT,),))


async def _carry_over(bot: Bot, guild: discord.Guild, present: list[Player], gone: list[Player]) -> None:
    """The next match begins from the same names and seats as this one."""

    async def prepare() -> Change:
        after = (await roster_of(bot, guild.id)).refreshed(present, gone)
        return Change(statements=[servers.set_roster(guild.id, after.model_dump_json())])

    await bot.hosting.change(guild.id, None, prepare)
