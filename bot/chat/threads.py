"""Each player's thread under the host log. Where the bot can't have one, their posts go to the log itself."""

import logging
from typing import Final

import discord

from bot.chat.core import Bot
from bot.chat.messages import TOO_FAST
from bot.chat.reasons import is_refusal
from bot.post import Thread
from bot.store import servers, threads

log = logging.getLogger(__name__)
_A_WEEK: Final = 10080  # minutes
_LONGEST_NAME = 100


async def find_or_open(bot: Bot, server: int, parent: int, wanted: Thread) -> int | None:
    thread = await _find_or_open(bot, server, parent, wanted)
    if thread:
        await _add_hosts(bot, server, thread)
    return thread


async def _add_hosts(bot: Bot, server: int, thread: int) -> None:
    """Only a thread's members get unread marks. Discord refuses one who can't read the log."""
    for host in await servers.hosts(bot.db, server):
        if (thread, host) not in bot.thread_members and not await bot.hosting.has_stake(server, host):
            try:
                await bot.http.add_user_to_thread(thread, host)
            except discord.HTTPException as error:
                if not is_refusal(error):
                    raise
            bot.thread_members.add((thread, host))


async def _find_or_open(bot: Bot, server: int, parent: int, wanted: Thread) -> int | None:
    known = await threads.find(bot.db, parent, wanted.account)
    channel = bot.get_channel(parent)
    if channel is None and not bot.is_ready():
        raise ConnectionError("the server is not available yet")
    if known or not isinstance(channel, discord.TextChannel) or not _may_open(channel):
        return known
    try:
        thread = await _opened_before_a_crash(bot, channel, wanted) or await _open(channel, wanted)
    except discord.HTTPException as error:
        if error.status not in (400, 403) or error.code == TOO_FAST:
            raise
        log.warning("No thread can be opened in %s: %s", parent, error)
        return None
    await bot.db.commit([threads.keep(server, parent, wanted.account, thread.id)])
    return thread.id


async def forget(bot: Bot, parent: int, unusable: Thread) -> None:
    await bot.db.commit([threads.forget(parent, unusable.account)])


def _may_open(channel: discord.TextChannel) -> bool:
    held = channel.permissions_for(channel.guild.me)
    return held.create_public_threads and held.send_messages_in_threads and not channel.is_news()


async def _open(channel: discord.TextChannel, wanted: Thread) -> discord.Thread:
    """A public thread can be read by exactly those who can read its channel, so one guard covers both."""
    name = wanted.name[:_LONGEST_NAME]
    return await channel.create_thread(name=name, type=discord.ChannelType.public_thread, auto_archive_duration=_A_WEEK)


async def _opened_before_a_crash(bot: Bot, channel: discord.TextChannel, wanted: Thread) -> discord.Thread | None:
    taken = await threads.under(bot.db, channel.id)
    for thread in await channel.guild.active_threads():
        is_ours = thread.parent_id == channel.id and thread.owner_id == channel.guild.me.id
        if is_ours and thread.name == wanted.name[:_LONGEST_NAME] and thread.id not in taken and not thread.locked:
            return thread
    return None
