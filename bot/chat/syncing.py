"""Telling Discord what the commands are. It keeps the last list, so matches go on while this fails."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat.reasons import is_refusal, reason

log = logging.getLogger(__name__)
_START_WAITS = 3
_FIRST_PAUSE = 2
_LONGEST_PAUSE = 900


class CommandSync:
    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Waits for the first try, but not for long: a rate limit can hold it for hours."""
        tried = asyncio.Event()
        self._task = asyncio.create_task(self._keep_trying(tried))
        with suppress(TimeoutError):
            async with asyncio.timeout(_START_WAITS):
                await tried.wait()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _keep_trying(self, tried: asyncio.Event) -> None:
        pause = _FIRST_PAUSE
        while True:
            try:
                await self._tree.sync()
                log.info("The commands are synced")
                return
            except Exception as error:
                _log_failure(error, pause)
            finally:
                tried.set()
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)


def _log_failure(error: Exception, pause: int) -> None:
    text = f"Could not sync the commands ({reason(error)}). Matches go on, and I will try again in {pause} s."
    if isinstance(error, discord.HTTPException) and error.status == 400:
        text += f" Check that Guild Install is on, on the application's Installation page. Discord said: {error}"
    log.log(logging.ERROR if is_refusal(error) else logging.WARNING, text)
