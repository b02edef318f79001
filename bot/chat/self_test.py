"""A live test of what only real Discord can tell. Its report is for pasting, so it names no person or server."""

import asyncio
import io
import logging
import math
import platform
import secrets
import time
import tomllib
from collections.abc import AsyncIterator, Awaitable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from importlib import metadata
from pathlib import Path

import discord
from PIL import Image

from bot.audience import HOST_LOG
from bot.chat import access
from bot.chat.core import Bot, Interaction
from bot.chat.messages import NETWORK_ERRORS, history, private_channel
from bot.chat.pacing import is_urgent
from bot.chat.reasons import is_refusal, reason
from bot.post import MAX_LENGTH, Button, Post, control
from bot.store import servers
from bot.text import count, lines, listed, plain, quote

PATIENCE = 20
"""Seconds for a step, and for each try at tidying up. All must fit in the 15 minutes that a reply can take."""
_TIDYING_TRIES = 2
HEADING = "-# Self-test"
log = logging.getLogger(__name__)
HANDLER = "selftest"
BUTTON = Button(label="Run the live test", id=control(HANDLER))
_PACKAGE = "when-stars-align"
_NOT_CHANNELS = (servers.HOST_ROLE, servers.CATEGORY, servers.CONTACT)
_MOST_SKEW = 2  # seconds
_BLOCK_LENGTH = MAX_LENGTH - 300  # leaves room for the words around it
_SAMPLE = lines(
    "## Heading",
    "**bold** *italic* __underlined__ ~~struck~~ ||hidden|| `code` <t:1800000000:R>",
    "- ✅ ⚠️ 🌠 🪐 👩\u200d🚀 é 星 · \u2212 →",
    plain("1. *a*_b_ `c` [d](https://example.com) @everyone <@1> <#1> \\"),
    quote("# two\n- lines"),
)
_CURES = {
    20026: "Discord has stopped me from opening private chats. Whoever runs the bot must appeal to Discord",
    40003: "I opened private chats too fast. Try again in a few minutes",
    50007: "Allow direct messages from this server, and unblock me",
    50278: "Allow direct messages from this server, and unblock me",
}


class NotTidied(Exception):
    """A post may still be there."""


class Probe:
    """One step's posts in one channel. They notify nobody, and each is deleted again."""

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


class _Failed(Exception):
    """A step's own finding."""


async def run(interaction: Interaction) -> list[Post]:
    await access.check_host(interaction)
    test = _SelfTest(interaction)
    await test.run()
    return _report(test.results, test.failures)


