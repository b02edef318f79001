"""Who may read and write in the bot's channels. A category's overwrites are the base for those that it makes.

The cast and spectator roles are shown the public channels, and never the host log or the diaries.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import discord

from bot.audience import HOST_LOG
from bot.chat import access
from bot.cogs.server import health
from bot.game import Refusal
from bot.store import servers
from bot.text import listed

Overwrites = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]
_READING = ("view_channel", "read_message_history")
_WRITING = ("send_messages", "send_messages_in_threads", "create_public_threads")
POSTER = discord.PermissionOverwrite(**dict.fromkeys((*access.POSTING, *_WRITING), True))
ROLES = (servers.CAST, servers.SPECTATOR)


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


def viewers(guild: discord.Guild, places: dict[str, int]) -> Viewers:
    found = [guild.get_role(places.get(slot, 0)) for slot in ROLES]
    return Viewers([role for role in found if role], are_the_only_ones=all(found))


def check_choice(
    guild: discord.Guild, earlier: dict[str, int], places: dict[str, int], chosen: Collection[str]
) -> None:
    """Only what is being `chosen` is refused, so that an older fault never stops a set-up from mending another."""
    roles = [places[slot] for slot in ROLES if slot in places]
    if guild.default_role.id in roles:
        raise Refusal("That role is the whole server. Choose another for `cast` or `spectators`, or leave it out.")
    if places.get(servers.HOST_ROLE) in roles:
        raise Refusal("The host role reads sealed bids, so it can't also be the cast's or the spectators'.")
    public = {places.get(slot) for slot in health.PUBLIC_SLOTS}
    if roles and any(earlier[slot] in public for slot in health.GUARDED_SLOTS if slot in earlier):
        raise Refusal("That channel has held secrets, and the cast would be shown it. Choose another.")
    for slot in health.GUARDED_SLOTS:
        channel = guild.get_channel(places.get(slot, 0))
        is_new = slot in chosen or servers.CAST in chosen
        if is_new and channel and health.cast_reads(channel, places):
            raise Refusal(
                f"The cast role can read {channel.mention}, which holds secrets. "
                "Take that away under Edit Channel → Permissions, or choose another role or channel."
            )
    cast = guild.get_role(places.get(servers.CAST, 0))
    if servers.CAST in chosen and cast and cast.permissions.administrator:
        raise Refusal("That role has Administrator, so it could read the host log. Choose another for `cast`.")


async def show_channels(guild: discord.Guild, earlier: dict[str, int], places: dict[str, int]) -> list[str]:
    """Returns a warning about any channel whose permissions the bot may not change."""
    before = viewers(guild, earlier)
    now = viewers(guild, places)
    barred = []
    for channel in health.channels_in(guild, places, health.PUBLIC_SLOTS):
        changes = for_viewers(channel, before, now)
        try:
            for role, overwrite in changes.items():
                await channel.set_permissions(role, overwrite=None if overwrite.is_empty() else overwrite)
        except discord.Forbidden:
            barred.append(channel.mention)
    if not barred:
        return []
    return [
        f"⚠️ I may not change who reads {listed(barred)}. Allow me View Channel and Manage Permissions "
        "under Edit Channel → Permissions, then run `/host setup` again."
    ]


def summary(guild: discord.Guild, places: dict[str, int]) -> Iterator[str]:
    cast = guild.get_role(places.get(servers.CAST, 0))
    spectators = guild.get_role(places.get(servers.SPECTATOR, 0))
    if cast:
        yield f"- cast: {cast.mention}{_ping_note(cast, places)}"
    if spectators:
        yield f"- spectators: {spectators.mention}{_diaries_note(spectators, places)}"
    if cast or spectators:
        names = listed(dict.fromkeys(role.mention for role in viewers(guild, places).roles))
        rest = " Those that I made are hidden from @\u200beveryone." if cast and spectators else ""
        yield f"{names} can read the announcements and the size channels.{rest}"


def _ping_note(cast: discord.Role, places: dict[str, int]) -> str:
    if servers.PINGED not in places:
        return ". `ping_cast:True` would ping it with each reveal"
    if cast.mentionable or cast.guild.me.guild_permissions.mention_everyone:
        return ", pinged with each reveal"
    return ". ⚠️ My ping reaches nobody until you allow anyone to @mention that role"


def _diaries_note(spectators: discord.Role, places: dict[str, int]) -> str:
    """A player may hold the spectator role too, so the bot never opens the diaries to it."""
    diaries = spectators.guild.get_channel(places.get(servers.DIARIES, 0))
    if diaries is None or access.is_hidden(diaries) or diaries.permissions_for(spectators).view_channel:
        return ""
    return f". I never open {diaries.mention} to a role: allow it View Channel there yourself, if no player has it"
