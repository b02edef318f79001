"""What is wrong with a server's set-up, which of its posts wait, and how to mend that."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from datetime import datetime, timedelta

import discord

from bot.audience import ANNOUNCEMENTS, HOST_LOG, SIZES, size_channel
from bot.chat import access, alerts, stranded
from bot.chat.core import PERMISSIONS, Bot, Interaction
from bot.cogs.season.loading import roster_of, season_of
from bot.game import Player
from bot.season import panel
from bot.store import ledger, outbox, servers, ties
from bot.store.ties import Tie
from bot.text import count, lines, listed, plain

PUBLIC_SLOTS = (ANNOUNCEMENTS, *map(size_channel, SIZES))
SLOTS = (*PUBLIC_SLOTS, HOST_LOG)
GUARDED_SLOTS = (HOST_LOG, servers.DIARIES)
INVITED_WITH = [name for name, held in PERMISSIONS if held]
_READING = "View Channel and Read Message History"
_HOW = "under Edit Channel → Permissions"
_SLOW = timedelta(minutes=1)


class Mendable(str):
    """A fault that `/host setup` may mend."""


def channel_faults(guild: discord.Guild, places: dict[str, int]) -> Iterator[str]:
    if missing := access.lacking(guild.me.guild_permissions, INVITED_WITH):
        yield f"⚠️ My role lacks {listed(missing)}. Grant that under Server Settings → Roles."
    role = guild.get_role(places.get(servers.HOST_ROLE, 0))
    if role is None:
        yield Mendable("⚠️ There is no host role. `/host setup` makes one.")
    for slot in SLOTS:
        yield from _slot_faults(slot, guild.get_channel(places.get(slot, 0)))
    log = guild.get_channel(places.get(HOST_LOG, 0))
    if role and log and not log.permissions_for(role).view_channel:
        yield Mendable(f"⚠️ The host role can't read {log.mention}. Allow it View Channel {_HOW}.")
    if servers.DIARIES in places:
        yield from _diaries_faults(guild.get_channel(places[servers.DIARIES]))
    yield from _role_faults(guild, places)


def _slot_faults(slot: str, channel: discord.abc.GuildChannel | None) -> Iterator[str]:
    if channel is None:
        yield Mendable(f"⚠️ The {slot} channel is missing. `/host setup` makes it, and any waiting posts then go there.")
    elif fault := _posting_fault(channel):
        yield fault
    elif slot == HOST_LOG and _everyone_reads(channel):
        yield f"⚠️ Everyone can read {channel.mention}. Deny View Channel for everyone {_HOW}."


def _diaries_faults(channel: discord.abc.GuildChannel | None) -> Iterator[str]:
    if channel is None:
        yield "⚠️ The diaries channel is gone. Choose another with `/host setup diaries:`, or set `diaries_off`."
        return
    if fault := _posting_fault(channel):
        yield fault
    if _everyone_reads(channel):
        yield (
            f"⚠️ Everyone can read {channel.mention}, so no diary will be posted there. "
            f"Deny View Channel for everyone {_HOW}, and allow it for the spectators."
        )


def _role_faults(guild: discord.Guild, places: dict[str, int]) -> Iterator[str]:
    for slot, option in ((servers.CAST, "cast"), (servers.SPECTATOR, "spectators")):
        if slot in places and guild.get_role(places[slot]) is None:
            yield f"⚠️ The {option} role is gone. Choose another with `/host setup {option}:`, or set `roles_off`."
    for slot in (servers.CAST, servers.SPECTATOR):
        role = guild.get_role(places.get(slot, 0))
        if role and role >= guild.me.top_role:
            yield (
                f"⚠️ My role is below {role.mention}, so I can't give or take it. "
                "Drag mine above it under Server Settings → Roles."
            )
    for channel in channels_in(guild, places, GUARDED_SLOTS):
        if cast_reads(channel, places) and not _everyone_reads(channel):  # that has been told already
            yield f"⚠️ The cast role can read {channel.mention}. Take View Channel from it {_HOW}."


def _posting_fault(channel: discord.abc.GuildChannel) -> str | None:
    missing = access.lacking(channel.permissions_for(channel.guild.me), access.POSTING, in_channel=True)
    return f"⚠️ In {channel.mention} I lack {listed(missing)}. Grant that {_HOW}." if missing else None


def _everyone_reads(channel: discord.abc.GuildChannel) -> bool:
    return channel.permissions_for(channel.guild.default_role).view_channel


def cast_reads(channel: discord.abc.GuildChannel, places: dict[str, int]) -> bool:
    cast = channel.guild.get_role(places.get(servers.CAST, 0))
    return cast is not None and channel.permissions_for(cast).view_channel


def channels_in(guild: discord.Guild, places: dict[str, int], slots: Sequence[str]) -> list[discord.abc.GuildChannel]:
    """Each once, though it may fill several slots."""
    ids = dict.fromkeys(places.get(slot, 0) for slot in slots)
    return [channel for channel in map(guild.get_channel, ids) if channel]


def has_channels(guild: discord.Guild, places: dict[str, int]) -> bool:
    return all(guild.get_channel(places.get(slot, 0)) for slot in SLOTS)


async def readiness(bot: Bot, guild: discord.Guild) -> panel.Readiness:
    return panel.Readiness(
        has_channels=has_channels(guild, await servers.places(bot.db, guild.id)),
        has_garnets=any((await ledger.balances(bot.db, guild.id)).values()),
        is_first_match=not (await season_of(bot, guild.id)).episodes,
    )


async def next_step(bot: Bot, guild: discord.Guild) -> str | None:
    if await bot.hosting.running_main_match(guild.id):
        return None
    return panel.next_step(await roster_of(bot, guild.id), await readiness(bot, guild))


def log_audience(guild: discord.Guild, places: dict[str, int]) -> str | None:
    channel = guild.get_channel(places.get(HOST_LOG, 0))
    if channel is None or access.is_hidden(channel):
        return None
    readers = ["the server owner"]
    for role in guild.roles:
        if not role.is_bot_managed() and channel.permissions_for(role).view_channel:
            readers.append(plain(role.name))
    for target, overwrite in channel.overwrites.items():
        is_person = target.id != guild.me.id and guild.get_role(target.id) is None
        if is_person and overwrite.view_channel:
            readers.append(f"<@{target.id}>")
    return f"🔒 {channel.mention} can be read by: {listed(readers)}."


async def log_readers(bot: Bot, guild: discord.Guild, players: Sequence[Player]) -> str | None:
    """As `seat_warnings`, for people who have yet to be fetched."""
    return await seat_warnings(bot, guild, await access.members(guild, _accounts(players))) or None


async def player_warnings(
    guild: discord.Guild, places: dict[str, int], players: Sequence[Player], stakeholders: set[int], tied: Sequence[Tie]
) -> str:
    """Who can read the host log, and who can't read a public channel. One may well be private to all but players."""
    members = await access.members(guild, _accounts(players))
    others = await access.members(guild, sorted(stakeholders - set(_accounts(players))))
    readers = [_log_warning(channel, [*members, *others]) for channel in channels_in(guild, places, GUARDED_SLOTS)]
    in_confessionals = [fault for tie in tied for fault in _confessional_faults(guild, tie, [*members, *others])]
    denied = _denied_commands(guild, members, {tie.account: tie.channel for tie in tied})
    return lines(*readers, *_shut_out(guild, places, members), _gone(players, members), *in_confessionals, denied)


