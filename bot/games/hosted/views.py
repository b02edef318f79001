"""What anybody may know of a match. Posts see this, and are handed a submission only where it belongs."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.talk.state import Cast

LONGEST = 1000
"""Characters in a submission."""


@dataclass(frozen=True)
class Round:
    number: int
    prompt: str
    opened: datetime
    deadline: datetime | None
    is_open: bool = True
    paused: datetime | None = None
    is_published: bool = False


class View(NamedTuple):
    cast: Cast
    name: str
    rounds: tuple[Round, ...]
    is_over: bool

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None
