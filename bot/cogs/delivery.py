"""Emptying the outbox: each destination in order, and none holding up another."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.audience import Confessional
from bot.chat import guard, stranded
from bot.chat.core import Bot
from bot.chat.courier import Courier, NotYet, Refused
from bot.chat.messages import NETWORK_ERRORS
from bot.chat.pacing import is_urgent
from bot.store import outbox, ties

log = logging.getLogger(__name__)
_AT_ONCE = 96  # more than one server can keep busy; each may hold a picture in memory
_LAST_WORDS = 2.0
_TURNS_TO_SEND = 3
"""The turns of the event loop in which aiohttp writes out a request."""


@dataclass
class _Rest:
    timer: asyncio.TimerHandle
    refused: bool


class Delivery(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._queue: dict[int, None] = {}
        self._running: dict[int, asyncio.Task[None]] = {}
        self._resting: dict[int, _Rest] = {}
        self._failures: dict[int, int] = {}
        self._urgent: set[int] = set()
        self._unsure: set[int] = set()
        """Destinations whose first post may have arrived without our knowing."""
        self._followers = defaultdict[int, set[int]](set)
        """By destination, those that try again when its courier stops."""
        self._stopped = False
        bot.hosting.on_post = self.wake

    async def cog_load(self) -> None:
        self._unsure.update(await outbox.destinations(self.bot.db))

    async def cog_unload(self) -> None:
        self._stopped = True
        for rest in self._resting.values():
            rest.timer.cancel()
        tasks = list(self._running.values())
        if tasks:
            await asyncio.wait(tasks, timeout=_LAST_WORDS)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_ready")
    async def on_shard_back(self, shard: int) -> None:
        for destination in await outbox.destinations(self.bot.db):
            if not self._was_refused(destination):
                self._retry(destination)

    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_change(
        self, before: object, after: discord.Role | discord.abc.GuildChannel | discord.Member
    ) -> None:
        await self.on_mended(after.guild.id)
        tie = await self.bot.tie_of(after.id)
        with suppress(*NETWORK_ERRORS):  # the next post looks again
            if tie and not tie.trouble:
                await guard.note_trouble(self.bot, tie, await guard.trouble_with(self.bot, tie, None))

    @commands.Cog.listener()
    async def on_mended(self, server: int) -> None:
        """Something in the server may have been put right, so its waiting posts get another try."""
        for waiting in await outbox.backlog(self.bot.db, server):
            is_shut_confessional = isinstance(waiting.audience, Confessional) and waiting.destination in self._resting
            has_a_channel = server in await ties.of_account(self.bot.db, waiting.destination)
            if has_a_channel or not is_shut_confessional:  # no change in a server opens a private chat
                self._retry(waiting.destination)

    @commands.Cog.listener()
    async def on_confessional_open(self, account: int) -> None:
        self._retry_if_refused(account)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_mended(guild.id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._retry_if_refused(thread.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self._retry_if_refused(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.guild_id, event.thread_id)

    async def _channel_deleted(self, server: int, channel: int) -> None:
        await stranded.close_matches_in(self.bot, server, channel)
        tie = await self.bot.tie_of(channel)
        if tie:
            await guard.note_trouble(self.bot, tie, guard.GONE)
        self._retry_if_refused(channel)  # its courier drops what was waiting

    def _retry_if_refused(self, destination: int) -> None:
        if self._was_refused(destination):
            self._retry(destination)

    def _was_refused(self, destination: int) -> bool:
        return destination in self._resting and self._resting[destination].refused

    def wake(self, destination: int, urgent: bool = False) -> None:
        if urgent:
            self._urgent.add(destination)
        if destination not in self._running and destination not in self._resting:
            self._queue[destination] = None
        if destination in self._urgent and destination in self._queue:
            self._start(destination)
        self._fill()

    def _retry(self, destination: int) -> None:
        if destination in self._resting:
            self._resting.pop(destination).timer.cancel()
        self.wake(destination)

    def _fill(self) -> None:
        while self._queue and len(self._running) < _AT_ONCE:
            self._start(next(iter(self._queue)))

    def _start(self, destination: int) -> None:
        del self._queue[destination]
        if not self._stopped:
            self._running[destination] = asyncio.create_task(self._deliver(destination))

    async def _deliver(self, destination: int) -> None:
        is_urgent.set(lambda: destination in self._urgent)
        courier = Courier(self.bot, destination, unsure=destination in self._unsure)
        try:
            await self._let_receipts_pass(destination)
            await courier.deliver(lambda: self._stopped)
            self._urgent.discard(destination)
        except NotYet as waiting:
            self._followers[waiting.behind].add(destination)
            self.wake(waiting.behind)  # it may have finished in the meantime
        except Exception as error:
            self._rest(destination, error, courier.progressed)
        else:
            self._failures.pop(destination, None)
        finally:
            if courier.unsure:
                self._unsure.add(destination)
            else:
                self._unsure.discard(destination)
            del self._running[destination]
        for follower in self._followers.pop(destination, ()):
            self.wake(follower)
        self._fill()

    async def _let_receipts_pass(self, destination: int) -> None:
        """A bid wakes two couriers at once, and the host log's must not cut in while the receipt is being sent."""
        if destination not in self._urgent:
            for _ in range(_TURNS_TO_SEND):
                await asyncio.sleep(0)

    def _rest(self, destination: int, error: Exception, progressed: bool) -> None:
        refused = isinstance(error, Refused)
        if refused or isinstance(error, NETWORK_ERRORS):
            log.warning("Posts for %s must wait: %r", destination, error)
        else:
            log.error("Posts for %s must wait: %r", destination, error, exc_info=error)
        earlier = 0 if progressed else self._failures.get(destination, 0)
        self._failures[destination] = earlier + 1
        seconds = _back_off(earlier, refused=refused)
        timer = asyncio.get_running_loop().call_later(seconds, self._retry, destination)
        self._resting[destination] = _Rest(timer, refused)


def _back_off(earlier_failures: int, *, refused: bool) -> float:
    """Every refusal counts toward a ban of the bot's address, so those wait much longer."""
    doubled = 2.0 ** min(earlier_failures, 12)
    if refused:
        return min(60 * doubled, 3600)
    return min(doubled / 2, 60)