class _SelfTest:
    def __init__(self, interaction: Interaction) -> None:
        self.results: list[str] = []
        self.failures = 0
        self._interaction = interaction
        self._bot = interaction.client
        self._guild = access.loaded_guild(interaction)
        self._working: dict[str, int] = {}
        """The channels that took a post, by slot."""

    async def run(self) -> None:
        await self._step("Gateway", self._gateway())
        await self._step("Request", self._request())
        urgency = is_urgent.set(lambda: False)  # any match's receipts go first
        try:
            await self._pictures()
            await self._step("Private message", self._private_message())
            await self._step("Nonce", self._nonce())
            await self._step("Text", self._text())
        finally:
            is_urgent.reset(urgency)
        await self._step("Clock", self._clock())

    async def _step(self, name: str, work: Awaitable[str]) -> None:
        try:
            self.results.append(f"ok   {name}: {await work}")
        except Exception as error:
            self.failures += 1
            self.results.append(f"FAIL {name}: {_why(error)}")

    async def _gateway(self) -> str:
        if self._guild.shard_id in self._bot.disconnected:
            raise _Failed("disconnected. If that lasts, check the bot's network")
        if not math.isfinite(self._bot.latency):
            return "connected, with no heartbeat timed yet"
        return _milliseconds(self._bot.latency)

    async def _request(self) -> str:
        began = time.monotonic()
        async with asyncio.timeout(PATIENCE):
            await self._guild.fetch_member(self._guild.me.id)
        return _milliseconds(time.monotonic() - began)

    async def _pictures(self) -> None:
        places = await servers.places(self._bot.db, self._guild.id)
        slots = [slot for slot in sorted(places) if slot not in _NOT_CHANNELS]
        if not slots:
            await self._step("Pictures", self._picture("", 0))
        for slot in slots:
            if self._guild.get_role(places[slot]) is None:
                await self._step(f"Picture in {slot}", self._picture(slot, places[slot]))

    async def _picture(self, slot: str, place: int) -> str:
        channel = self._guild.get_channel(place)
        if channel is None:
            raise _Failed("there is no channel. Run /host setup")
        missing = access.lacking(channel.permissions_for(self._guild.me), access.POSTING, in_channel=True)
        if missing:
            raise _Failed(f"I lack {listed(missing)} there")
        async with probing(self._bot, place, self._interaction.id) as probe:
            message = await probe.post(picture=True)
        self._working[slot] = place
        if not message.attachments:
            raise _Failed("the post arrived without it")
        return "posted and deleted"

    async def _private_message(self) -> str:
        async with asyncio.timeout(PATIENCE):
            channel = await private_channel(self._bot, self._interaction.user.id)
        async with probing(self._bot, channel, self._interaction.id) as probe:
            await probe.post()
        self._working["private"] = channel
        return "sent and deleted"

    def _quietest_channel(self) -> AbstractAsyncContextManager[Probe]:
        if not self._working:
            raise _Failed("not tried, because no channel took a post")
        channel = self._working.get(HOST_LOG) or self._working.get("private") or min(self._working.values())
        return probing(self._bot, channel, self._interaction.id)

    async def _nonce(self) -> str:
        nonce = new_nonce()
        async with self._quietest_channel() as probe:
            first = await probe.post(nonce=nonce)
            second = await probe.post(nonce=nonce)
        if first.id != second.id:
            raise _Failed("sent twice and posted twice, so a retry could double a post")
        return "sent twice, posted once"

    async def _text(self) -> str:
        async with self._quietest_channel() as probe:
            posted = await probe.post(_SAMPLE)
            read = await probe.channel.fetch_message(posted.id)
        _check_unchanged(probe.worded(_SAMPLE), read.content)
        return "read back unchanged"

    async def _clock(self) -> str:
        ahead = self._bot.clock.offset.total_seconds()
        skew = f"Discord's is {ahead:+.2f} s from this machine's"
        if abs(ahead) > _MOST_SKEW:
            raise _Failed(f"{skew}. Deadlines allow for that, but turn on the machine's time sync")
        if not self._working:
            return f"{skew}, to the nearest second or so"
        return skew


def _check_unchanged(sent: str, read: str) -> None:
    for start in range(max(len(sent), len(read))):
        if sent[start : start + 1] != read[start : start + 1]:
            around = slice(start, start + 8)
            raise _Failed(f"{sent[around]!a} came back as {read[around]!a}")


def _why(error: Exception) -> str:
    if isinstance(error, (_Failed, NotTidied)):
        return str(error)
    if isinstance(error, discord.HTTPException) and error.code in _CURES:
        return f"error {error.code}. {_CURES[error.code]}"
    if isinstance(error, TimeoutError):
        return f"no answer in {PATIENCE} s"
    if not isinstance(error, NETWORK_ERRORS):
        log.error("A step of the self-test failed", exc_info=error)
    return reason(error)


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms"


def _report(results: list[str], failures: int) -> list[Post]:
    verdict = f"⚠️ {count(failures, 'step')} failed." if failures else "✅ Every step passed."
    blocks = [
        f"{_PACKAGE} {_own_version()}, discord.py {discord.__version__}, "
        f"Python {platform.python_version()}, {platform.system()}"
    ]
    for result in results:
        line = result.replace("`", "'")
        if len(blocks[-1]) + len(line) > _BLOCK_LENGTH:
            blocks.append(line)
        else:
            blocks[-1] += f"\n{line}"
    first, *rest = [f"```\n{block}\n```" for block in blocks]
    opening = lines("## Live test", f"{verdict} This report holds no names or secrets, so you can share it.", first)
    return [Post(text=text) for text in (opening, *rest)]


def _own_version() -> str:
    """A checkout runs without being installed."""
    project = Path(__file__).parents[2] / "pyproject.toml"
    try:
        return metadata.version(_PACKAGE)
    except metadata.PackageNotFoundError:
        if not project.exists():
            return "of an unknown version"
        return str(tomllib.loads(project.read_text("utf-8"))["project"]["version"])
