"""A limit on how much one person can make the bot do."""

from collections.abc import Hashable
from datetime import datetime, timedelta

from bot.game import Refusal
from bot.text import when

WINDOW = timedelta(minutes=10)


class Flood(Refusal):
    def __init__(self, message: str, *, first: bool) -> None:
        super().__init__(message)
        self.first = first


class Floods:
    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._counts: dict[Hashable, tuple[datetime, int]] = {}

    def check(self, who: Hashable, sent: datetime) -> None:
        """Counted by Discord's timestamps, so that catching up after downtime is no flood."""
        start, number = self._counts.get(who, (sent, 0))
        if sent - start >= WINDOW:
            start, number = sent, 0
        self._counts[who] = (start, number + 1)
        while sent - self._counts[oldest := next(iter(self._counts))][0] >= WINDOW:
            del self._counts[oldest]
        if number >= self._most:
            message = (
                f"That is over {self._most} {self._what} in ten minutes, "
                f"so I am ignoring them until {when(start + WINDOW)}."
            )
            raise Flood(message, first=number == self._most)
