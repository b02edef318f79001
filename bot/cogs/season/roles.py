"""Moving somebody between the cast and the spectators, once a host confirms."""

import discord

from bot.audience import HOST_LOG
from bot.chat import access
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of
from bot.cogs.season.loading import season_of
from bot.game import Refusal
from bot.hosting import Change
from bot.post import Post
from bot.season import elimination
from bot.store import servers
from bot.text import plain

_ROLES_REFUSED = "Discord won't let me change their roles. Give me Manage Roles, and drag my role above both of them."


async def move(interaction: Interaction, account: str, to: str) -> Reply:
    """Doing it twice changes nothing, so after a crash the host can simply tap again."""
    await access.check_host(interaction)
    bot = interaction.client
    guild = access.loaded_guild(interaction)
    places = await servers.places(bot.db, guild.id)
    cast = guild.get_role(places.get(servers.CAST, 0))
    spectator = guild.get_role(places.get(servers.SPECTATOR, 0))
    found = await access.members(guild, [access.number(account)])
    if cast is None or spectator is None or not found:
        raise Refusal("They have left the server, or a role is gone. `/host setup` chooses the roles.")
    (member,) = found
    if to == "cast":
        old, new = spectator, cast
        if all(player.account != member.id for player in (await season_of(bot, guild.id)).roster):
            raise Refusal("They are not on the roster, so their roles were left alone.")
    else:
        old, new = cast, spectator
        await _check_gains_no_secret(interaction, member, spectator, cast, places.get(HOST_LOG, 0))
    if new in member.roles and old not in member.roles:
        return f"{plain(member.display_name)} has {new.mention} already."
    if not old.is_assignable() or not new.is_assignable():  # or they could be left with neither
        raise Refusal(_ROLES_REFUSED)
    try:
        await member.remove_roles(old)
        await member.add_roles(new)
    except discord.Forbidden:
        raise Refusal(_ROLES_REFUSED) from None
    text = f"🎭 {plain(interaction.user.display_name)} moved {plain(member.display_name)} to {new.mention}."
    return await bot.hosting.change(
        guild.id, action_of(interaction), Change([Post(text=text), Post(to=HOST_LOG, text=text)])
    )


async def _check_gains_no_secret(
    interaction: Interaction, member: discord.Member, spectator: discord.Role, cast: discord.Role, host_log: int
) -> None:
    guild = member.guild
    hosting = interaction.client.hosting
    is_seated = await hosting.running_main_match(guild.id) is not None and await hosting.has_stake(guild.id, member.id)
    log = guild.get_channel(host_log)
    kept = [role for role in member.roles if role != cast]
    opens_host_log = log is not None and any(log.permissions_for(role).view_channel for role in (spectator, *kept))
    season = await season_of(interaction.client, guild.id)
    elimination.check_may_become_spectator(season, member.id, is_seated=is_seated, opens_host_log=opens_host_log)
