"""A simulated channel's messages, ready for the report page."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import discord
import simcord
from markdown_it import MarkdownIt
from markupsafe import Markup
from simcord.results import to_discord_message

from bot.pages import embedded

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable(["image", "link", "lheading", "code"])
_SMALL_PRINT = re.compile(r"(?m)^-# (.*)")
_END_OF_LIST_OR_QUOTE = re.compile(r"(?m)^((?:- |> ).*)\n(?!- |> |\n)")


class Message(NamedTuple):
    author: str
    html: Markup
    pictures: list[tuple[str, str]]
    buttons: list[str]
    chapter: str = ""


class Recorder:
    """Keeps each message as it was sent, because the bot later edits or deletes some."""

    def __init__(self, env: simcord.Env, chapter: str) -> None:
        self.chapter = chapter
        self.said = defaultdict[int, list[Message]](list)
        """By channel."""
        self._env = env
        env.backend.subscribers.append(self._hear)

    def _hear(self, event: str, payload: Mapping[str, Any]) -> None:
        if event != "MESSAGE_CREATE":
            return
        channel = int(payload["channel_id"])
        message = to_discord_message(self._env, self._env.backend.get_message(channel, int(payload["id"])))
        if not message.flags.ephemeral and not message.is_system():
            self.said[channel].append(_message(self._env, message)._replace(chapter=self.chapter))


def readable(env: simcord.Env, text: str) -> str:
    """With times and mentions written out, as Discord's client would."""

    def time(found: re.Match[str]) -> str:
        return f"{datetime.fromtimestamp(int(found[1]), UTC):%d %b %H:%M} UTC"

    def channel(found: re.Match[str]) -> str:
        mentioned = env.backend.channels.get(int(found[1]))
        return f"#{mentioned.name}" if mentioned else "#deleted"

    def user(found: re.Match[str]) -> str:
        mentioned = env.backend.users.get(int(found[1]))
        return f"@{mentioned.name}" if mentioned else "@unknown"

    text = re.sub(r" \(<t:\d+:R>\)", "", text)  # "in 2 hours" means nothing on a page
    text = re.sub(r"<t:(\d{1,11}):\w>", time, text)
    text = re.sub(r"<#(\d+)>", channel, text)
    return re.sub(r"<@(\d+)>", user, text)


def buttons(message: discord.Message) -> list[str]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [item.label or "" for row in rows for item in row.children if isinstance(item, discord.Button)]


def messages(env: simcord.Env, channel: simcord.ChannelHandle) -> list[Message]:
    return [_message(env, message) for message in channel.history() if not message.flags.ephemeral]


@lru_cache(maxsize=1024)
def as_html(text: str) -> Markup:
    """Discord's Markdown. Any HTML in it stays text."""
    text = _SMALL_PRINT.sub(r"*\1*", text)
    # Discord ends a list or a quote at the line's end, but Markdown needs a blank line.
    text = _END_OF_LIST_OR_QUOTE.sub(r"\1\n\n", text)
    return Markup(_MARKDOWN.render(text))


def _message(env: simcord.Env, message: discord.Message) -> Message:
    pictures = [
        (embedded(file.filename, env.backend.cdn.get(file.url) or b""), file.description or "")
        for file in message.attachments
        if file.description
    ]
    return Message(message.author.display_name, as_html(readable(env, message.content)), pictures, buttons(message))
