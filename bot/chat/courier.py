"""Sending one destination's posts, each exactly once, and never a secret to where a player could read it."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple, NoReturn

import discord

from bot.audience import HOST_LOG, Channel, Confessional, Diaries
from bot.chat import alerts, guard, obstacles, readers, stranded, threads
from bot.chat.core import Bot
from bot.chat.messages import TOO_FAST, despite_files, history, is_barred, patiently, private_channel, render
from bot.chat.pacing import for_server
from bot.confessionals import LARGE_CAST
from bot.hosting import Change
from bot.post import Post
from bot.store import outbox, ties
from bot.store.database import Statement
from bot.store.outbox import Destination, Envelope, Waiting
from bot.text import count, plain

log = logging.getLogger(__name__)
_CLOCK_SKEW = timedelta(minutes=5)
_GATHERING = 4  # seconds


class Refused(Exception):
    """A destination that takes nothing until somebody mends it."""


class NotYet(Exception):
    """A post that would give away what another destination has yet to show."""

    def __init__(self, behind: int) -> None:
        self.behind = behind


class _AllDropped(Exception):
    """A destination refused its posts, and none of them was worth keeping."""


class _Check(NamedTuple):
    """Which of a match's players could read the host log, and when."""

    match: int | None
    at: datetime
    readers: list[str]
    is_costly: bool


