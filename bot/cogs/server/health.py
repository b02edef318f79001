"""What is wrong with a server's set-up, and how to mend it. A fault is data, and becomes words last."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

import discord

from bot.audience import ANNOUNCEMENTS, HOST_LOG, SIZES, size_channel
from bot.chat import access
from bot.chat.core import PERMISSIONS, Bot
from bot.cogs.season.loading import season_of
from bot.cogs.server import backlog
from bot.game import Player
from bot.season.panel import Readiness
from bot.store import ledger, servers
from bot.store.ties import Tie
from bot.text import lines, listed, plain

PUBLIC_SLOTS = (ANNOUNCEMENTS, *map(size_channel, SIZES))
SLOTS = (*PUBLIC_SLOTS, HOST_LOG)
INVITED_WITH = [name for name, held in PERMISSIONS if held]
stuck_posts = backlog.stuck_posts


class Problem(Enum):
    """Each value is what a host is told."""

    ROLE_LACKS = "My role lacks {missing}. Grant that under Server Settings → Roles."
    NO_HOST_ROLE = "There is no host role. `/host setup` makes one."
    NO_CHANNEL = "The {where} channel is missing. `/host setup` makes it, and any waiting posts then go there."
    CHANNEL_LACKS = "In {where} I lack {missing}. Grant that under Edit Channel → Permissions."
    LOG_IS_OPEN = "Everyone can read {where}. Deny View Channel for everyone under Edit Channel → Permissions."
    DIARIES_GONE = "The diaries channel is gone. Choose another with `/host setup diaries:`, or set `diaries_off`."
    DIARIES_ARE_OPEN = (
        "Everyone can read {where}, so no diary will be posted there. "
        "Deny View Channel for everyone under Edit Channel → Permissions, and allow it for the spectators."
    )
    CAST_READS = "The cast role can read {where}. Take View Channel from it under Edit Channel → Permissions."
    ROLE_GONE = "The {where} role is gone. Choose another with `/host setup {where}:`, or set `roles_off`."
    ROLE_TOO_HIGH = (
        "My role is below {where}, so I can't give or take it. Drag mine above it under Server Settings → Roles."
    )
    HOSTS_SHUT_OUT = "The host role can't read {where}. Allow it View Channel under Edit Channel → Permissions."


@dataclass(frozen=True)
class Fault:
    problem: Problem
    where: str = ""
    missing: Sequence[str] = ()

    @property
    def setup_may_mend(self) -> bool:
        return self.problem in (Problem.NO_HOST_ROLE, Problem.NO_CHANNEL, Problem.HOSTS_SHUT_OUT)

    def __str__(self) -> str:
        return "⚠️ " + self.problem.value.format(where=self.where, missing=listed(self.missing))


def faults(guild: discord.Guild, places: dict[str, int]) -> Iterator[Fault]:
    missing = access.lacking(guild.me.guild_permissions, INVITED_WITH)
    if missing:
        yield Fault(Problem.ROLE_LACKS, missing=missing)
    role = guild.get_role(places.get(servers.HOST_ROLE, 0))
    if role is None:
        yield Fault(Problem.NO_HOST_ROLE)
    for slot in SLOTS:
        fault = _channel_fault(guild, slot, guild.get_channel(places.get(slot, 0)))
        if fault:
            yield fault
    log = guild.get_channel(places.get(HOST_LOG, 0))
    if role and log and not log.permissions_for(role).view_channel:
        yield Fault(Problem.HOSTS_SHUT_OUT, log.mention)
    if servers.DIARIES in places:
        yield from _diaries_faults(guild, guild.get_channel(places[servers.DIARIES]))
    yield from _role_faults(guild, places)


def _role_faults(guild: discord.Guild, places: dict[str, int]) -> Iterator[Fault]:
    for slot, option in ((servers.CAST, "cast"), (servers.SPECTATOR, "spectators")):
        if slot in places and guild.get_role(places[slot]) is None:
            yield Fault(Problem.ROLE_GONE, option)
    for slot in (servers.CAST, servers.SPECTATOR):
        role = guild.get_role(places.get(slot, 0))
        if role and role >= guild.me.top_role:
            yield Fault(Problem.ROLE_TOO_HIGH, role.mention)
    for channel in _guarded_channels(guild, places):
        is_told_already = channel.permissions_for(guild.default_role).view_channel
        if cast_reads(channel, places) and not is_told_already:
            yield Fault(Problem.CAST_READS, channel.mention)


def cast_reads(channel: discord.abc.GuildChannel, places: dict[str, int]) -> bool:
    cast = channel.guild.get_role(places.get(servers.CAST, 0))
    return cast is not None and channel.permissions_for(cast).view_channel


def public_channels(guild: discord.Guild, places: dict[str, int]) -> list[discord.abc.GuildChannel]:
    return _channels(guild, places, PUBLIC_SLOTS)


def _guarded_channels(guild: discord.Guild, places: dict[str, int]) -> list[discord.abc.GuildChannel]:
    return _channels(guild, places, (HOST_LOG, servers.DIARIES))


def _channels(guild: discord.Guild, places: dict[str, int], slots: Sequence[str]) -> list[discord.abc.GuildChannel]:
    """Each once, though it may fill several slots."""
    ids = dict.fromkeys(places.get(slot, 0) for slot in slots)
    return [channel for channel in map(guild.get_channel, ids) if channel]


def has_channels(guild: discord.Guild, places: dict[str, int]) -> bool:
    return all(guild.get_channel(places.get(slot, 0)) for slot in SLOTS)


async def readiness(bot: Bot, guild: discord.Guild) -> Readiness:
    return Readiness(
        has_channels=has_channels(guild, await servers.places(bot.db, guild.id)),
        has_garnets=any((await ledger.balances(bot.db, guild.id)).values()),
        is_first_match=not (await season_of(bot, guild.id)).episodes,
    )


def _diaries_faults(guild: discord.Guild, channel: discord.abc.GuildChannel | None) -> Iterator[Fault]:
    if channel is None:
        yield Fault(Problem.DIARIES_GONE)
        return
    missing = access.lacking(channel.permissions_for(guild.me), access.POSTING, in_channel=True)
    if missing:
        yield Fault(Problem.CHANNEL_LACKS, channel.mention, missing)
    if channel.permissions_for(guild.default_role).view_channel:
        yield Fault(Problem.DIARIES_ARE_OPEN, channel.mention)


def _channel_fault(guild: discord.Guild, slot: str, channel: discord.abc.GuildChannel | None) -> Fault | None:
    if channel is None:
        return Fault(Problem.NO_CHANNEL, slot)
    missing = access.lacking(channel.permissions_for(guild.me), access.POSTING, in_channel=True)
    if missing:
        return Fault(Problem.CHANNEL_LACKS, channel.mention, missing)
    everyone_reads = channel.permissions_for(guild.default_role).view_channel
    if slot == HOST_LOG and everyone_reads:
        return Fault(Problem.LOG_IS_OPEN, channel.mention)
    return None


def channel_faults(guild: discord.Guild, places: dict[str, int]) -> Iterator[str]:
    return map(str, faults(guild, places))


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
    """A warning if any of these players can read the host log."""
    places = await servers.places(bot.db, guild.id)
    channel = guild.get_channel(places.get(HOST_LOG, 0))
    if channel is None:
        return None
    return _log_warning(channel, await access.members(guild, _accounts(players)))


async def player_warnings(
    guild: discord.Guild, places: dict[str, int], players: Sequence[Player], stakeholders: set[int], tied: Sequence[Tie]
) -> str:
    """Who can read the host log, and who can't read a public channel. One may well be private to all but players."""
    members = await access.members(guild, _accounts(players))
    others = await access.members(guild, sorted(stakeholders - set(_accounts(players))))
    readers = [_log_warning(channel, [*members, *others]) for channel in _guarded_channels(guild, places)]
    in_confessionals = [fault for tie in tied for fault in _confessional_faults(guild, tie, [*members, *others])]
    denied = _denied_commands(guild, members, {tie.account: tie.channel for tie in tied})
    return lines(*readers, *_shut_out(guild, places, members), _gone(players, members), *in_confessionals, denied)


