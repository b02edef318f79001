"""The real bot on a simulated server, with no more permissions than its invite link asks for."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord

from bot import client
from bot.chat.core import PERMISSIONS, Bot
from bot.games.stars.game import STARS
from bot.games.stars.rules.match import Match

_LONGEST_PAUSE = 1
"""In seconds. A timer that runs for longer is a deadline."""


class _LiveEnv(simcord.Env):
    """For a person: the date is today's, and no action waits for a deadline."""

    def __init__(self, bot: Bot, settle_timeout: float) -> None:
        super().__init__(bot, settle_timeout=settle_timeout)
        self.backend.advance_clock((datetime.now(UTC) - self.now()).total_seconds())

    def _schedule_timer(self, record: Any, *rest: Any, **named: Any) -> None:
        """simcord sits out every real timer that is due within its patience. Without one, `advance_time` fires it."""
        if record.when - self._virtual_time <= _LONGEST_PAUSE:
            super()._schedule_timer(record, *rest, **named)


@dataclass
class World:
    env: simcord.Env
    guild: simcord.GuildHandle
    general: simcord.ChannelHandle
    host: simcord.MemberActor

    @property
    def bot(self) -> Bot:
        assert isinstance(self.env.bot, Bot)
        return self.env.bot

    def member(self, name: str) -> simcord.MemberActor:
        return self.guild.add_member(self.env.create_user(name.lower(), global_name=name))

    async def command(self, name: str, /, **options: Any) -> simcord.InteractionResult:
        """One of the host's commands."""
        return await self.host.slash(self.general, f"host {name}", **options)

    async def match(self) -> Match:
        hosted = await self.bot.hosting.latest(STARS, self.guild.id)
        assert hosted
        return hosted.state


async def add_server(env: simcord.Env, name: str) -> World:
    guild = env.create_guild(name)
    own_role = next(role for role in env.backend.get_guild(guild.id).roles.values() if role.managed)
    env.backend.edit_role(guild.id, own_role.id, {"permissions": PERMISSIONS.value})
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    host = guild.add_member(env.create_user("host", global_name="Host"), roles=[managers])
    world = World(env, guild, guild.create_text_channel("general"), host)
    await env.settle()
    return world


@asynccontextmanager
async def simulated(
    database: Path, seed: int | None, name: str, patience: float = 20, *, is_live: bool = False
) -> AsyncIterator[World]:
    """`patience` is how many real seconds the bot may take over one step."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    kind = _LiveEnv if is_live else simcord.Env
    env = kind(client.build(database, seed=seed), settle_timeout=patience)
    env.backend.bot_user.name = "When Stars Align"
    await env.start()
    try:
        yield await add_server(env, name)
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
