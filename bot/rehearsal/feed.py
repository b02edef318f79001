"""The guest's messages, as the page draws them."""

import re
from datetime import UTC, datetime
from io import BytesIO
from itertools import pairwise, zip_longest
from typing import Any

import discord
from PIL import Image
from simcord.backend.models import Message

from bot.pages import render
from bot.rehearsal import transcript
from bot.rehearsal.guest import Guest
from bot.talk.posts import PASSED_ON

_SENTENCE_ON_HOSTS = re.compile(r"(?!- )[^.?!\n]*\b(?:[Hh]osts|[Aa] host)\b[^.?!\n]*[.?!]?")
"""Without its bullet. What "the host" does, which is to draw lots for a tie, happens here too."""
_NO_HOST = "That needs a host, and this rehearsal has none."
_NO_ANSWER = "I have no answer to that. Tap Rules, or send /help."


class Feed:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self._env = guest.world.env
        self._drawn: dict[str, str] = {}
        """The page asks often, so each version of a message is drawn once."""

    def posts(self) -> list[dict[str, str]]:
        """Ids are text, because they are too long for a script's numbers."""
        ready = [each for each in self._guest.messages() if not each.flags & discord.MessageFlags.loading.flag]
        answers = {later.id for earlier, later in pairwise(ready) if earlier.author_id == self._guest.member.id}
        shown = [each for each in ready if each.id in answers or not _offers_the_hosts(each)]
        return [
            {"id": str(message.id), "html": self._html(message, _rows(message, following))}
            for message, following in zip_longest(shown, shown[1:])
        ]

    def file(self, id: str) -> bytes | None:
        for message in self._guest.messages():
            for attachment in message.attachments:
                if str(attachment["id"]) == id:
                    return self._env.backend.cdn.get(attachment["url"])
        return None

    def _html(self, message: Message, rows: list[dict[str, Any]]) -> str:
        version = repr((message, rows))
        if version not in self._drawn:
            is_own = message.author_id == self._guest.member.id
            text = message.content if is_own else _without_hosts(message)
            self._drawn[version] = render(
                "rehearsal_post.html",
                is_own=is_own,
                text=transcript.as_html(self._readable(text)),
                files=[(attachment, self._shape(attachment)) for attachment in message.attachments],
                rows=[] if _offers_the_hosts(message) else rows,
            )
        return self._drawn[version]

    def _readable(self, text: str) -> str:
        """The page has one chat, and it is on this computer."""
        text = text.replace(f"<#{self._guest.world.general.id}>", "this chat")
        text = re.sub(r"<t:(\d{10}):[^R]>", _local_time, text)
        return transcript.readable(self._env, text)

    def _shape(self, attachment: dict[str, Any]) -> float | None:
        """A picture's. The page leaves room for it, so that nothing jumps as it loads."""
        if not attachment["filename"].endswith((".png", ".gif", ".jpg", ".webp")):
            return None
        width, height = Image.open(BytesIO(self._env.backend.cdn.get(attachment["url"]) or b"")).size
        return width / height


def _offers_the_hosts(message: Message) -> bool:
    return any(item["custom_id"].startswith("ask:") for row in message.components for item in row["components"])


def _without_hosts(message: Message) -> str:
    """The bot can't know that no person hosts this server."""
    text = message.content
    if _offers_the_hosts(message):
        return _NO_ANSWER
    if text == PASSED_ON:
        return _NO_HOST
    kept = [line if line.startswith("> ") else _SENTENCE_ON_HOSTS.sub("", line) for line in text.split("\n")]
    rest = "\n".join(line for line in kept if line != "-").strip()
    has_lost_its_reason = text.startswith("❌") and not rest.startswith("❌")
    return f"❌ {_NO_HOST} {rest}" if has_lost_its_reason else rest or _NO_HOST


def _rows(message: Message, following: Message | None) -> list[dict[str, Any]]:
    """An announcement has the same buttons as the private question after it, and here they would meet."""
    is_posted = not message.flags & discord.MessageFlags.ephemeral.flag
    if is_posted and following and following.components == message.components:
        return []
    return message.components


def _local_time(stamp: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(stamp[1]), UTC).astimezone():%d %b %H:%M}"
