"""`run`: host on Discord."""

import asyncio
import atexit
import logging
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from queue import SimpleQueue

import discord
from filelock import FileLock, Timeout

from bot import client, memory, settings, upkeep
from bot.chat.core import Bot, invite_link
from bot.chat.messages import NETWORK_ERRORS
from bot.chat.reasons import is_refusal, reason
from bot.cli import portal
from bot.cli.printing import warn
from bot.game import Refusal

log = logging.getLogger("bot")
_LOG_LINE = "%(asctime)s %(levelname)s %(name)s: %(message)s"
_TOKEN_RESET = 4004  # the code that the gateway closes with
_BLOCKED = 429  # discord.py waits out any ordinary rate limit itself
_SECOND_COPY = "Another copy of the bot is running on {}. Stop it first: two would post everything twice."
_INTENT_IS_OFF = (
    "Discord would not let me read channels, as Message Content Intent has been turned off (4014). "
    "Start the bot again to go on without it, or turn it on again on the application's Bot page."
)
_TIME_TO_CANCEL = 0.5  # seconds
_SWITCH_INTERVAL = 0.001
"""Seconds. After every read and write, the event loop waits this long for each thread that is busy."""


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("--guided", action="store_true", help="go through set-up first, if it is not finished")
    parser.epilog = "DISCORD_TOKEN and STARS_DATABASE are read from the environment, or from .env."


def main(options: Namespace) -> None:
    chosen = settings.load()
    warn(chosen.warnings)
    if getattr(options, "guided", False):  # a program may call this with options of its own
        from bot.cli import setup  # which imports this module

        setup.unless_done(chosen)
        chosen = settings.load()
    token = chosen.usable_token()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    _start_the_log()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    memory.return_it_promptly()
    with alone_on(chosen.database), plain_errors():
        bot = client.build(chosen.database, shard_count=None)
        with upkeep.running(chosen.database, lambda: bot.hosting.has_a_deadline()):
            asyncio.run(_serve(bot, token))


def _start_the_log() -> None:
    """A thread writes it. A click in a Windows console holds up all output, and must not hold up the bot."""
    lines = SimpleQueue[logging.LogRecord]()
    logging.basicConfig(level=logging.INFO, format=_LOG_LINE, handlers=[QueueHandler(lines)])
    logging.getLogger("discord").setLevel(logging.WARNING)
    writer = QueueListener(lines, logging.StreamHandler())
    writer.start()
    atexit.register(writer.stop)


@contextmanager
def alone_on(database: Path, if_taken: str = _SECOND_COPY) -> Iterator[None]:
    try:
        held = FileLock(f"{database.resolve()}.lock", blocking=False).acquire()
    except Timeout:
        raise Refusal(if_taken.format(database)) from None
    except OSError as error:
        raise Refusal(
            f"{database} can't be used ({error.strerror}). Set STARS_DATABASE to a path that you can write."
        ) from None
    with held:
        yield


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except discord.PrivilegedIntentsRequired:
        raise Refusal(_INTENT_IS_OFF) from None
    except (*NETWORK_ERRORS, discord.LoginFailure, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        raise Refusal(_explained(error)) from None


def _explained(error: BaseException) -> str:
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        error = error.__cause__
    if isinstance(error, discord.LoginFailure) or getattr(error, "code", None) == _TOKEN_RESET:
        return "Discord rejected the token. Reset it on the application's Bot page, and put the new one in .env."
    if isinstance(error, discord.HTTPException) and error.status == _BLOCKED:
        return f"Discord is limiting this address ({reason(error)}). Wait an hour before you start the bot again."
    if is_refusal(error) or isinstance(error, discord.ConnectionClosed):
        return f"Discord refused the bot ({reason(error)}). Check the application in the Developer Portal."
    if isinstance(error, discord.HTTPException):
        return f"Discord is having trouble ({reason(error)}). See discordstatus.com, and try again in a few minutes."
    return f"I could not reach Discord ({reason(error)}). Check the network, and try again."


async def _serve(bot: Bot, token: str) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        with suppress(RuntimeError):  # a second Ctrl+C can come after the loop has closed
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, on_signal)

    async def serve() -> None:
        await bot.login(token)
        log.info("The database is %s", bot.db.path)
        log.info("Invite the bot with %s", invite_link(bot))
        assert bot.application
        for switch in portal.switches_to_flip(bot.application):
            log.warning("At %s: %s", portal.ADDRESS, switch)
        await bot.connect()

    async with bot:
        serving = asyncio.create_task(serve())
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()  # raises whatever ended it
        while serving.cancel():  # again and again, as Python 3.11's `wait_for` can lose one
            await asyncio.wait([serving], timeout=_TIME_TO_CANCEL)
        await asyncio.gather(serving, return_exceptions=True)
    log.info("Stopped")
