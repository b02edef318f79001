"""Driving the simulated server as people would, and reading what they would see."""

import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import discord

from bot import client
from bot.cogs.deadlines import Deadlines
from bot.rehearsal import transcript
from bot.store import ledger

CASES = Path(__file__).parent / "cases"
NAMES = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf")
HOUR, DAY = 3600, 86400
JUST_AFTER = 120
"""For this many seconds after a close, a slip is only offered."""


def answers(result):
    assert result.acknowledged
    return [message for message in (result.response, *result.followups) if message]


def said(result):
    return "\n".join(message.content for message in answers(result))


async def finish_round(user):
    """Say `/done`, and accept the loss if it asks."""
    (answer,) = answers(await user.slash("done"))
    if controls(answer):
        await user.click(answer, label=controls(answer)[-1].label)


def controls(message):
    return [item for row in getattr(message, "message", message).components for item in row.children]


def _is_post(message):
    return not message.flags.ephemeral and message.type is not discord.MessageType.thread_created


class Server:
    def __init__(self, world):
        self.world, self.env, self.guild, self.general, self.host = (
            world,
            world.env,
            world.guild,
            world.general,
            world.host,
        )
        self.players = []
        self.reads_channels = False

    @property
    def bot(self):
        return self.world.bot

    async def match(self):
        return await self.world.match()

    async def start(self, players=3, garnets=3, **rules):
        await self.command("setup")
        self.players = [self.world.member(name) for name in NAMES[:players]] if isinstance(players, int) else players
        for player in self.players:
            await self.command("add", player=player)
        if garnets:
            await self.command("garnets", balance=garnets)
        if rules:
            assert "Saved" in await self.command("rules", **rules)
        assert "has started" in await self.command("start")
        return self.players

    async def command(self, name, /, **options):
        return await self.slash(self.host, f"host {name}", **options)

    async def slash(self, actor, name, /, **options):
        result = await actor.slash(self.general, name, **options)
        assert all(message.ephemeral for message in answers(result))
        return said(result)

    async def order(self, name, /, label="Confirm", **options):
        """Preview an intervention and confirm it. Returns the preview."""
        preview = answers(await self.world.command(name, **options))[-1]
        text = preview.content
        assert "Preview" in text or preview.components, text
        assert "❌" not in said(await self.host.click(preview, label=label))
        return text

    async def write(self, player, text):
        """Send a private message, and return what the bot answered."""
        sent = await player.send_dm(text)
        return "\n".join(message.content for message in player.user.dm_channel.history() if message.id > sent.id)

    async def play(self, *slips):
        """One round: each player's slip in seat order, then a close."""
        for player, slip in zip(self.players, slips, strict=False):
            if slip:
                assert "Placed" in await self.write(player, f"bid {slip}")
        assert "Done" in await self.close()
        await self.env.advance_time(JUST_AFTER)

    async def close(self):
        """Close by hand, confirming if asked to."""
        result = await self.world.command("close")
        if "Preview" in said(result):
            result = await self.host.click(answers(result)[-1], label="Confirm")
        return said(result)

    def channel(self, where):
        return self.guild.channels[where] if isinstance(where, str) else where.user.dm_channel

    def posts(self, where):
        """With those in the host log's threads, so that no test can miss a leak there."""
        channels = [self.channel(where), *(self.channel(where).threads if where == "host-log" else ())]
        found = [message for channel in channels for message in channel.history() if _is_post(message)]
        return sorted(found, key=lambda message: message.id)

    def thread(self, name):
        """The posts in a player's thread under the host log."""
        (thread,) = [thread for thread in self.channel("host-log").threads if thread.name == name]
        return thread.history()

    def log_itself(self):
        return "\n".join(message.content for message in self.channel("host-log").history() if _is_post(message))

    def text(self, where):
        return "\n".join(message.content for message in self.posts(where))

    def last(self, where):
        return self.posts(where)[-1]

    def file(self, attachment):
        return self.env.backend.cdn.get(attachment.url)

    def transcript(self, where):
        def shown(message):
            extras = [f"[picture: {file.description}]" for file in message.attachments]
            extras += [f"[button: {label}]" for label in transcript.buttons(message)]
            return "\n".join(
                [f"--- {message.author.display_name}", transcript.readable(self.env, message.content), *extras]
            )

        return "\n".join(map(shown, self.posts(where))) + "\n"

    async def balances(self):
        held = await ledger.balances(self.bot.db, self.guild.id)
        return [held.get(player.id, 0) for player in self.players]

    async def to_deadline(self, offset=5):
        await self.env.advance_time(((await self.match()).deadline - self.env.now()).total_seconds() + offset)

    async def restart(self, meanwhile=None, database=None):
        """Stop the bot, let things happen without it, and start a new one."""
        old = self.bot
        await self.env.restart_bot(discord.Client(intents=discord.Intents.none()))
        await old.db.close()
        if meanwhile:
            await meanwhile()
        await self.env.restart_bot(client.build(database or old.db.path, seed=2, message_content=self.reads_channels))

    async def restart_damaged(self):
        """With this server's events overwritten. Its match is then retried for ever."""
        path, failed = self.bot.db.path, Deadlines._failed

        async def overwrite():
            with closing(sqlite3.connect(path)) as db, db:
                db.execute("UPDATE events SET data = '{}' WHERE server = ?", (self.guild.id,))

        async def retry_later(*arguments):  # or the simulator would sit out the first retries in real time
            return await failed(*arguments) + 100

        with patch.object(Deadlines, "_failed", retry_later):
            await self.restart(overwrite)

    def close_private_messages(self, player):
        path = f"/channels/{player.user.dm_channel.id}/messages"
        self.env.inject_error(
            "POST", path, status=403, code=50007, message="Cannot send messages to this user", times=None
        )
