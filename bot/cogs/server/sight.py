"""The cast and spectator roles. They are shown the public channels, and never the host log or the diaries."""

from collections.abc import Collection, Iterator

import discord

from bot.chat import access
from bot.cogs.server import health, overwrites
from bot.cogs.server.overwrites import Viewers
from bot.game import Refusal
from bot.store import servers
from bot.text import listed

ROLES = (servers.CAST, servers.SPECTATOR)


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
        changes = overwrites.for_viewers(channel, before, now)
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


def who_reads(guild: discord.Guild, places: dict[str, int]) -> str | None:
    now = viewers(guild, places)
    if not now.roles:
        return None
    names = listed(dict.fromkeys(role.mention for role in now.roles))
    rest = " Those that I made are hidden from @\u200beveryone." if now.are_the_only_ones else ""
    return f"{names} can read the announcements and the size channels.{rest}"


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
