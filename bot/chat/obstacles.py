"""Why Discord won't take a post, and what would mend it."""

import discord

from bot.audience import Audience, Channel, Confessional
from bot.chat import access
from bot.chat.core import Bot, Interaction
from bot.game import Refusal
from bot.text import listed, plain

UNKNOWN_CHANNEL = 10003
UNKNOWN_SERVER = 10004
_QUARANTINED = 20026
_CLOSED_CHAT = (50007, 50033, 50278)
_SHUT_THREAD = (50083, 160005)
BARRING = (_QUARANTINED, *_CLOSED_CHAT, *_SHUT_THREAD)
AUTOMOD = (200000, 200001)
FILES_REFUSED = {
    20009: "Discord's filter took it for explicit content. See Server Settings → Safety Setup.",
    400001: "Discord has limited uploads in this server, which only Discord can lift.",
}
_LONGEST_REASON = 200

NOT_IN_SERVER = "I am no longer in the server. Invite me again, then run `/host check`."
_CLOSED = (
    "Their private messages are closed, or they have left or blocked me. Ask them to allow private messages from the "
    "server and write to me. Until then they can play by `/bid` and `/status` in the server. If they are gone, use "
    "`/host remove` before a match, or `/host substitute` during one."
)
_IN_QUARANTINE = (
    "Discord has quarantined me, so I can't open new private chats. The player's settings are not at fault. Whoever "
    "runs the bot must appeal at <https://dis.gd/contact>. Once it is lifted, run `/host check`. Until then they can "
    "play by `/bid` and `/status` in the server."
)
_DELETED = "The channel is gone. `/host setup` makes a new one."
_LOCKED = "The thread is locked. Ask somebody with Manage Threads to unlock it."
_SHUT = "The thread is locked or closed. Ask somebody with Manage Threads to unlock it and open it again."


async def check_may_post(interaction: Interaction) -> None:
    """Commands reach the bot even from channels that it can't post in."""
    obstacle = await _obstacle_here(interaction)
    if obstacle:
        raise Refusal(f"I can't post here. {obstacle} Then try again, or use another channel.")


async def _obstacle_here(interaction: Interaction) -> str | None:
    channel = interaction.channel
    held = interaction.app_permissions
    if not isinstance(channel, discord.Thread):
        return _lacking(held, in_thread=False)
    if not held.manage_threads:  # that opens every thread
        if channel.locked:
            return _LOCKED
        if channel.is_private() and not await _is_member(interaction.client, channel):
            return _not_added(interaction.client)
    return _lacking(held, in_thread=True)


async def _is_member(bot: Bot, thread: discord.Thread) -> bool:
    assert bot.user
    try:
        await thread.fetch_member(bot.user.id)
    except (discord.NotFound, discord.Forbidden):
        return False
    return True


def why_barred(bot: Bot, server: int | None, to: Audience, destination: int, error: discord.HTTPException) -> str:
    if error.code == _QUARANTINED:
        return _IN_QUARANTINE
    if isinstance(to, Confessional):
        return _CLOSED
    if error.code == UNKNOWN_CHANNEL:
        return _DELETED
    if error.code in _SHUT_THREAD:
        return _SHUT
    guild = bot.get_guild(server or 0)
    if not bot.is_ready() or (guild and guild.unavailable):
        raise ConnectionError("the server is not available yet")
    if guild is None:
        return NOT_IN_SERVER
    return _obstacle_in(bot, guild, to, destination) or f"{_reason(error)} Mend that, then run `/host check`."


def why_rejected(error: discord.HTTPException) -> str:
    if error.code in AUTOMOD:
        return "AutoMod blocked it. Exempt my role from that rule under Server Settings → AutoMod."
    return _reason(error)


def _obstacle_in(bot: Bot, guild: discord.Guild, to: Audience, destination: int) -> str | None:
    channel = guild.get_channel_or_thread(destination)
    if isinstance(channel, discord.Thread):
        return _obstacle_in_thread(bot, channel)
    if channel:
        return _lacking(channel.permissions_for(guild.me), in_thread=False)
    if not isinstance(to, Channel):
        return None
    # Discord lists all of a server's channels, but only those threads that the bot can see.
    needed = listed(access.lacking(discord.Permissions.none(), access.POSTING_IN_THREADS, in_channel=True))
    return (
        f"I can't see the thread. If it is private, mention {_me(bot)} in it, which adds me. "
        f"I also need {needed} in its channel."
    )


def _obstacle_in_thread(bot: Bot, thread: discord.Thread) -> str | None:
    if thread.locked:
        return _LOCKED
    lacking = _lacking(thread.permissions_for(thread.guild.me), in_thread=True) if thread.parent else None
    if lacking is None and thread.is_private():
        return _not_added(bot)
    return lacking


def _lacking(held: discord.Permissions, *, in_thread: bool) -> str | None:
    missing = access.lacking(held, access.POSTING_IN_THREADS if in_thread else access.POSTING, in_channel=True)
    where = "in the thread's channel, under" if in_thread else "under"
    return f"I lack {listed(missing)}. Have that granted {where} Edit Channel → Permissions." if missing else None


def _not_added(bot: Bot) -> str:
    return f"The thread is private, and I am not in it. Mention {_me(bot)} in it, which adds me."


def _me(bot: Bot) -> str:
    assert bot.user
    return f"{plain(bot.user.display_name)} ({bot.user.mention})"


def _reason(error: discord.HTTPException) -> str:
    said = plain(error.text[:_LONGEST_REASON]) or "no reason"
    return f"Discord gave error {error.code or error.status}: {said}."
