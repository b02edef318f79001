"""Posts as Discord messages, and messages out of a channel's history."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.chat import obstacles
from bot.chat.core import Bot
from bot.chat.pacing import for_server, is_urgent
from bot.post import Button, Menu, Picture, Post
from bot.store import outbox
from bot.thinking import Answer

log = logging.getLogger(__name__)
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
TOO_FAST = 40003


def is_barred(error: discord.HTTPException) -> bool:
    """Whether a channel is closed to the bot until somebody mends it. With some codes, the status can be 400."""
    if error.code in obstacles.BARRING:
        return True
    return error.status in (403, 404) and error.code not in (TOO_FAST, *obstacles.AUTOMOD)


async def render(bot: Bot, post: Post) -> dict[str, Any]:
    """The arguments that send one part of a post."""
    arguments: dict[str, Any] = {"content": post.text}
    files = [discord.File(io.BytesIO(text.encode()), name) for name, text in post.files.items()]
    for picture in post.pictures:
        try:
            files.append(await _drawn(bot, picture))
        except Exception:
            log.exception("Could not draw %s, so its post goes without it", picture.filename)
            arguments["content"] = post.text_without_pictures
    for upload in post.uploads:
        with suppress(discord.NotFound, discord.Forbidden):  # deleted, or its link has expired. The text names it
            files.append(discord.File(io.BytesIO(await bot.http.get_from_cdn(upload.url)), upload.filename))
    if files:
        arguments["files"] = files
    if post.rows:
        arguments["view"] = _view(post)
    if post.pings or post.role_pings:
        roles = [discord.Object(role) for role in post.role_pings]
        users = [discord.Object(account) for account in post.pings]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=roles or False, users=users)
    return arguments


async def despite_files(
    send: Callable[[dict[str, Any]], Awaitable[Answer]], post: Post, arguments: dict[str, Any]
) -> tuple[Answer, str | None]:
    """Discord can refuse only a post's files. Then the words go without them, and the reason is returned."""
    try:
        return await send(arguments), None
    except discord.HTTPException as error:
        if error.code not in obstacles.FILES_REFUSED or "files" not in arguments:
            raise
        words = {name: argument for name, argument in arguments.items() if name != "files"}
        return await send({**words, "content": post.text_without_pictures}), obstacles.FILES_REFUSED[error.code]


async def _drawn(bot: Bot, picture: Picture) -> discord.File:
    draw = bot.hosting.games[picture.game].draw
    somebody_is_waiting = is_urgent.get()()
    painter = bot.urgent_painter if somebody_is_waiting else bot.bulk_painter
    data = await painter.run(for_server.get(), partial(draw, picture))
    return discord.File(io.BytesIO(data), picture.filename, description=picture.alt[:1024])


def _view(post: Post) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(post.rows):
        if isinstance(row, Menu):
            view.add_item(_menu(row, number))
        else:
            for button in row:
                view.add_item(_button(button, number))
    view.stop()  # presses are routed by id, so discord.py has nothing to keep in memory
    return view


def _menu(menu: Menu, row: int) -> discord.ui.Item[discord.ui.View]:
    if menu.most_people:
        return discord.ui.UserSelect(custom_id=menu.id, placeholder=menu.prompt, max_values=menu.most_people, row=row)
    if menu.of_channels or menu.of_categories:
        kinds = [discord.ChannelType.category if menu.of_categories else discord.ChannelType.text]
        return discord.ui.ChannelSelect(custom_id=menu.id, placeholder=menu.prompt, channel_types=kinds, row=row)
    options = [discord.SelectOption(label=label, value=value) for value, label in menu.options.items()]
    return discord.ui.Select(custom_id=menu.id, placeholder=menu.prompt, options=options, row=row)


def _button(button: Button, row: int) -> discord.ui.Button[discord.ui.View]:
    style = discord.ButtonStyle[button.style]
    return discord.ui.Button(custom_id=button.id, label=button.label, style=style, disabled=button.disabled, row=row)


async def private_channel(bot: Bot, account: int) -> int:
    known = bot.heard_in.get(account) or await outbox.private_channel(bot.db, account)
    return known or (await bot.create_dm(discord.Object(account))).id


async def patiently(read: Callable[[], Awaitable[Answer]], pauses: Sequence[float] = (0.5,)) -> Answer:
    """Discord can answer 403 or 404 in passing. A refusal that outlasts the pauses is a lasting one."""
    for pause in pauses:
        try:
            return await read()
        except discord.HTTPException as error:
            if not is_barred(error) or error.code in obstacles.BARRING:
                raise
        await asyncio.sleep(pause)
    return await read()


async def history(bot: Bot, channel: int, after: int, most: int | None = None) -> list[discord.Message]:
    """The messages after this id, oldest first. With `most`, only that many of the newest."""
    place = bot.get_partial_messageable(channel)
    newest_first = place.history(limit=most, after=discord.Object(after), oldest_first=False)
    return [message async for message in newest_first][::-1]
