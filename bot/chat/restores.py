"""Noticing that the database was restored from a backup: Discord then holds posts of ours that it does not."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

import discord

from bot.audience import ANNOUNCEMENTS, HOST_LOG, channel, confessional
from bot.changes import correspondents, decided
from bot.chat.core import Bot
from bot.chat.messages import NETWORK_ERRORS, history, is_barred, patiently
from bot.chat.pacing import is_urgent
from bot.chat.self_test import HEADING
from bot.hosting import Action, Change, Hosted
from bot.post import Post
from bot.store import database, matches, outbox, servers
from bot.text import lines, plain

log = logging.getLogger(__name__)
_PAGE = 100
_USUAL_NAMES = (HOST_LOG, ANNOUNCEMENTS)
_LOST_DISK = (
    "My disk was lost, or I was started on another database. Whoever runs me should stop me, restore a backup, "
    "and keep the database on a disk that lasts. To begin afresh instead, use `/host setup`."
)
_NEWS = "⚠️ **I have been restored from a backup, and have lost what happened after it.**"
_FOR_EVERYONE = "Any match is paused where the backup left it, until the hosts have caught me up."
_FOR_A_PLAYER = (
    "Any open round is paused. Nothing that you sent since counts unless you confirm it. `/status` shows what does."
)
_FOR_HOSTS = lines(
    "Any match is paused, and nothing that was sent since counts unless its player confirms it.",
    "- If there is a newer backup, stop me and restore that one.",
    "- Otherwise compare `/host status` with the announcements and the players' threads. For each lost round, "
    "enter what is missing with `/host bid`, and use `/host close`.",
    "- Check `/season standings` and `/host garnets`. If the clock is still paused, use `/host resume`.",
)


class Restores:
    """Each place is checked once after a start, before any message is placed or any clock acts."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._last_sent: dict[int, int] = {}
        """By destination, as it was at the start. One that has been checked is taken out."""
        self._were_waiting: set[int] = set()
        self._turns = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._checked: set[int] = set()
        self._halted: set[int] = set()
        self._is_new = False
        self._started = bot.clock.now()

    async def note_what_is_known(self) -> None:
        self._last_sent = await outbox.last_sent(self.bot.db)
        self._were_waiting = set(await outbox.destinations(self.bot.db))
        self._is_new = not self._last_sent and not self._were_waiting

    async def check_every_server(self) -> None:
        is_urgent.set(lambda: False)
        for guild in self.bot.guilds:
            with suppress(*NETWORK_ERRORS, database.Error):  # it is checked again before anything happens there
                await self.check_server(guild.id)
                if self._is_new:
                    await self._check_for_a_lost_disk(guild)
        self._is_new = False

    async def _check_for_a_lost_disk(self, guild: discord.Guild) -> None:
        """A host without a volume starts each time on an empty disk. The bot's old channels give that away."""
        own = [each for each in guild.text_channels if guild.me in each.overwrites or each.name in _USUAL_NAMES]
        for place in sorted(own, key=lambda each: each.name != HOST_LOG)[: len(_USUAL_NAMES)]:
            found = await history(self.bot, place.id, 0, most=_PAGE)
            if any(each.author == self.bot.user and each.created_at < self._started for each in found):
                log.error("THE DATABASE IS NEW, but server %s already has my posts. %s", guild.id, _LOST_DISK)
                post = Post(to=channel(place.id), text=f"🚨 **I have forgotten this server.** {_LOST_DISK}")
                await self.bot.hosting.change(guild.id, None, Change([post]))
                return

    async def check_server(self, server: int) -> None:
        if server in self._checked:
            return
        async with self._turns[server]:
            place = (await servers.places(self.bot.db, server)).get(ANNOUNCEMENTS, 0)
            if place in self._last_sent:
                await self._check(place, await self._posts_since(place), [server])
            self._checked.add(server)

    async def _posts_since(self, channel: int) -> list[discord.Message]:
        try:
            return await patiently(partial(history, self.bot, channel, self._last_sent[channel], most=_PAGE))
        except discord.HTTPException as error:
            if is_barred(error):
                return []
            raise

    async def check_confessional(self, account: int, found: list[discord.Message]) -> None:
        """Within one round, only the receipts show it."""
        if account in self._last_sent:
            with_tables = {*self._last_sent, *self._were_waiting, *self.bot.first_sent}  # those posts are no receipts
            found = [message for message in found if message.channel.id not in with_tables]
            await self._check(account, found, await matches.servers_of(self.bot.db, account))

    async def _check(self, destination: int, found: list[discord.Message], at_stake: list[int]) -> None:
        """A courier records each post before it sends the next, so one in each process may have gone unrecorded."""
        is_waiting = bool(await outbox.envelopes(self.bot.db, destination))
        may_be_unrecorded = [destination in self._were_waiting, is_waiting].count(True)
        unknown = [message.id for message in found if self._is_unknown(destination, message)]
        if len(unknown) > may_be_unrecorded:
            for server in at_stake:
                action = Action(0, None, self.bot.clock.now(), once=f"restored:{server}:{max(unknown)}")
                with suppress(database.Repeated):
                    await self.bot.hosting.change(server, action, partial(self._halt, server, action))
        self._last_sent.pop(destination, None)

    def _is_unknown(self, destination: int, message: discord.Message) -> bool:
        """Answers to commands, replies and the live test's posts don't go by the outbox."""
        if message.author != self.bot.user or message.type is not discord.MessageType.default:
            return False
        is_an_answer = message.webhook_id or message.interaction_metadata or message.reference
        if is_an_answer or message.content.startswith(HEADING):
            return False
        return self._last_sent.get(destination, inf) < message.id < self.bot.first_sent.get(destination, inf)

    async def _halt(self, server: int, action: Action) -> Change:
        if server in self._halted:
            return Change()
        change = Change([Post(to=HOST_LOG, text=lines(_NEWS, _FOR_HOSTS), pings_hosts=True)])
        change.posts.append(Post(to=ANNOUNCEMENTS, text=lines(_NEWS, _FOR_EVERYONE)))
        moment = await self.bot.hosting.moment(server, action)
        for hosted in await self.bot.hosting.live(server):
            change.posts += _for_players(hosted)
            change.include(*decided(hosted, hosted.game.halt, moment))
        self._halted.add(server)
        return change


def _for_players(hosted: Hosted[Any]) -> list[Post]:
    text = lines(_NEWS, _FOR_A_PLAYER, f"📍 In **{plain(hosted.game.server_name(hosted.state) or '')}**")
    return [Post(to=confessional(account), text=text) for account in sorted(correspondents(hosted))]
