"""Making the channels and the host role that a server lacks."""

import discord

from bot.audience import HOST_LOG
from bot.chat import access
from bot.chat.core import Interaction
from bot.cogs.server import health, sight
from bot.game import Refusal
from bot.hosting import Change
from bot.store import servers
from bot.text import listed

_NEEDS_TWO_FACTOR = 60003
_PRIVATE = "The new channels are private, like their category. `/host check` tells you if a player can't read them."


async def make_missing(
    interaction: Interaction, guild: discord.Guild, places: dict[str, int]
) -> tuple[discord.Role, list[str]]:
    """Each thing is recorded as soon as it is made, so that a second try carries on from there."""
    role = guild.get_role(places.get(servers.HOST_ROLE, 0))
    wanted = [slot for slot in health.SLOTS if guild.get_channel(places.get(slot, 0)) is None]
    if wanted:
        check_held(guild, health.INVITED_WITH)
    elif role is None:
        check_held(guild, ["manage_roles"])
    notes = [fault for fault in health.channel_faults(guild, places) if not isinstance(fault, health.Mendable)]

    async def keep(slot: str, made: discord.abc.Snowflake) -> None:
        places[slot] = made.id
        change = Change(statements=servers.set_place(guild.id, slot, made.id))
        await interaction.client.hosting.change(guild.id, None, change)

    if role is None:
        role = await guild.create_role(name="Stars Host", permissions=discord.Permissions.none(), mentionable=True)
        await keep(servers.HOST_ROLE, role)
        if isinstance(interaction.user, discord.Member):
            await interaction.user.add_roles(role)
            notes.append("You have the host role, so you can read the host log. If you mean to play, take it off.")
    if not wanted:
        return role, notes
    category = guild.get_channel(places.get(servers.CATEGORY, 0))
    if not isinstance(category, discord.CategoryChannel):
        category = await guild.create_category("When Stars Align")
        await keep(servers.CATEGORY, category)
    if access.is_hidden(category):
        raise Refusal(
            f"I can't see {category.mention}, so I can't tell who may read its channels. Allow me View Channel "
            "under Edit Category → Permissions and run `/host setup` again, or choose another `category`."
        )
    viewers = sight.viewers(guild, places)
    for slot in wanted:
        allowed = sight.for_channel(guild, category, role, slot, viewers)
        await keep(slot, await guild.create_text_channel(slot, category=category, overwrites=allowed))
    if category.overwrites_for(guild.default_role).view_channel is False and not viewers.roles:
        notes.append(_PRIVATE)
    return role, notes


def cure(guild: discord.Guild, places: dict[str, int], error: discord.HTTPException) -> str:
    if error.code == _NEEDS_TWO_FACTOR:
        return (
            "This server requires two-factor authentication of moderators. "
            "Whoever owns the bot's application must turn it on for their own account"
        )
    category = guild.get_channel(places.get(servers.CATEGORY, 0))
    if category and isinstance(error, discord.Forbidden):
        missing = access.lacking(category.permissions_for(guild.me), health.INVITED_WITH, in_channel=True)
        if missing:
            return f"In {category.mention} I lack {listed(missing)}. Allow me that under Edit Category → Permissions"
    if isinstance(error, discord.DiscordServerError):
        return "Wait a minute"
    return "Mend that"


def check_held(guild: discord.Guild, needed: list[str]) -> None:
    missing = access.lacking(guild.me.guild_permissions, needed)
    if missing:
        raise Refusal(
            f"I lack {listed(missing)}. Grant that to my role under Server Settings → Roles, "
            "then run `/host setup` again."
        )


async def follow_role(
    guild: discord.Guild, places: dict[str, int], role: discord.Role, old: int | None, tied: list[int]
) -> None:
    """When the host role changes, the channels that the bot made let in the new one and not the old."""
    if old is None or old == role.id:
        return
    former = guild.get_role(old)
    for slot, place in [*((slot, places[slot]) for slot in health.SLOTS), *((HOST_LOG, each) for each in tied)]:
        channel = guild.get_channel(place)
        if channel and sight.is_own(channel):
            await channel.set_permissions(role, overwrite=sight.POSTER)
            if former:  # it keeps whatever the category gives it
                wanted = sight.for_channel(guild, channel.category, role, slot, sight.viewers(guild, places))
                await channel.set_permissions(former, overwrite=wanted.get(former))
