"""All that can happen at a table. These are stored: add fields with defaults, and never rename one."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from bot.death_match import Occasion
from bot.game import Event, Model, Player
from bot.games.saturn.rules.balance import Gauges
from bot.games.saturn.rules.board import Ball, Board, Loads

Mode = Literal["classic", "open"]
Level = Literal["easy", "strong"]
Outcome = Literal["placed", "missed", "passed", "timed out", "resigned"]
Ending = Literal["last ball", "nobody can place", "one player left"]
Closure = Literal["idle", "channel gone"]


class Options(Model):
    mode: Mode = "classic"
    clock: int | None = 86400
    """Seconds for each turn."""
    level: Level = "easy"
    marks: bool = True
    """Whether each hole is marked as one that holds, is risky or falls."""


class Next(Model):
    """What follows a move: somebody's turn, or the end."""

    gauges: Gauges
    seat: int | None = None
    deadline: datetime | None = None
    skipped: tuple[int, ...] = ()
    """Passed over for having no valid move."""
    ending: Ending | None = None
    winners: tuple[int, ...] = ()


class Opened(Event):
    kind: Literal["opened"] = "opened"
    id: int
    channel: int
    starter: int
    board: Board
    options: Options
    seats: tuple[Player | None, ...]
    """None is open to anyone. People other than the starter have still to accept."""
    first: int | None
    seed: int
    expires: datetime
    colours: tuple[int, ...] = ()
    """In a rematch, the colour that each seat had before."""
    episode: int | None = None
    """Whose Death Match it is. Its seats are then fixed, and its starter is only the host to tell of trouble."""
    occasion: Occasion = "episode"


class Joined(Event):
    kind: Literal["joined"] = "joined"
    seat: int
    player: Player


class Left(Event):
    kind: Literal["left"] = "left"
    seat: int


class Began(Event):
    kind: Literal["began"] = "began"
    players: tuple[Player, ...]
    """In order of play."""
    lean: Loads
    next: Next
    colours: tuple[int, ...] = ()
    """One for each player. With none, they go by the order of play."""


class Moved(Event):
    kind: Literal["moved"] = "moved"
    seat: int
    outcome: Outcome
    ball: Ball | None = None
    points: int = 0
    grounded: int | None = None
    next: Next


class Extended(Event):
    kind: Literal["extended"] = "extended"
    deadline: datetime


class TakenOver(Event):
    kind: Literal["taken_over"] = "taken_over"
    seat: int
    player: Player


class Cancelled(Event):
    kind: Literal["cancelled"] = "cancelled"
    by: str | None
    """None when the table closed by itself."""
    why: Closure | None = None
    """With neither this nor `by`, too few players came."""


class Reprieved(Event):
    """The table went idle while the bot was away, and has a little longer."""

    kind: Literal["reprieved"] = "reprieved"
    until: datetime


class Paused(Event):
    kind: Literal["paused"] = "paused"


class Resumed(Event):
    kind: Literal["resumed"] = "resumed"
    deadline: datetime


AnyEvent = Annotated[
    Opened | Joined | Left | Began | Moved | Extended | TakenOver | Cancelled | Reprieved | Paused | Resumed,
    Field(discriminator="kind"),
]
