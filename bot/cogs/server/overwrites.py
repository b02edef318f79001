"""Who may read and write in a channel that the bot makes. Its category's overwrites are the base."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.audience import HOST_LOG
from bot.chat import access

Overwrites = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]
_READING = ("view_channel", "read_message_history")
_WRITING = ("send_messages", "send_messages_in_threads", "create_public_threads")
POSTER = discord.PermissionOverwrite(**dict.fromkeys((*access.POSTING, *_WRITING), True))


class Viewers(NamedTuple):
    """The roles that are shown the public channels."""

    roles: Sequence[discord.Role]
    are_the_only_ones: bool


def for_channel(
    guild: discord.Guild, category: discord.CategoryChannel | None, hosts: discord.Role, slot: str, viewers: Viewers
) -> Overwrites:
    overwrites = _inherited(guild, category, slot)
    everyone = overwrites.setdefault(guild.default_role, discord.PermissionOverwrite())
    everyone.update(**dict.fromkeys(_WRITING, False))
    if slot == HOST_LOG:
        everyone.update(**dict.fromkeys(_READING, False))
    else:
        for role in viewers.roles:
            overwrites.setdefault(role, discord.PermissionOverwrite()).update(**dict.fromkeys(_READING, True))
        if viewers.are_the_only_ones:
            everyone.update(view_channel=False)
    overwrites[hosts] = POSTER
    overwrites[guild.me] = POSTER
    return overwrites


def for_confessional(player: discord.Member, hosts: discord.Role) -> Overwrites:
    """Nothing is taken from its category, which may be open to the whole cast."""
    hidden = discord.PermissionOverwrite(view_channel=False)
    return {player.guild.default_role: hidden, player: POSTER, hosts: POSTER, player.guild.me: POSTER}


def is_own(channel: discord.abc.GuildChannel) -> bool:
    """Whether the bot made it."""
    return channel.overwrites_for(channel.guild.me) == POSTER


def for_viewers(
    channel: discord.abc.GuildChannel, before: Viewers, now: Viewers
) -> dict[discord.Role, discord.PermissionOverwrite]:
    """What must change in a public channel. In one that the bot did not make, nobody loses anything."""
    everyone = channel.guild.default_role
    wanted: dict[discord.Role, dict[str, bool | None]] = {}
    if is_own(channel):
        for role in before.roles:
            if channel.overwrites_for(role) != POSTER:  # or it has become the host role
                wanted[role] = _as_in_category(channel, role, _READING)
        if before.are_the_only_ones:
            wanted[everyone] = _as_in_category(channel, everyone, ["view_channel"])
        if now.are_the_only_ones:
            wanted[everyone] = {"view_channel": False}
    for role in now.roles:
        wanted[role] = dict.fromkeys(_READING, True)
    changes = {}
    for role, permissions in wanted.items():
        overwrite = channel.overwrites_for(role)
        overwrite.update(**permissions)
        if overwrite != channel.overwrites_for(role):
            changes[role] = overwrite
    return changes


def _as_in_category(
    channel: discord.abc.GuildChannel, role: discord.Role, permissions: Sequence[str]
) -> dict[str, bool | None]:
    base = channel.category.overwrites_for(role) if channel.category else discord.PermissionOverwrite()
    return {name: getattr(base, name) for name in permissions}


def _inherited(guild: discord.Guild, category: discord.CategoryChannel | None, slot: str) -> Overwrites:
    if category is None:
        return {}
    settable = _settable(guild)
    inherited: Overwrites = {}
    for target, overwrite in category.overwrites.items():
        allowed, denied = overwrite.pair()
        kept = discord.PermissionOverwrite.from_pair(allowed & settable & _allowable(slot), denied & settable)
        is_deleted_role = isinstance(target, discord.Object) and target.type is discord.Role
        if not kept.is_empty() and not is_deleted_role:
            inherited[target] = kept
    return inherited


def _settable(guild: discord.Guild) -> discord.Permissions:
    """Discord refuses the whole channel if an overwrite touches anything else."""
    held = discord.Permissions(guild.me.guild_permissions.value)
    held.manage_roles = held.administrator
    return held


def _allowable(slot: str) -> discord.Permissions:
    """What a category may pass on. An allowance for a role would beat the denial for everyone."""
    if slot == HOST_LOG:
        return discord.Permissions.none()
    allowable = discord.Permissions.all()
    allowable.update(**dict.fromkeys(_WRITING, False), create_private_threads=False)
    return allowable