def _confessional_faults(guild: discord.Guild, tie: Tie, members: list[discord.Member]) -> Iterator[str]:
    channel = guild.get_channel(tie.channel)
    if channel is None:
        yield f"⚠️ <@{tie.account}>'s confessional channel is gone."
        return
    if fault := _posting_fault(channel):
        yield fault
    for member in members:
        is_own = member.id == tie.account
        if channel.permissions_for(member).view_channel != is_own:
            how = "can't read their own" if is_own else "has a stake, and can read another's"
            yield f"⚠️ {plain(member.display_name)} {how} confessional, {channel.mention}. So I write in private."


def _denied_commands(guild: discord.Guild, members: list[discord.Member], own: dict[int, int]) -> str | None:
    """In their confessional channel, or failing that, wherever they can write."""
    names = []
    for member in members:
        channels = [each for each in guild.text_channels if each.id == own.get(member.id, each.id)]
        held = [each for each in (channel.permissions_for(member) for channel in channels) if each.send_messages]
        if not any(each.use_application_commands for each in held or [member.guild_permissions]):
            names.append(plain(member.display_name))
    if not names:
        return None
    return (
        f"⚠️ {listed(names)} can't see my commands. Allow Use Application Commands, for their role or in their channel."
    )


def confessionals_audience(guild: discord.Guild, places: dict[str, int], tied: Sequence[Tie]) -> Iterator[str]:
    channels_by_roles = defaultdict[str, list[str]](list)
    others = [role for role in guild.roles if not role.is_bot_managed() and role.id != places.get(servers.HOST_ROLE)]
    for channel in filter(None, (guild.get_channel(tie.channel) for tie in tied)):
        roles = listed(plain(role.name) for role in others if channel.permissions_for(role).view_channel)
        channels_by_roles[roles or "no other role"].append(channel.mention)
    for roles, channels in channels_by_roles.items():
        yield f"🔒 Besides the player and the hosts, {listed(channels)} can be read by: {roles}."


