"""The self-test's own posts. They notify nobody, and each is deleted again."""

import asyncio
import io
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from PIL import Image

from bot.chat.core import Bot
from bot.chat.messages import NETWORK_ERRORS, history
from bot.chat.reasons import is_refusal, reason

PATIENCE = 20
"""Seconds for a step, and for each try at tidying up. All must fit in the 15 minutes that a reply can take."""
_TIDYING_TRIES = 2
HEADING = "-# Self-test"


class NotTidied(Exception):
    """A post may still be there."""


class Probe:
    """One step's posts in one channel."""

    def __init__(self, bot: Bot, channel: int, run: int) -> None:
        self.channel = bot.get_partial_messageable(channel)
        self._bot = bot
        self._run = run
        self._heading = f"{HEADING} {run}. I will delete this."
        self._posted: set[int] = set()
        self._unsure = False
        """Whether a post may have arrived without our knowing."""

    def worded(self, text: str) -> str:
        return f"{self._heading}\n{text}".strip()

    async def post(self, text: str = "", *, nonce: str | None = None, picture: bool = False) -> discord.Message:
        files = [_picture()] if picture else []
        asked = discord.utils.utcnow()
        self._unsure = True
        try:
            message = await self.channel.send(self.worded(text), files=files, nonce=nonce or new_nonce(), silent=True)
        except discord.HTTPException as error:
            self._unsure = not is_refusal(error)
            raise
        self._unsure = False
        if message.id not in self._posted:  # a repeated nonce brings back an old id, which would set the clock back
            self._bot.clock.saw_id(message.id, asked)
        self._posted.add(message.id)
        return message

    async def tidy(self) -> None:
        for tries_left in reversed(range(_TIDYING_TRIES)):
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._delete_all()
                return
            except NETWORK_ERRORS as error:
                if not tries_left:
                    raise NotTidied(f"my post may still be there ({reason(error)}). Delete it by hand") from None

    async def _delete_all(self) -> None:
        if self._unsure:
            for message in await history(self._bot, self.channel.id, self._run):
                if message.author == self._bot.user and message.content.startswith(self._heading):
                    self._posted.add(message.id)
            self._unsure = False
        for posted in sorted(self._posted):
            with suppress(discord.NotFound):
                await self.channel.get_partial_message(posted).delete()
            self._posted.remove(posted)


@asynccontextmanager
async def probing(bot: Bot, channel: int, run: int) -> AsyncIterator[Probe]:
    """`run` is the id of the command or tap, which tells this test's posts from another's."""
    probe = Probe(bot, channel, run)
    try:
        async with asyncio.timeout(PATIENCE):
            yield probe
    finally:
        await probe.tidy()


def new_nonce() -> str:
    return secrets.token_hex(12)


def _picture() -> discord.File:
    data = io.BytesIO()
    Image.new("RGB", (64, 16), "midnightblue").save(data, "PNG")
    data.seek(0)
    return discord.File(data, "self-test.png", description="A blue bar")
