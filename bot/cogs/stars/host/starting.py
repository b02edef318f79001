"""Starting a match, with its players as the server knows them now."""

from collections.abc import Collection

import discord

from bot.chat import access, questions
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.replies import action_of, player_of
from bot.cogs.season.loading import roster_of, season_of
from bot.cogs.server import health
from bot.cogs.stars import finding
from bot.cogs.stars.host.orders import host_of
from bot.game import Event, Moment, Player, Refusal
from bot.games.stars import visibility
from bot.games.stars.game import STARS
from bot.games.stars.posts.phrases import clock
from bot.games.stars.rules.settings import PLAYERS
from bot.games.stars.sheets.map_file import standard_map
from bot.hosting import Action, Change
from bot.post import Post
from bot.season import seating, standings
from bot.season.roster import Roster
from bot.store import servers
from bot.text import lines


async def start(interaction: Interaction, rehearsal: bool | None = None) -> Reply:
    return await _start(interaction, action_of(interaction), rehearsal, may_drop=(), may_skip=False)


async def confirm_start(interaction: Interaction, question: str) -> Reply:
    action, waiting = await questions.confirmed(interaction, question, "start")
    return await _start(interaction, action, waiting["rehearsal"], may_drop=waiting["gone"], may_skip=True)


async def _start(
    interaction: Interaction, action: Action, rehearsal: bool | None, may_drop: Collection[int], may_skip: bool
) -> Reply:
    """It asks before it drops players who have left the server, or skips the last episode's Death Match."""
    bot = interaction.client
    guild = access.guild_of(interaction)
    places = await servers.places(bot.db, guild.id)
    if not health.has_channels(guild, places):
        raise Refusal("Some of the match's channels are missing. Run `/host setup` first.")
    before = await roster_of(bot, guild.id)
    members = await access.members(guild, [player.account for player in before.players if player.account])
    present = [player_of(member) for member in members]
    gone = before.absent_from(present)
    is_news = any(player.account not in may_drop for player in gone)
    season = await season_of(bot, guild.id)
    skipped = standings.skipping(season) if season.awaits_challenge and not may_skip else None
    if (is_news or skipped) and not await bot.hosting.running_main_match(guild.id):
        return await _ask_first(interaction, before, gone, rehearsal, skipped)
    warnings = await health.seat_warnings(bot, guild, members)
    diaries = guild.get_channel(places.get(servers.DIARIES, 0))

    async def begin(moment: Moment) -> list[Event]:
        players = (await roster_of(bot, guild.id)).refreshed(present, gone).players
        ready = (await finding.lobby_of(bot, guild.id)).model_copy(update={"players": players})
        started = ready.start(
            moment,
            host_of(interaction),
            id=interaction.id,
            server_name=guild.name,
            sky=ready.sky or standard_map(),
            seed=bot.chance.getrandbits(62),
            rehearsal=rehearsal,
            diaries=diaries.id if diaries else None,
        )
        return [started]

    await bot.hosting.start(STARS, guild.id, action, begin)
    await _carry_over(bot, guild, present, gone)
    view = visibility.public((await bot.hosting.load(interaction.id)).state)
    return lines(
        f"🌠 The match has started. {clock(view)}",
        *seating.new_names(before.players, view.players),
        warnings,
        *health.channel_faults(guild, places),
    )


async def _ask_first(
    interaction: Interaction, waiting: Roster, gone: list[Player], rehearsal: bool | None, skipped: str | None
) -> Reply:
    rest = waiting.refreshed([], gone)
    if gone and len(rest.players) not in PLAYERS:
        raise Refusal(lines(seating.have_left(gone), "Too few players remain. Seat more with `/host add`."))
    data = {"gone": [player.account for player in gone], "rehearsal": rehearsal}
    question = lines(seating.start_without(gone, rest).text if gone else None, skipped)
    return await questions.preview(interaction, Post(text=question), "start", data)


async def _carry_over(bot: Bot, guild: discord.Guild, present: list[Player], gone: list[Player]) -> None:
    """The next match begins from the same names and seats as this one."""

    async def prepare() -> Change:
        stored = await roster_of(bot, guild.id)
        after = stored.refreshed(present, gone)
        if after == stored:
            return Change()
        return Change(statements=[servers.set_roster(guild.id, after.model_dump_json())])

    await bot.hosting.change(guild.id, None, prepare)
