"""The posts that wait, as a host is told of them."""

from collections.abc import AsyncIterator
from datetime import datetime, timedelta

from bot.chat import access, alerts, stranded
from bot.chat.core import Bot, Interaction
from bot.store import outbox
from bot.text import count

_SLOW = timedelta(minutes=1)


async def all_that_is_stuck(interaction: Interaction) -> list[str]:
    bot = interaction.client
    server = access.guild_of(interaction).id
    posts = [line async for line in stuck_posts(bot, server, counted=not await access.has_stake(interaction))]
    return [*posts, *dict.fromkeys(bot.hosting.stuck[server].values())]


async def stuck_posts(bot: Bot, server: int, *, counted: bool) -> AsyncIterator[str]:
    """For a host with a stake the posts are not `counted`: their number would hint at what others have sent."""
    for waiting in await outbox.backlog(bot.db, server):
        is_slow = bot.clock.now() - datetime.fromisoformat(waiting.since) > _SLOW
        number = await _still_wanted(bot, server, waiting)
        if number and (waiting.trouble or (counted and is_slow)):
            posts = count(number, "post") if counted else "Posts"
            where = await alerts.named(bot, server, waiting.audience, waiting.destination)
            why = waiting.trouble or "Discord is slow to take them, and I keep trying."
            yield f"📬 {posts} waiting for {where}. {why}"


async def _still_wanted(bot: Bot, server: int, waiting: outbox.Backlog) -> int:
    """Those that the next refusal will drop are no trouble of the hosts'."""
    if not waiting.trouble:
        return waiting.number
    kept = await stranded.worth_keeping(bot, await outbox.envelopes(bot.db, waiting.destination))
    return len([envelope for envelope in kept if envelope.server == server])
