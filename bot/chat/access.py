"""Who is a host, and who can read what."""

import asyncio
from collections.abc import Iterable
from typing import Any

import discord

from bot.chat.core import Interaction, invite_link
from bot.game import Game, Refusal, State
from bot.hosting import Hosted
from bot.store import servers

POSTING = ("view_channel", "send_messages", "attach_files", "read_message_history")
POSTING_IN_THREADS = ("view_channel", "send_messages_in_threads", "attach_files", "read_message_history")
# Where Discord's client does not use the API's name. A channel's settings differ again from a role's.
_SHOWN_FOR_A_ROLE = {"read_messages": "View Channels", "view_channel": "View Channels", "manage_guild": "Manage Server"}
_SHOWN_IN_A_CHANNEL = {
    **_SHOWN_FOR_A_ROLE,
    "read_messages": "View Channel",
    "view_channel": "View Channel",
    "manage_channels": "Manage Channel",
    "manage_roles": "Manage Permissions",
}
_HIDDEN_NAME = "___hidden___"


def check_bot_is_member(interaction: Interaction) -> None:
    """A server can have the commands without the bot, if it was added by a link other than ours."""
    bot = interaction.client
    if interaction.guild_id is not None and bot.get_guild(interaction.guild_id) is None:
        raise Refusal(
            "I am not a member of this server, so I can't host here. "
            f"Someone with Manage Server can add me with <{invite_link(bot)}>"
        )


def guild_of(interaction: Interaction) -> discord.Guild:
    if interaction.guild is None:
        raise Refusal("Use that in the server, not in a private message.")
    return interaction.guild


def loaded_guild(interaction: Interaction) -> discord.Guild:
    """The server with its channels and roles. Just after a start, or in an outage, they would all seem to be gone."""
    guild = guild_of(interaction)
    if guild.unavailable:
        raise Refusal("Discord has not sent me this server's channels yet. Try again in a minute.")
    return guild


async def is_host(interaction: Interaction) -> bool:
    member = interaction.user
    if interaction.guild_id is None or not isinstance(member, discord.Member):
        return False
    if interaction.permissions.manage_guild or interaction.permissions.administrator:
        return True
    places = await servers.places(interaction.client.db, interaction.guild_id)
    return member.get_role(places.get(servers.HOST_ROLE, 0)) is not None


async def has_stake(interaction: Interaction) -> bool:
    return await interaction.client.hosting.has_stake(guild_of(interaction).id, interaction.user.id)


async def is_host_without_stake(interaction: Interaction) -> bool:
    return await is_host(interaction) and not await has_stake(interaction)


async def check_host(interaction: Interaction) -> None:
    if not await is_host(interaction):
        raise Refusal("Only a host can do that. A host has the Manage Server permission or the host role.")
    db = interaction.client.db
    if interaction.user.id not in await servers.hosts(db, guild_of(interaction).id):
        await db.commit([servers.add_host(guild_of(interaction).id, interaction.user.id)])


async def match_behind(interaction: Interaction, game: Game[State], match: str) -> Hosted[State]:
    """The match that a button names. A client can send any id, so it must be of this game and this server."""
    hosted = await interaction.client.hosting.load(number(match))
    if hosted.game is not game or interaction.guild_id not in (None, hosted.server):
        raise Refusal("That button belongs to another match.")
    return hosted


async def main_match_behind(interaction: Interaction, match: str) -> Hosted[Any]:
    game = (await interaction.client.hosting.load(number(match))).game
    if not game.one_at_a_time:
        raise Refusal("That button belongs to another match.")
    return await match_behind(interaction, game, match)


def number(text: str) -> int:
    """A number out of a button's id."""
    if not (text.isascii() and text.isdigit() and int(text) < 2**63):
        raise Refusal("That button does not work. Run its command again.")
    return int(text)


def is_hidden(channel: discord.abc.GuildChannel) -> bool:
    """For a channel that the bot can't see, Discord may send a false name and false overwrites."""
    return channel.name == _HIDDEN_NAME and not channel.permissions_for(channel.guild.me).view_channel


async def readers(channel: discord.abc.GuildChannel, accounts: Iterable[int]) -> list[discord.Member]:
    """Which of these accounts can read the channel right now."""
    found = await members(channel.guild, accounts)
    return [member for member in found if channel.permissions_for(member).view_channel]


async def members(guild: discord.Guild, accounts: Iterable[int]) -> list[discord.Member]:
    """Those who are in the server. No event reports a role change, so each is fetched."""
    found = await asyncio.gather(*(_member(guild, account) for account in accounts))
    return [member for member in found if member]


async def _member(guild: discord.Guild, account: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(account)
    except discord.NotFound:
        return None


def lacking(held: discord.Permissions, needed: Iterable[str], *, in_channel: bool = False) -> list[str]:
    """The permissions that are missing, by the names that Discord shows for a role, or else in a channel's settings."""
    shown = _SHOWN_IN_A_CHANNEL if in_channel else _SHOWN_FOR_A_ROLE
    return [shown.get(name) or _titled(name) for name in needed if not getattr(held, name)]


def _titled(name: str) -> str:
    return name.replace("_", " ").title().replace(" In ", " in ")