def _confessional_faults(guild: discord.Guild, tie: Tie, members: list[discord.Member]) -> Iterator[str]:
    channel = guild.get_channel(tie.channel)
    fault = _channel_fault(guild, "", channel) if channel else f"⚠️ <@{tie.account}>'s confessional channel is gone."
    if fault:
        yield str(fault)
    for member in members if channel else ():
        is_own = member.id == tie.account
        if channel and channel.permissions_for(member).view_channel != is_own:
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
    readers = [_log_warning(channel, list(members)) for channel in _guarded_channels(guild, places)]
    return lines(*readers, *_shut_out(guild, places, list(members)))


def _accounts(players: Sequence[Player]) -> list[int]:
    return [player.account for player in players if player.account]


def _shut_out(guild: discord.Guild, places: dict[str, int], members: list[discord.Member]) -> Iterator[str]:
    channels = public_channels(guild, places)
    cast = guild.get_role(places.get(servers.CAST, 0))
    cure = f"Give them {cast.mention}" if cast else "Name their role with `/host setup cast:`"
    names_by_channels = defaultdict[str, list[str]](list)
    for member in members:
        hidden = [channel.mention for channel in channels if not _can_read(member, channel)]
        if hidden:
            names_by_channels[listed(hidden, "or")].append(plain(member.display_name))
    for where, names in names_by_channels.items():
        yield (
            f"⚠️ {listed(names)} can't read {where}. {cure}, "
            "or allow them View Channel and Read Message History under Edit Channel → Permissions."
        )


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