def intent_note(bot: Bot) -> str | None:
    if bot.intents.message_content:
        return None
    return (
        "⚠️ In confessional channels I can read only messages that mention me. To change that, whoever runs the bot "
        "turns on **Message Content Intent** on its Bot page at <https://discord.com/developers/applications>, "
        "and restarts it."
    )


async def seat_warnings(bot: Bot, guild: discord.Guild, members: Sequence[discord.Member]) -> str:
    """As `player_warnings`, for people who have just been fetched."""
    places = await servers.places(bot.db, guild.id)
    readers = [_log_warning(channel, list(members)) for channel in channels_in(guild, places, GUARDED_SLOTS)]
    for tie in await ties.every(bot.db, guild.id):
        if channel := guild.get_channel(tie.channel):
            readers.append(_log_warning(channel, [member for member in members if member.id != tie.account]))
    return lines(*readers, *_shut_out(guild, places, list(members)))


def _accounts(players: Sequence[Player]) -> list[int]:
    return [player.account for player in players if player.account]


def _shut_out(guild: discord.Guild, places: dict[str, int], members: list[discord.Member]) -> Iterator[str]:
    channels = channels_in(guild, places, PUBLIC_SLOTS)
    cast = guild.get_role(places.get(servers.CAST, 0))
    cure = f"Give them {cast.mention}" if cast else "Name their role with `/host setup cast:`"
    names_by_channels = defaultdict[str, list[str]](list)
    for member in members:
        hidden = [channel.mention for channel in channels if not _can_read(member, channel)]
        if hidden:
            names_by_channels[listed(hidden, "or")].append(plain(member.display_name))
    for where, names in names_by_channels.items():
        yield f"⚠️ {listed(names)} can't read {where}. {cure}, or allow them {_READING} {_HOW}."


def _can_read(member: discord.Member, channel: discord.abc.GuildChannel) -> bool:
    held = channel.permissions_for(member)
    return held.view_channel and held.read_message_history


def _gone(players: Sequence[Player], members: list[discord.Member]) -> str | None:
    present = {member.id for member in members}
    names = [plain(player.name) for player in players if player.account and player.account not in present]
    if not names:
        return None
    return f"⚠️ {listed(names)} left the server. Invite them back, or use `/host remove` or `/host substitute`."


def _log_warning(channel: discord.abc.GuildChannel, members: list[discord.Member]) -> str | None:
    readers = [member for member in members if channel.permissions_for(member).view_channel]
    if not readers:
        return None
    return (
        f"⚠️ {listed(plain(member.display_name) for member in readers)} can read {channel.mention}. While they hold a "
        "seat, no secret is copied there. To get the copies, take away the role that lets them read it."
    )


async def all_that_is_stuck(interaction: Interaction) -> list[str]:
    bot = interaction.client
    server = access.guild_of(interaction).id
    posts = [line async for line in stuck_posts(bot, server, counted=not await access.has_stake(interaction))]
    return [*posts, *dict.fromkeys(bot.hosting.stuck[server].values())]


async def stuck_posts(bot: Bot, server: int, *, counted: bool) -> AsyncIterator[str]:
    """For a host with a stake the posts are not `counted`: their number would hint at what others have sent."""
    for waiting in await outbox.backlog(bot.db, server):
        is_slow = bot.clock.now() - datetime.fromisoformat(waiting.since) > _SLOW
        number = await _still_wanted(bot, server, waiting)
        if number and (waiting.trouble or (counted and is_slow)):
            posts = count(number, "post") if counted else "Posts"
            where = await alerts.named(bot, server, waiting.audience, waiting.destination)
            why = waiting.trouble or "Discord is slow to take them, and I keep trying."
            yield f"📬 {posts} waiting for {where}. {why}"


async def _still_wanted(bot: Bot, server: int, waiting: outbox.Backlog) -> int:
    """Those that the next refusal will drop are no trouble of the hosts'."""
    if not waiting.trouble:
        return waiting.number
    kept = await stranded.worth_keeping(bot, await outbox.envelopes(bot.db, waiting.destination))
    return len([envelope for envelope in kept if envelope.server == server])
