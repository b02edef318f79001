"""Waking each match when it has something to do. Deadlines live in the events, so a restart only re-arms them."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from discord.ext import commands

from bot.audience import HOST_LOG
from bot.chat.core import Bot
from bot.chat.messages import NETWORK_ERRORS
from bot.chat.pacing import is_urgent
from bot.hosting import Change, Damaged, Hosted
from bot.post import Post
from bot.store import database, matches

log = logging.getLogger(__name__)
_BLIP = timedelta(seconds=30)  # Discord asks for routine reconnects, and those are no downtime
_LONGEST_RETRY = 300
_FAILURES_BEFORE_ALERT = 6  # about half a minute


class Deadlines(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._due: dict[int, datetime] = {}
        """When each timer should go off. If that is long past, the computer has slept."""
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._failures: dict[int, int] = {}
        self._down: dict[int, datetime] = {}
        """Since when each disconnected shard has been so."""
        self._started = False
        bot.hosting.on_change = self._arm
        bot.hosting.is_connected = lambda: not self._down
        bot.hosting.has_a_deadline = lambda: bool(self._timers or self._tasks or self._down)

    async def cog_unload(self) -> None:
        self._started = False
        for timer in self._timers.values():
            timer.cancel()
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._down.setdefault(shard, self.bot.clock.now())

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_ready")
    async def on_shard_back(self, shard: int) -> None:
        now = self.bot.clock.now()
        downtime = now - self._down.pop(shard, now)
        if downtime > _BLIP or not self._started:
            self.bot.hosting.online_since = now
        self._started = True
        for match in await matches.live(self.bot.db):
            self._wake_in(match, 0)

    def _arm(self, hosted: Hosted[Any]) -> None:
        if hosted.id in self._tasks:  # a running task looks again before it ends
            return
        seconds = self._seconds_until(hosted)
        if seconds is None or seconds > 0:  # a host may have dealt with what the clock could not
            self._recovered(hosted)
        self._wake_in(hosted.id, seconds)

    def _wake_in(self, match: int, seconds: float | None) -> None:
        now = self.bot.clock.now()
        if match in self._timers:
            self._timers.pop(match).cancel()
            if now - self._due.pop(match) > _BLIP:
                self.bot.hosting.online_since = now
        if seconds is None or not self._started or self._down or match in self._tasks:
            return
        if seconds > 0:
            self._due[match] = now + timedelta(seconds=seconds)
            self._timers[match] = asyncio.get_running_loop().call_later(seconds, self._wake_in, match, 0)
        else:
            self._tasks[match] = asyncio.create_task(self._wake(match))

    async def _wake(self, match: int) -> None:
        is_urgent.set(lambda: False)
        try:
            seconds = await self._catch_up_with_clock(match)
        except Exception as error:  # one match's trouble must not stop the others' deadlines
            seconds = await self._failed(match, error)
        finally:
            del self._tasks[match]
        self._wake_in(match, seconds)

    async def _catch_up_with_clock(self, match: int) -> float | None:
        while True:
            hosted = await self.bot.hosting.load(match)
            seconds = self._seconds_until(hosted)
            if seconds is None or seconds > 0 or self._down:
                self._recovered(hosted)
                return seconds
            await self.bot.hosting.wake(match)

    def _seconds_until(self, hosted: Hosted[Any]) -> float | None:
        due = hosted.game.due(hosted.state)
        return None if due is None else (due - self.bot.clock.now()).total_seconds()

    async def _failed(self, match: int, error: Exception) -> float:
        """Returns how long to wait before the next try."""
        if isinstance(error, NETWORK_ERRORS):
            log.warning("Match %s is held up: %r", match, error)
        else:
            log.error("Match %s is held up: %r", match, error, exc_info=error)
        earlier = self._failures.get(match, 0)
        self._failures[match] = earlier + 1
        with suppress(database.Error):  # it may be what is failing
            await self._tell_hosts(match, error, earlier + 1)
        return min(2.0 ** min(earlier, 9), _LONGEST_RETRY)

    async def _tell_hosts(self, match: int, error: Exception, failures: int) -> None:
        """Their status shows it at once. The log gets one alert, when it has gone on."""
        header = await matches.header(self.bot.db, match)
        if header is None:
            return
        text = self.bot.hosting.stuck[header.server][match] = _why_stuck(error)
        if failures == _FAILURES_BEFORE_ALERT:
            await self.bot.hosting.change(header.server, None, Change([Post(to=HOST_LOG, text=text, alert=True)]))

    def _recovered(self, hosted: Hosted[Any]) -> None:
        if self._failures.pop(hosted.id, None):
            self.bot.hosting.stuck[hosted.server].pop(hosted.id, None)


def _why_stuck(error: Exception) -> str:
    if isinstance(error, Damaged):
        return f"⚠️ A match here is stuck. {error}"
    if isinstance(error, NETWORK_ERRORS):
        return (
            "⚠️ The match's clock is waiting, because Discord won't let me read the confessionals and a bid may be "
            "unread. I keep trying, and you need do nothing."
        )
    return (
        "⚠️ A match here is stuck: something keeps failing on my side, so its clock can't act. I keep trying. "
        "Ask whoever runs the bot to look at its log."
    )
