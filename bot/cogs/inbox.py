"""Messages in confessionals: read in order and once each, including those that came while the bot was away."""

import asyncio
import logging
import zlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext, suppress
from datetime import timedelta
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.chat import alerts, guard, whereabouts
from bot.chat.core import Bot
from bot.chat.floods import Flood, Floods
from bot.chat.messages import NETWORK_ERRORS, history, is_barred, patiently, private_channel
from bot.chat.pacing import for_server, is_urgent
from bot.chat.replies import NOT_SAVED
from bot.chat.restores import Restores
from bot.chat.whereabouts import Whereabouts
from bot.cogs import hearing
from bot.hosting import Action, Change, Damaged, Hosted
from bot.main_match import Round
from bot.post import Post
from bot.store import actions, database, matches, outbox, ties
from bot.store.ties import Tie

log = logging.getLogger(__name__)
_Read = Callable[[], Awaitable[list[discord.Message]]]
_IN_FLIGHT = timedelta(minutes=5)
_AFTERMATH = timedelta(days=7)
"""For this long after a match, what its players wrote while the bot was away is still looked for."""
_READERS = 16
_PAUSES = (0.5, 1, 2, 4)
"""Seconds between tries at a history."""
_FLOODED = "❌ **Not placed.** {} Commands such as `/bid` still work."
_KINDS = (discord.MessageType.default, discord.MessageType.reply)
_PRIVATE_SHARD = 0
"""The only one that carries private messages."""


