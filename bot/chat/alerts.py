"""Telling somebody who can act that a post is in trouble."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from bot.audience import HOST_LOG, Audience, Confessional, confessional
from bot.chat import stranded
from bot.chat.core import Bot
from bot.hosting import Action, Change, Damaged, Hosted
from bot.post import Post
from bot.store import servers
from bot.store.database import Repeated
from bot.store.outbox import Envelope
from bot.text import listed, plain


async def named(bot: Bot, server: int | None, to: Audience, destination: int) -> str:
    """A mention that pings nobody may show as @unknown-user, so a person's name goes with it."""
    mention = to.mention(destination)
    if not isinstance(to, Confessional):
        return mention
    name = await _name_of(bot, server, to.account)
    return f"{plain(name)} ({mention})" if name else mention


async def _name_of(bot: Bot, server: int | None, account: int) -> str | None:
    if server:
        for player in await stranded.correspondents(bot, server):
            if player.account == account:
                return player.name
    user = bot.get_user(account)
    return user.display_name if user else None


async def about(bot: Bot, envelope: Envelope, destination: int, text: str) -> list[Post]:
    """For the hosts, and for whoever started a match in that channel: a server need not have a host log."""
    audiences = {await _hosts(bot, envelope, destination), await _starter(bot, envelope, destination)}
    return [Post(to=audience, text=text, alert=True) for audience in audiences if audience]


async def _hosts(bot: Bot, envelope: Envelope, destination: int) -> Audience | None:
    """The host log, or if that is what is broken, the host who set the server up."""
    places = await servers.places(bot.db, envelope.server or 0)
    if destination != places.get(HOST_LOG):
        return HOST_LOG
    if servers.CONTACT in places:
        return confessional(places[servers.CONTACT])
    return None


async def _starter(bot: Bot, envelope: Envelope, destination: int) -> Audience | None:
    if envelope.match is None:
        return None
    try:
        hosted = await bot.hosting.load(envelope.match)
    except Damaged:
        return None
    home = hosted.game.home(hosted.state)
    if home and home.channel == destination:
        return confessional(home.starter)
    return None


async def with_hosts_pinged(bot: Bot, server: int | None, post: Post) -> Post:
    """A role that is not mentionable pings nobody, so then the host who set the server up is pinged too."""
    places = await servers.places(bot.db, server or 0)
    guild = bot.get_guild(server or 0)
    if guild is None and not bot.is_ready():
        raise ConnectionError("the server is not available yet")
    role = guild.get_role(places.get(servers.HOST_ROLE, 0)) if guild else None
    roles = (role.id,) if role else ()
    reaches_role = role is not None and (role.mentionable or role.guild.me.guild_permissions.mention_everyone)
    people = () if reaches_role or servers.CONTACT not in places else (places[servers.CONTACT],)
    mentions = [*(f"<@&{each}>" for each in roles), *(f"<@{each}>" for each in people)]
    gap = "\n" if post.text.startswith("#") else " "  # a heading must begin its line
    text = " ".join(mentions) + gap + post.text if mentions else post.text
    return post.model_copy(update={"text": text, "pings": people, "role_pings": roles})


async def tell_once(bot: Bot, server: int, key: str, text: str, *, pings: bool = False) -> None:
    post = Post(to=HOST_LOG, text=text, alert=True, pings_hosts=pings)
    with suppress(Repeated):
        await bot.hosting.change(server, Action(0, None, bot.clock.now(), once=key), Change([post]))


async def tell_of_unread(bot: Bot, hosted: Hosted[Any], opened: datetime, unreadable: set[int]) -> None:
    """A round can't wait for ever on a history that Discord keeps refusing."""
    names = [plain(player.name) for player in hosted.game.correspondents(hosted.state) if player.account in unreadable]
    text = (
        f"⚠️ Discord won't let me read the confessional of {listed(names)}, "
        "so the round closes without that last look. All that has a receipt counts. "
        "Ask whether they sent anything that got none, and if so, add it for them."
    )
    await tell_once(bot, hosted.server, f"unread:{hosted.id}:{opened.timestamp()}", text, pings=True)
