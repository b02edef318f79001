"""These are stored: add fields with defaults, and never rename one."""

from typing import Literal

from bot.game import Event, Model
from bot.text import plain


class Host(Model):
    """Who intervened, and why."""

    account: int
    name: str
    why: str = ""

    @property
    def signature(self) -> str:
        reason = f" Reason: {plain(self.why)}" if self.why else ""
        return f"By {plain(self.name)}.{reason}"


class Wrote(Event):
    """A diary entry for the spectators."""

    kind: Literal["wrote"] = "wrote"
    account: int | None
    name: str
    round: int
    message: int | None
    text: str


class Withdrew(Event):
    kind: Literal["withdrew"] = "withdrew"
    message: int


class Asked(Event):
    """A question that its button can pass to the hosts."""

    kind: Literal["asked"] = "asked"
    seat: int
    account: int | None
    number: int
    """Counted for each seat alone, as offers are."""
    text: str


class Called(Event):
    kind: Literal["called"] = "called"
    seat: int
    account: int | None
    text: str
    pings: bool
    question: int | None = None


class Answered(Event):
    kind: Literal["answered"] = "answered"
    seat: int
    by: Host


class ToldWhatIsNext(Event):
    kind: Literal["told_what_is_next"] = "told_what_is_next"
    seat: int


Said = Wrote | Withdrew | Asked | Called | Answered | ToldWhatIsNext
