"""Keeping a secret from the channels that a player can read, and a result from look-ups until it is told."""

import discord

from bot.audience import ANNOUNCEMENTS, HOST_LOG, Audience
from bot.chat import access
from bot.chat.core import Bot, Interaction
from bot.game import Refusal
from bot.post import Post
from bot.store import outbox, servers
from bot.text import listed, plain


async def seated_readers(bot: Bot, guild: discord.Guild, channel_id: int, match: int | None) -> list[str]:
    """All of it is fetched. A connection that has died looks alive for a minute, and its cache looks current."""
    channel = await guild.fetch_channel(channel_id)
    assert isinstance(channel, discord.abc.GuildChannel)
    readers = await access.readers(channel, sorted(await bot.hosting.stakeholders(guild.id, match)))
    return [plain(member.display_name) for member in readers]


def notice(to: Audience, destination: int, readers: list[str]) -> Post:
    """For the host log, when withholding starts or stops."""
    where = "this channel" if to == HOST_LOG else to.mention(destination)
    if not readers:
        return Post(to=HOST_LOG, text=f"🔓 No player can read {where} now, so secrets are copied there again.")
    what = "confessionals and sealed bids" if to == HOST_LOG else "the diaries"
    text = f"🔒 {listed(readers)} can read {where} and has a stake in the game, so I am withholding {what}."
    return Post(to=HOST_LOG, text=text)


async def check_result_is_out(bot: Bot, server: int) -> None:
    """A result is saved at once, but its posts take some seconds. A look-up must not overtake them."""
    channel = (await servers.places(bot.db, server)).get(ANNOUNCEMENTS)
    if channel and await outbox.holds_result(bot.db, channel):
        raise Refusal(f"The result is being posted in <#{channel}>. Read it there, and then try again.")


async def check_host_may_look(interaction: Interaction) -> None:
    if await access.has_stake(interaction):
        await check_result_is_out(interaction.client, access.guild_of(interaction).id)