class Courier:
    def __init__(self, bot: Bot, destination: int, *, unsure: bool) -> None:
        self.bot = bot
        self.destination = destination
        self.unsure = unsure
        """Whether the first waiting post may have arrived without our knowing."""
        self.progressed = False
        self._known = Destination()
        self._check: _Check | None = None

    async def deliver(self, stopped: Callable[[], bool]) -> None:
        if await outbox.trouble(self.bot.db, self.destination):
            await self.bot.db.commit([outbox.remove_superseded(self.destination)])
        while not stopped():
            self._known, posts = await outbox.waiting(self.bot.db, self.destination)
            if not posts:
                return
            is_burst = self._check is not None and self._check.is_costly and len(posts) < outbox.BATCH
            self._check = None  # a check never covers a post that was written after it
            if is_burst:  # these came during the last check, so more may be coming, and one check can serve them all
                await asyncio.sleep(_GATHERING)
                continue
            with suppress(_AllDropped):
                await self._deliver_each(posts, stopped)

    async def _deliver_each(self, posts: list[Waiting], stopped: Callable[[], bool]) -> None:
        for waiting in posts:
            if stopped():
                return
            for_server.set(waiting.server)
            await self._check_turn(waiting)
            try:
                await self._deliver(waiting)
            except discord.HTTPException as error:
                await self._failed(waiting, error)
            self.progressed = True

    async def _check_turn(self, waiting: Waiting) -> None:
        if waiting.post.follows_announcements or waiting.post.follows_channel:
            ahead = await outbox.channel_ahead(self.bot.db, waiting)
            if ahead:
                raise NotYet(ahead)

    async def _deliver(self, waiting: Waiting) -> None:
        if waiting.post.secret and await self._withhold(waiting):
            return
        if waiting.post.pings_hosts:
            waiting = waiting._replace(post=await alerts.with_hosts_pinged(self.bot, waiting.server, waiting.post))
        for wanted in waiting.post.opens_threads:
            await threads.find_or_open(self.bot, waiting.server or 0, self.destination, wanted)
        message = await self._post_in_own_channel(waiting) or await self._post_in_thread(waiting)
        message = message or await self._post(await self._channel(waiting), waiting)
        done = [outbox.remove(waiting.id)]
        if waiting.post.live:
            await self._delete_last(await self._channel(waiting), waiting.post.live)
            done.append(outbox.set_live(waiting.post.live, waiting.server, message))
        await self._record(self._known._replace(last_sent=message, trouble=None), done)
        self.unsure = False

    async def _post_in_own_channel(self, waiting: Waiting) -> int | None:
        """A player's confessional channel, if they have one, and it is safe."""
        if not isinstance(waiting.post.to, Confessional) or waiting.post.in_private:
            return None
        tie = (await ties.of_account(self.bot.db, self.destination)).get(waiting.server)
        if tie is None:
            return None
        pinged = waiting._replace(post=waiting.post.pinging_player(tie.account))
        try:
            message = await self._sent_to_either(tie, waiting, pinged) if self.unsure else None
            if message:
                return message
            if self.unsure:  # the last try's look may be shared, and is older than this one
                self.bot.looks.pop(tie.server, None)
            trouble = await guard.trouble_with(self.bot, tie, waiting.match, is_briefing=waiting.post.is_briefing)
            if trouble is None:
                channel = self.bot.get_partial_messageable(tie.channel)
                message = await self._send(channel, pinged, await render(self.bot, pinged.post))
        except discord.HTTPException as error:
            if not is_barred(error):
                raise
            trouble = guard.barred(tie, error)
        await guard.note_trouble(self.bot, tie, trouble)
        return message

    async def _sent_to_either(self, tie: ties.Tie, in_private: Waiting, in_channel: Waiting) -> int | None:
        """The guard may have judged otherwise at the last try."""
        earlier = await self._already_sent(tie.channel, in_channel)
        if earlier or not tie.trouble:
            return earlier
        return await self._already_sent((await self._channel(in_private)).id, in_private)

    async def _post_in_thread(self, waiting: Waiting) -> int | None:
        """A thread that was deleted or locked is replaced, once."""
        wanted = waiting.post.thread
        if wanted is None:
            return None
        for _ in range(2):
            thread = await threads.find_or_open(self.bot, waiting.server or 0, self.destination, wanted)
            if thread is None:
                break
            try:
                return await self._post(self.bot.get_partial_messageable(thread), waiting)
            except discord.HTTPException as error:
                if not is_barred(error):
                    raise
                await threads.forget(self.bot, self.destination, wanted)
        return None

    async def _post(self, channel: discord.PartialMessageable, waiting: Waiting) -> int:
        earlier = await self._already_sent(channel.id, waiting) if self.unsure else None
        return earlier or await self._send(channel, waiting, await render(self.bot, waiting.post))

    async def _send(self, channel: discord.PartialMessageable, waiting: Waiting, arguments: dict[str, Any]) -> int:
        is_first_try = not self.unsure  # a later one may be answered with the earlier message
        self.unsure = True
        asked = discord.utils.utcnow()
        message, refusal = await despite_files(
            lambda parts: channel.send(**parts, nonce=waiting.nonce), waiting.post, arguments
        )
        self.bot.first_sent.setdefault(self.destination, message.id)
        if is_first_try:
            self.bot.clock.saw_id(message.id, asked)
        if waiting.server and "files" in arguments:
            await self._note_files(waiting.server, waiting.match, refusal)
        return message.id

    async def _note_files(self, server: int, match: int | None, refusal: str | None) -> None:
        """The hosts' status says it until this place takes a file again. The log says it once in a match."""
        if refusal is None:
            self.bot.hosting.stuck[server].pop(self.destination, None)
            return
        text = f"🖼️ A picture or file was refused, so its post went with only its words. {refusal}"
        self.bot.hosting.stuck[server][self.destination] = text
        await alerts.tell_once(self.bot, server, f"no-file:{server}:{match}", text)

    async def _channel(self, waiting: Waiting) -> discord.PartialMessageable:
        channel = self._known.channel
        if channel is None and isinstance(waiting.post.to, Confessional):
            channel = await private_channel(self.bot, self.destination)
        channel = channel or self.destination
        self._known = self._known._replace(channel=channel)
        return self.bot.get_partial_messageable(channel)

    async def _delete_last(self, channel: discord.PartialMessageable, key: str) -> None:
        last = await outbox.live_message(self.bot.db, key)
        if last:
            with suppress(discord.NotFound):
                await channel.get_partial_message(last).delete()

    async def _failed(self, waiting: Waiting, error: discord.HTTPException) -> None:
        """Returns only if the posts behind this one can go on."""
        if is_barred(error):
            trouble = obstacles.why_barred(self.bot, waiting.server, waiting.post.to, self.destination, error)
            if error.code == obstacles.UNKNOWN_CHANNEL:
                await self._give_up_channel(waiting)
            await self._refused(trouble)
        is_this_posts_fault = error.status in (400, 403, 413) and error.code != TOO_FAST
        if not is_this_posts_fault:
            raise error
        await self._rejected(waiting, error)

    async def _already_sent(self, channel: int, waiting: Waiting) -> int | None:
        """A nonce guards a post for only a few minutes. After that, only the channel itself knows."""
        after = max(self._known.last_sent, discord.utils.time_snowflake(waiting.queued - _CLOCK_SKEW))
        read = partial(history, self.bot, channel, after)
        wordings = (waiting.post.text.split(), waiting.post.text_without_pictures.split())
        for message in await (read() if self._known.trouble else patiently(read)):
            is_ours = message.author == self.bot.user and not message.webhook_id
            if is_ours and message.content.split() in wordings:
                return message.id
        return None

    async def _withhold(self, waiting: Waiting) -> bool:
        """Drop a secret if a player could read it, and tell the log whenever that starts or stops."""
        names = await self._readers(waiting)
        withholding = bool(names)
        dropped = [outbox.remove(waiting.id)] if withholding else []
        notices = []
        if withholding != self._known.withholding:
            notices.append(guard.notice(waiting.post.to, self.destination, names))
        if withholding and waiting.post.if_withheld:
            notices.append(Post(to=HOST_LOG, text=waiting.post.if_withheld, pings_hosts=True))
        if dropped or notices:
            await self._record(self._known._replace(withholding=withholding), dropped, waiting.server, notices)
        return withholding

    async def _readers(self, waiting: Waiting) -> list[str]:
        check = self._check
        if check is None or check.match != waiting.match or discord.utils.utcnow() - check.at > readers.LASTS:
            names = await self._seated_readers(waiting)
            is_costly = len(await self.bot.hosting.stakeholders(waiting.server or 0)) > LARGE_CAST
            check = self._check = _Check(waiting.match, discord.utils.utcnow(), names, is_costly)
        return check.readers

    async def _seated_readers(self, waiting: Waiting) -> list[str]:
        server = waiting.server or 0
        try:
            _, members = await readers.of(
                self.bot, server, self.destination, await self.bot.hosting.stakeholders(server, waiting.match)
            )
        except (discord.NotFound, discord.Forbidden) as error:
            if error.code == obstacles.UNKNOWN_SERVER:
                await self._refused(obstacles.NOT_IN_SERVER)
            raise
        return [plain(member.display_name) for member in members]

    async def _give_up_channel(self, waiting: Waiting) -> None:
        """Posts for a slot wait for its next channel. Those for this very channel have nowhere to go."""
        if waiting.server:
            await stranded.close_matches_in(self.bot, waiting.server, self.destination)
        refused = await outbox.envelopes(self.bot.db, self.destination)
        await self._drop([envelope for envelope in refused if isinstance(envelope.audience, Channel | Diaries)])

    async def _refused(self, trouble: str) -> NoReturn:
        refused = await outbox.envelopes(self.bot.db, self.destination)
        kept = await stranded.worth_keeping(self.bot, refused)
        await self._drop(set(refused) - set(kept))
        if not kept:
            await self._record(self._known._replace(trouble=None), [])
            self.unsure = False
            raise _AllDropped
        if trouble != self._known.trouble:
            newest_by_server = {envelope.server: envelope for envelope in kept if envelope.server}
            for envelope in newest_by_server.values():
                await self._tell_of_wait(envelope, trouble)
        raise Refused(trouble)

    async def _drop(self, envelopes: Collection[Envelope]) -> None:
        if envelopes:
            log.info("Dropping %s that %s will not take", count(len(envelopes), "post"), self.destination)
            await self.bot.db.commit([outbox.remove(envelope.id) for envelope in envelopes])

    async def _tell_of_wait(self, envelope: Envelope, trouble: str) -> None:
        where = await alerts.named(self.bot, envelope.server, envelope.audience, self.destination)
        text = f"📬 I can't post to {where}, so the posts are waiting. {trouble}"
        told = await alerts.about(self.bot, envelope, self.destination, text)
        await self._record(self._known._replace(trouble=trouble), [], envelope.server, told)

    async def _rejected(self, waiting: Waiting, error: discord.HTTPException) -> None:
        """Discord will never take this one post, so it must not hold up those behind it."""
        log.error("Discord rejected a post for %s: %s", self.destination, error)
        where = await alerts.named(self.bot, waiting.server, waiting.post.to, self.destination)
        text = f"📬 A post for {where} was rejected, so it was skipped. {obstacles.why_rejected(error)}"
        told = [] if waiting.post.alert else await alerts.about(self.bot, waiting.envelope, self.destination, text)
        await self._record(self._known, [outbox.remove(waiting.id)], waiting.server, told)
        self.unsure = False

    async def _record(
        self,
        known: Destination,
        statements: list[Statement],
        server: int | None = None,
        posts: list[Post] | None = None,
    ) -> None:
        statements = [*statements, outbox.set_destination(self.destination, known)]
        if server and posts:
            await self.bot.hosting.change(server, None, Change(posts, statements=statements))
        else:
            await self.bot.db.commit(statements)
        self._known = known
