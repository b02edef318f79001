"""Discord's clock. It stamps every bid, so deadlines go by it, and not by this machine's."""

from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

_ID_TICK = timedelta(milliseconds=1)
_HEADER_TICK = timedelta(seconds=1)
_ID_LASTS = timedelta(minutes=5)


class Clock:
    def __init__(self) -> None:
        self.offset = timedelta()
        """How far Discord's clock is ahead of this machine's."""
        self._last_id: datetime | None = None

    def now(self) -> datetime:
        return discord.utils.utcnow() + self.offset

    def saw_id(self, snowflake: int, asked: datetime) -> None:
        """Learn from an id that Discord has just made, for a request sent at `asked` by this machine's clock."""
        self._last_id = discord.utils.utcnow()
        self._fit(discord.utils.snowflake_time(snowflake), _ID_TICK, asked)

    def saw_header(self, date: datetime, asked: datetime) -> None:
        """Every answer has a date, but in whole seconds and from a proxy, so a recent id counts for more."""
        if self._last_id is None or abs(asked - self._last_id) > _ID_LASTS:
            self._fit(date, _HEADER_TICK, asked)

    def _fit(self, stamp: datetime, tick: timedelta, asked: datetime) -> None:
        """The stamp was made between the asking and now. The offset moves only as far as it must to allow that."""
        least = stamp - discord.utils.utcnow()
        most = stamp + tick - asked
        self.offset = min(max(self.offset, least), most)

    async def on_request(self, session: object, context: SimpleNamespace, request: object) -> None:
        context.asked = discord.utils.utcnow()

    async def on_answer(self, session: object, context: SimpleNamespace, end: aiohttp.TraceRequestEndParams) -> None:
        headers = end.response.headers
        is_live_answer = "api" in end.url.parts and "Age" not in headers  # an attachment may be cached
        if is_live_answer and "Date" in headers:
            self.saw_header(parsedate_to_datetime(headers["Date"]), context.asked)
