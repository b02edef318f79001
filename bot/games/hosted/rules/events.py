"""All that can happen in a match. These are stored: add fields with defaults, and never rename one."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import Field

from bot.game import Event, Player
from bot.talk.events import Host, Said
from bot.times import Schedule


class Started(Event):
    kind: Literal["started"] = "started"
    id: int
    server_name: str
    name: str
    players: tuple[Player, ...]
    diaries: int | None
    by: Host


class Opened(Event):
    """A round. Its text is the prompt."""

    kind: Literal["opened"] = "opened"
    round: int
    text: str
    deadline: datetime | None
    schedule: Schedule | None
    """For later rounds too, if the host gave one."""
    by: Host


class Submitted(Event):
    kind: Literal["submitted"] = "submitted"
    round: int
    seat: int
    account: int | None
    text: str
    sent: datetime
    by: Host | None = None


class Offered(Event):
    """A message that counts only if its button is tapped."""

    kind: Literal["offered"] = "offered"
    seat: int
    account: int | None
    message: int
    text: str


class Reminded(Event):
    kind: Literal["reminded"] = "reminded"
    seats: tuple[int, ...]


class Clocked(Event):
    """The round's clock has changed."""

    kind: Literal["clocked"] = "clocked"
    how: Literal["moved", "paused", "resumed", "offline", "restored"]
    deadline: datetime | None
    schedule: Schedule | None = None
    by: Host | None = None
    away: timedelta | None = None
    reminds: bool = False


class Closed(Event):
    kind: Literal["closed"] = "closed"
    cutoff: datetime
    by: Host | None = None


class Published(Event):
    kind: Literal["published"] = "published"
    round: int
    by: Host


class Ended(Event):
    """The season holds the result."""

    kind: Literal["ended"] = "ended"


class Reopened(Event):
    """The result was taken back."""

    kind: Literal["reopened"] = "reopened"


class Cancelled(Event):
    kind: Literal["cancelled"] = "cancelled"
    by: Host


AnyEvent = Annotated[
    Started
    | Opened
    | Submitted
    | Offered
    | Reminded
    | Clocked
    | Closed
    | Published
    | Ended
    | Reopened
    | Cancelled
    | Said,
    Field(discriminator="kind"),
]
