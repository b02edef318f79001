"""Whether a Death Match can be played in a channel."""

from collections.abc import Iterable

import discord

from bot.chat import access
from bot.chat.core import Bot
from bot.cogs.season.loading import death_match_of, facts_of
from bot.game import Player
from bot.text import listed, plain

DELETED = "Its channel has been deleted."


async def trouble(bot: Bot, server: int, channel_id: int, players: Iterable[Player]) -> str | None:
    """All of it is fetched, as no event reports a role change."""
    assert bot.user
    try:
        guild = await bot.fetch_guild(server, with_counts=False)
        channel = await guild.fetch_channel(channel_id)
    except discord.NotFound:
        return DELETED
    except discord.Forbidden:
        return f"I can't see <#{channel_id}>."
    assert isinstance(channel, discord.abc.GuildChannel)
    held = channel.permissions_for(await guild.fetch_member(bot.user.id))
    missing = access.lacking(held, access.POSTING, in_channel=True)
    if missing:
        return f"I lack {listed(missing)} in {channel.mention}."
    names = {player.account: plain(player.name) for player in players if player.account}
    readers = {member.id for member in await access.readers(channel, names)}
    shut_out = [name for account, name in names.items() if account not in readers]
    return f"{listed(shut_out)} can't see {channel.mention}." if shut_out else None


async def trouble_now(bot: Bot, server: int) -> str | None:
    """With the Death Match that is being played, if there is one."""
    hosted = await death_match_of(bot, server)
    if hosted is None:
        return None
    table = facts_of(bot, hosted)
    return await trouble(bot, server, table.channel, table.players)
