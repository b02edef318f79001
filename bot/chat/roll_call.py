"""Finding members over the gateway: one message for them all, which costs no request and needs no intent."""

import asyncio
from collections.abc import Collection
from datetime import datetime, timedelta

import aiohttp
import discord

_MOST = 100
"""Discord looks up no more at once."""
_PATIENCE = 1  # seconds
_SILENCE = timedelta(minutes=1)
"""A connection that has died looks alive for this long."""


class RollCall:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._unanswered: datetime | None = None

    def is_possible(self, server: int, accounts: Collection[int]) -> bool:
        if self._unanswered and discord.utils.utcnow() - self._unanswered < _SILENCE:
            return False
        if self._client.get_guild(server) is None or self._client.is_ws_ratelimited():
            return False
        return 0 < len(accounts) <= _MOST

    async def present(self, server: int, accounts: Collection[int]) -> list[discord.Member]:
        """Whoever is left out may be in the server all the same: discord.py gives an empty list at a reconnect."""
        guild = self._client.get_guild(server)
        if guild is None:
            return []
        try:
            async with asyncio.timeout(_PATIENCE):
                return await guild.query_members(user_ids=sorted(accounts), limit=_MOST, cache=False)
        except (TimeoutError, OSError, aiohttp.ClientError, discord.ConnectionClosed):
            self._unanswered = discord.utils.utcnow()
            return []