class Inbox(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._turns = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._caught_up: set[int] = set()
        """Accounts with no unread gap. It is replaced at a disconnect, so a read under way then counts for nothing."""
        self._latest: dict[int, int] = {}
        """The id of each account's last message to come while it had a gap."""
        self._floods = Floods(100, "messages")
        self._tasks: set[asyncio.Task[None]] = set()
        self._reading = asyncio.Semaphore(_READERS)
        self._closing = asyncio.Semaphore(_READERS)
        self._unsaved: set[int] = set()
        """Messages that could not be saved. Their senders were told so, and they must never be placed later."""
        self._unreadable: set[int] = set()
        """Accounts whose history Discord keeps refusing."""
        self._restores = Restores(bot)
        bot.add_requests(hearing.Hear, hearing.Status)
        bot.controls["which"] = whereabouts.chosen
        bot.hosting.before_close.append(self._before_close)

    async def cog_load(self) -> None:
        await self._restores.note_what_is_known()

    async def cog_unload(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not await self._is_in_own_confessional(message) or message.type not in _KINDS:
            return
        account = message.author.id
        if message.guild is None:
            self.bot.heard_in[account] = message.channel.id
            self.bot.dispatch("confessional_open", account)
        async with self._turns[account]:
            try:
                if account in self._caught_up:
                    await self._hear(message)
                else:
                    await self._catch_up_to(message)
            except NETWORK_ERRORS:
                self._catch_up_soon(account, 0.5)  # reading it now would put it ahead of older messages
            except database.Error:
                await self._not_saved(message)

    async def _is_in_own_confessional(self, message: discord.Message) -> bool:
        if message.guild is None:
            return not message.author.bot
        tie = await self.bot.tie_of(message.channel.id)
        return tie is not None and tie.account == message.author.id

    async def _hear(self, message: discord.Message) -> None:
        if message.id in self._unsaved:
            return
        tie = await self.bot.tie_of(message.channel.id)
        action = Action(message.id, message.author.id, message.created_at, typed=True, in_private=tie is None)
        try:
            await self._pass_on(action, message, tie)
        except database.Repeated:
            pass
        except Exception as error:
            if self.bot.is_closed():
                raise  # the next start finds it in the history
            log.error("Message %s was not saved: %r", message.id, error, exc_info=not isinstance(error, database.Error))
            await self._not_saved(message)

    async def _pass_on(self, action: Action, message: discord.Message, tie: Tie | None) -> None:
        found = await self._matches(action, tie)
        try:
            self._check_flood(action, found)
        except Flood as flood:
            posts = [Post(text=_FLOODED.format(flood))] if flood.first else []
            await self.bot.hosting.change(tie.server if tie else None, action, Change(posts))
            return
        await hearing.hear(self.bot, action, found, message)

    async def _not_saved(self, message: discord.Message) -> None:
        """Sent directly, as the outbox is down too. It is a reply, so that a later catch-up skips the message."""
        self._unsaved.add(message.id)
        with suppress(*NETWORK_ERRORS):
            await message.channel.send(NOT_SAVED, reference=message.to_reference(fail_if_not_exists=False))

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message  # pins and link previews come this way too, with no new edit time
        if message.edited_at and await self._is_in_own_confessional(message):
            digest = zlib.crc32(message.content.encode(errors="replace"))
            once = f"edit:{message.id}:{message.edited_at.timestamp()}:{digest}"
            await self._changed(
                message.author.id, message.id, once, message.content, await self.bot.tie_of(event.channel_id)
            )

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        tie = await self.bot.tie_of(event.channel_id)
        account = tie.account if tie else None
        if event.guild_id is None:
            account = await outbox.account_of(self.bot.db, event.channel_id)
        if account:
            await self._changed(account, event.message_id, f"delete:{event.message_id}", None, tie)

    async def _changed(self, account: int, message: int, once: str, text: str | None, tie: Tie | None) -> None:
        action = Action(
            message, account, self.bot.clock.now(), typed=True, once=once, revises=True, in_private=tie is None
        )
        async with self._turns[account]:
            found = await self._matches(action, tie)
            if not found.matches or not await actions.happened(self.bot.db, str(message)):
                return
            with suppress(Flood, database.Repeated):
                self._check_flood(action, found)
                await hearing.changed(self.bot, action, found, text)

    @commands.Cog.listener("on_shard_disconnect")
    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_connect")
    async def on_gap(self, shard: int) -> None:
        if shard == _PRIVATE_SHARD or self.bot.tied:
            self._caught_up = set()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        if shard == _PRIVATE_SHARD or self.bot.tied:
            games = self.bot.main_matches
            seated = await matches.seated(self.bot.db, *games)
            just_finished = await matches.finished_since(self.bot.db, self.bot.clock.now() - _AFTERMATH, *games)
            for account in dict.fromkeys([*seated, *just_finished]):
                self._catch_up_soon(account, 0)
            self._in_background(self._restores.check_every_server())

    async def _before_close(self, hosted: Hosted[Any], closing: bool) -> None:
        """Neither a close nor a reminder may overlook a message that has been sent."""
        await self._restores.check_server(hosted.server)
        if hosted.game.name not in self.bot.main_matches:
            return
        # A connection can die unnoticed, and Discord can drop an event, so a close trusts only the histories.
        awaited = self._round(hosted).awaited
        unread = [account for account in awaited if closing or account not in self._caught_up]
        if not unread:
            return
        async with nullcontext() if is_urgent.get()() else self._closing:
            reads = [self._catch_up(account, hosted.server) for account in unread]
            for failure in await asyncio.gather(*reads, return_exceptions=True):
                if failure:
                    raise failure
        if closing and self._unreadable.intersection(awaited):
            await alerts.tell_of_unread(self.bot, hosted, self._round(hosted).opened, self._unreadable)

    def _catch_up_soon(self, account: int, delay: float) -> None:
        self._in_background(self._keep_trying(account, delay))

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _keep_trying(self, account: int, delay: float) -> None:
        is_urgent.set(lambda: False)
        while account not in self._caught_up:
            await asyncio.sleep(delay)
            with suppress(*NETWORK_ERRORS, database.Error):
                async with self._reading:
                    if account not in self._caught_up:
                        await self._catch_up(account, account)
            delay = min(2 * delay + 0.5, 60)

    async def _catch_up(self, account: int, queue: int) -> None:
        """The history is fetched before the account's turn is taken, so a wait for it holds up no receipt."""
        for_server.set(queue)
        caught_up = self._caught_up
        latest = self._latest.get(account)
        found = await self._this_rounds_history(account)
        async with self._turns[account]:
            await self._hear_unread(account, found)
            if self._latest.get(account) == latest:  # or the history may lack a message that has come since
                caught_up.add(account)

    async def _catch_up_to(self, message: discord.Message) -> None:
        account = message.author.id
        caught_up = self._caught_up
        self._latest[account] = message.id
        await self._hear_unread(account, [*await self._this_rounds_history(account), message])
        caught_up.add(account)

    async def _hear_unread(self, account: int, found: list[discord.Message]) -> None:
        """Hear whatever is not on record yet, oldest first."""
        told_not_saved = {
            message.reference.message_id for message in found if message.reference and message.author == self.bot.user
        }
        theirs = {message.id: message for message in found if message.author.id == account and message.type in _KINDS}
        for number in sorted(theirs.keys() - told_not_saved):
            if not await actions.happened(self.bot.db, str(number)):
                await self._hear(theirs[number])

    async def _this_rounds_history(self, account: int) -> list[discord.Message]:
        """From the private chat, and from each channel of their own in a server where they play."""
        starts = await self._round_starts(account)
        if not starts:
            return []

        async def read_private_chat() -> list[discord.Message]:
            return await history(self.bot, await private_channel(self.bot, account), min(starts.values()))

        own = [tie for tie in (await ties.of_account(self.bot.db, account)).values() if tie.server in starts]
        pauses = _PAUSES[:1] if account in self._unreadable else _PAUSES
        is_whole = True

        async def attempt(read: _Read, tie: Tie | None = None) -> list[discord.Message]:
            nonlocal is_whole
            try:
                if tie is None or not guard.without_history(self.bot, tie):
                    return await patiently(read, pauses)
            except discord.HTTPException as error:
                if not is_barred(error):
                    raise
            is_whole = False
            if tie:
                await guard.note_trouble(self.bot, tie, await guard.trouble_with(self.bot, tie, None))
            return []

        found = await attempt(read_private_chat)
        for tie in own:
            in_channel = await attempt(partial(history, self.bot, tie.channel, max(starts[tie.server], tie.since)), tie)
            found += in_channel
            newest = max((message.id for message in in_channel if message.author.id == account), default=None)
            if newest and not await actions.happened(self.bot.db, str(newest)):
                # It may be newer than the read of the private chat, and must not overtake what was sent there since.
                again = await attempt(read_private_chat)
                found += [message for message in again if message.author.id == account and message.id < newest]
        if is_whole:
            self._unreadable.discard(account)
        else:
            self._unreadable.add(account)
        await self._restores.check_confessional(account, found)
        return found

    async def _round_starts(self, account: int) -> dict[int, int]:
        """By the server of each of the account's matches, the id to read back to."""
        starts = {}
        for seat in await matches.seats(self.bot.db, account, *self.bot.main_matches):
            with suppress(Damaged):  # a damaged match must not stall the others
                hosted = await self.bot.hosting.load(seat.match)
                await self._restores.check_server(hosted.server)
                start = self._round(hosted).opened - _IN_FLIGHT
                if hosted.game.is_over(hosted.state):
                    start = max(start, self.bot.clock.now() - _AFTERMATH)
                starts[hosted.server] = max(seat.since, discord.utils.time_snowflake(start))
        return starts

    async def _matches(self, action: Action, tie: Tie | None) -> Whereabouts[Any]:
        found = await whereabouts.of(
            self.bot.hosting, action, *self.bot.main_matches, server=tie.server if tie else None
        )
        if found.is_certain and not self._round(found.matches[0]).is_listening(action.sent):
            return Whereabouts()
        return found

    def _round(self, hosted: Hosted[Any]) -> Round:
        return self.bot.main_matches[hosted.game.name].round(hosted.state)

    def _check_flood(self, action: Action, found: Whereabouts[Any]) -> None:
        """Each round starts the count again."""
        rounds = [(hosted.id, self._round(hosted).opened) for hosted in found.matches]
        self._floods.check((action.account, *rounds), action.sent)
