"""Who can read a channel right now.

Discord is asked each time. No event reports a change to somebody's roles, and a connection that has died looks current.
"""

import asyncio
from datetime import datetime, timedelta
from typing import NamedTuple

import discord
from discord.abc import GuildChannel

from bot.chat import access
from bot.chat.core import Bot

LASTS = timedelta(seconds=3)
"""For so long after it has ended, a look still holds."""


class _Seen(NamedTuple):
    members: list[discord.Member]
    fetched: discord.Guild | None
    """The server, unless the roll call found everybody."""
    ended: datetime


class _Look(NamedTuple):
    saves: int
    accounts: set[int]
    calls_the_roll: bool
    seen: asyncio.Task[_Seen]

    @property
    def is_fresh(self) -> bool:
        if not self.seen.done():
            return True
        if self.seen.cancelled() or self.seen.exception():
            return False
        return discord.utils.utcnow() - self.seen.result().ended <= LASTS / 3  # a courier may go on using it


async def of(
    bot: Bot, server: int, channel_id: int, accounts: set[int], *, trusts_events: bool = False
) -> tuple[GuildChannel, list[discord.Member]]:
    """An answered roll call shows that events are coming. But Discord can drop one, so only briefings trust them."""
    look = _shared_look(bot, server, accounts)
    channel: object = bot.get_channel(channel_id) if trusts_events else None
    if look.calls_the_roll and channel is None:
        channel, seen = await asyncio.gather(_fetch_channel(bot, server, channel_id), asyncio.shield(look.seen))
    else:
        seen = await asyncio.shield(look.seen)
    if seen.fetched:  # that takes a while, so the channel comes last
        channel = await seen.fetched.fetch_channel(channel_id)
    assert isinstance(channel, GuildChannel)
    return channel, [member for member in seen.members if channel.permissions_for(member).view_channel]


def _shared_look(bot: Bot, server: int, accounts: set[int]) -> _Look:
    """The posts of one action share their look at the members, whichever channels they are for."""
    bot.looks = {key: look for key, look in bot.looks.items() if look.is_fresh}
    saves = bot.hosting.saves[server]
    look: _Look | None = bot.looks.get(server)
    if look is None or look.saves != saves or look.accounts != accounts:
        calls_the_roll = bot.roll_call.is_possible(server, accounts)
        seen = asyncio.create_task(_find_members(bot, server, accounts, calls_the_roll=calls_the_roll))
        look = bot.looks[server] = _Look(saves, accounts, calls_the_roll, seen)
    return look


async def _find_members(bot: Bot, server: int, accounts: set[int], *, calls_the_roll: bool) -> _Seen:
    present = await bot.roll_call.present(server, accounts) if calls_the_roll else []
    missing = accounts - {member.id for member in present}
    if present and not missing:
        return _Seen(present, None, discord.utils.utcnow())
    guild = await bot.fetch_guild(server, with_counts=False)
    return _Seen(present + await access.members(guild, sorted(missing)), guild, discord.utils.utcnow())


async def _fetch_channel(bot: Bot, server: int, channel_id: int) -> GuildChannel:
    guild, channel = await asyncio.gather(bot.fetch_guild(server, with_counts=False), bot.fetch_channel(channel_id))
    assert isinstance(channel, GuildChannel)
    channel.guild = guild  # for its roles, which would otherwise be the cached ones
    return channel
