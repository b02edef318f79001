"""Acknowledging an interaction. Discord lets only one acknowledgement through, and whoever made it acts."""

import logging
from collections import deque
from contextvars import ContextVar
from datetime import datetime, timedelta

import aiohttp
import discord

log = logging.getLogger(__name__)
_ALREADY_ACKNOWLEDGED = 40060
_TOO_MANY_REQUESTS = 429
_WARN_EVERY = timedelta(minutes=10)
_SECOND_COPY = (
    "Something else answered a command first (error 40060), so I did not carry it out. A second copy of the bot is "
    "running with this token. Stop it, or if you can't find it, reset the token on the application's Bot page and "
    "put the new one in .env."
)
_tries = ContextVar("tries", default=0)
"""The requests of this task's acknowledgement that may have taken effect. discord.py retries without saying so."""


async def count_request(session: object, context: object, request: object) -> None:
    _tries.set(_tries.get() + 1)


async def discount_if_limited(session: object, context: object, request: aiohttp.TraceRequestEndParams) -> None:
    if request.response.status == _TOO_MANY_REQUESTS:
        _tries.set(_tries.get() - 1)


class Acknowledger:
    def __init__(self) -> None:
        self.answered = deque[int](maxlen=500)
        self._warned: datetime | None = None

    async def claim(self, interaction: discord.Interaction[discord.Client]) -> bool:
        """Whether the interaction is ours to carry out."""
        if interaction.id in self.answered:
            return False
        self.answered.append(interaction.id)
        _tries.set(0)
        try:
            await interaction.response.defer(ephemeral=True)
        except discord.NotFound:
            log.warning("A command was not acknowledged within Discord's 3 seconds, so it was not carried out")
            return False  # too late: Discord has told them that it failed, so it must not happen
        except discord.HTTPException as error:
            may_be_our_own = _tries.get() > 1
            if error.code == _ALREADY_ACKNOWLEDGED and not may_be_our_own:
                self._warn_of_second_copy()
                return False
        except (aiohttp.ClientError, OSError):
            pass  # it may have got through all the same
        return True

    def _warn_of_second_copy(self) -> None:
        now = discord.utils.utcnow()
        if self._warned is None or now - self._warned >= _WARN_EVERY:
            self._warned = now
            log.error(_SECOND_COPY)
