"""Keeping under Discord's 50 requests a second, with receipts first and the servers taking turns.

discord.py slows down only after a 429, and too many of those get the bot's address blocked.
"""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextvars import ContextVar

import aiohttp
from discord.http import HTTPClient

PER_SECOND = 50
_WINDOW = 1.03  # a little over, because requests don't all take equally long to arrive
_RESERVED = 1
_URGENT_SHARE = 15
"""The requests in a second that one server may put ahead of the others."""
_UNLIMITED = {"interactions", "webhooks"}
_CATCH_UP = 0.15
"""Seconds of unused turns that bulk work may make up for."""
_SWEEP_EVERY = 60

is_urgent: ContextVar[Callable[[], bool]] = ContextVar("is_urgent", default=lambda: True)
"""Work that nobody is waiting for says so here."""
for_server: ContextVar[int | None] = ContextVar("for_server", default=None)
"""Whose work it is, so that one busy server can't take another's turn."""


class Pacer:
    def __init__(self) -> None:
        self._starts = deque[float](maxlen=PER_SECOND)
        self._bulk = asyncio.Lock()
        self._next_bulk = 0.0
        self._turns = defaultdict[int | None, asyncio.Lock](asyncio.Lock)
        self._jumps = defaultdict[int, deque[float]](lambda: deque(maxlen=_URGENT_SHARE))

    def trace(self) -> aiohttp.TraceConfig:
        """Hooked in below discord.py, so that its own retries are counted too."""

        async def on_start(session: object, context: object, request: aiohttp.TraceRequestStartParams) -> None:
            if _UNLIMITED.isdisjoint(request.url.parts):
                await self.take_turn()

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(on_start)
        return trace

    async def take_turn(self) -> None:
        server = for_server.get()
        if is_urgent.get()() and self._may_jump_the_queue(server):
            await self._room(PER_SECOND)
            return
        async with self._turns[server], self._bulk:
            # Spread evenly, so that a receipt never finds the whole second used up in one burst.
            await asyncio.sleep(self._next_bulk - time.monotonic())
            await self._room(PER_SECOND - _RESERVED)
            self._next_bulk = max(self._next_bulk, time.monotonic() - _CATCH_UP) + _WINDOW / PER_SECOND

    def _may_jump_the_queue(self, server: int | None) -> bool:
        if server is None:
            return True
        jumps = self._jumps[server]
        now = time.monotonic()
        if len(jumps) == _URGENT_SHARE and now - jumps[0] < _WINDOW:
            return False
        jumps.append(now)
        return True

    async def _room(self, most: int) -> None:
        while len(self._starts) >= most:
            wait = self._starts[-most] + _WINDOW - time.monotonic()
            if wait <= 0:
                break
            await asyncio.sleep(wait)
        self._starts.append(time.monotonic())


def sweep_rarely(http: HTTPClient) -> None:
    """discord.py looks through all its rate-limit buckets whenever it adds one, and thousands take milliseconds."""
    sweep = getattr(http, "_try_clear_expired_ratelimits", None)
    last = time.monotonic()

    def now_and_then() -> None:
        nonlocal last
        if sweep and time.monotonic() - last >= _SWEEP_EVERY:
            last = time.monotonic()
            sweep()

    http._try_clear_expired_ratelimits = now_and_then  # type: ignore[method-assign]
