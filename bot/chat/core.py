"""The bot that the cogs plug into."""

from abc import abstractmethod
from collections import UserDict, deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Self

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.acknowledging import Acknowledger, count_request, discount_if_limited
from bot.chat.clock import Clock
from bot.chat.floods import Floods
from bot.chat.forms import Form
from bot.chat.main_match import MainMatch
from bot.chat.pacing import Pacer, sweep_rarely
from bot.chat.roll_call import RollCall
from bot.chat.syncing import CommandSync
from bot.death_match import TableGame
from bot.game import Game, Model
from bot.hosting import Action, Hosted, Hosting
from bot.post import Reply as Reply
from bot.store import ties
from bot.store.database import Database
from bot.thinking import Painter, Thinker

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    # Only for /host setup. It can't stop others from opening threads without holding that permission itself.
    manage_channels=True,
    manage_roles=True,
    create_public_threads=True,
)
Handler = Callable[..., Awaitable[Reply]]


class Handlers(UserDict[str, Handler]):
    """A second handler under one name would take over the first one's buttons, so that is an error."""

    def __setitem__(self, name: str, handler: Handler) -> None:
        if name in self:
            raise ValueError(f"There is already a handler called {name}")
        super().__setitem__(name, handler)

    def __ior__(self, handlers: Mapping[str, Handler]) -> Self:  # type: ignore[override, misc]
        self.update(handlers)
        return self


class Request(Model):
    """What a player asks of a match, as data with a `verb`, so that it can wait for "which server?".

    These are stored: add fields with defaults, and never rename one.
    """

    @abstractmethod
    async def run(self, bot: "Bot", action: Action, hosted: Hosted[Any]) -> Reply: ...


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(
        client.application_id or 0, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )


class Bot(commands.AutoShardedBot):
    def __init__(
        self,
        database: Path,
        games: Sequence[Game[Any]],
        cogs: Sequence[Callable[["Bot"], commands.Cog]],
        *,
        shard_count: int | None,
        seed: int | None,
        message_content: bool | None = None,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count}
        self.clock = Clock()
        self.acknowledger = Acknowledger()
        trace = Pacer().trace()  # first, as its waiting is no part of a request
        trace.on_request_start.extend([self.clock.on_request, count_request])
        trace.on_request_end.extend([self.clock.on_answer, discount_if_limited])
        self._asks_if_it_may = message_content is None
        self._wanted = discord.Intents(guilds=True, messages=True, message_content=bool(message_content))
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=self._wanted,
            allowed_mentions=discord.AllowedMentions.none(),
            # A user install would offer the commands in servers where the bot is not a member.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            http_trace=trace,
            **shards,
        )
        sweep_rarely(self.http)
        self.db = Database(database)
        self.hosting = Hosting(self.db, games, self.clock.now)
        self.look_ups = Thinker()
        """For slow answers that change nothing, such as a what-if or a map's check."""
        self.urgent_painter = Painter(at_once=4, for_each_server=1)
        """For pictures that somebody is waiting for. It has room to spare, as an animation takes seconds."""
        self.bulk_painter = Painter(at_once=2, for_each_server=2)
        """For the rest. More at once would only take memory, and time from the event loop."""
        self.chance = SystemRandom() if seed is None else Random(seed)
        self.controls = Handlers()
        """What buttons and menus do, by the first part of their id. Posted buttons last: never rename one."""
        self.forms: dict[str, Form] = {}
        """The buttons that first ask for some text. Their handlers get each field as a last argument."""
        self.main_matches: dict[str, MainMatch[Any]] = {}
        self.table_games: dict[str, TableGame[Any]] = {}
        """Both are by the game's name. Each game's cog adds its own."""
        self.requests: dict[str, type[Request]] = {}
        """By verb, what may wait for the answer to "which server?"."""
        self.floods = Floods(300, "commands and taps")
        self.answered = self.acknowledger.answered
        """The latest interactions, since Discord may deliver one twice."""
        self.heard_in: dict[int, int] = {}
        """The private channel of each account that has written, so that an answer need not wait to open it."""
        self.tied: set[int] = set()
        """Every channel that may be a confessional, so that a message in any other costs nothing."""
        self.lately = deque[object](maxlen=2000)
        """What spares a confessional channel a needless post. A restart may forget it."""
        self.roll_call = RollCall(self)
        self.looks: dict[int, Any] = {}
        """By server, the guard's latest look at its players."""
        self.first_sent: dict[int, int] = {}
        """By destination, the first post since the start."""
        self.thread_members: set[tuple[int, int]] = set()
        """Each thread and host that have been put together since the start."""
        self.disconnected: set[int] = set()
        """Shards that are hearing nothing, so that what is cached of their servers may be out of date."""
        self._makers = cogs
        self._command_sync = CommandSync(self.tree)

    async def tie_of(self, channel: int | None) -> ties.Tie | None:
        return await ties.of_channel(self.db, channel) if channel in self.tied else None

    def add_requests(self, *kinds: type[Request]) -> None:
        self.requests |= {kind.model_fields["verb"].default: kind for kind in kinds}

    async def setup_hook(self) -> None:
        if self._asks_if_it_may:  # asking for an intent that is off closes the gateway
            flags = self.application_flags
            self._wanted.message_content = flags.gateway_message_content or flags.gateway_message_content_limited
        await self.db.open()
        self.tied = {tie.channel for tie in await ties.every(self.db)}
        self.hosting.online_since = self.clock.now()
        for make in self._makers:
            await self.add_cog(make(self))
        await self._command_sync.start()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        """A stop cuts off whatever is in flight, and that is no fault."""
        if not self.is_closed():
            await super().on_error(event_method, *args, **kwargs)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.disconnected.add(shard)

    async def on_shard_ready(self, shard: int) -> None:
        self.disconnected.discard(shard)

    on_shard_resumed = on_shard_ready

    async def close(self) -> None:
        self._command_sync.stop()
        for name in list(self.cogs):
            await self.remove_cog(name)
        await super().close()
        await self.db.close()


Interaction = discord.Interaction[Bot]
