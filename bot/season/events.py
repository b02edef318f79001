"""All that can happen in a season. These are stored: add fields with defaults, and never rename one."""

from datetime import datetime
from typing import Annotated, Literal, get_args

from pydantic import Field

from bot.game import Event, Model, Player
from bot.main_match import Result as Result

Gifts = Literal["unannounced", "announced", "private"]
DeathMatch = Literal["saturn", "elsewhere"]
IN_THE_BOT: DeathMatch = get_args(DeathMatch)[0]
"""The stored name of the Death Match that the bot plays. That is all that the season knows of it."""
TABLE_GAME = IN_THE_BOT.title()
Forfeit = Literal["leave the game", "go to the winner"]
Mode = Literal["classic", "open"]
Picker = Literal["candidate", "hosts", "lot", "again"]
Order = Literal["chosen", "lot", "replay"]
_DAY = 86400


class Settings(Model):
    death_match: DeathMatch = IN_THE_BOT
    channel: int | None = None
    """Where the bot's Death Match is played."""
    pick_time: int = _DAY
    """Seconds for the pick, and again for choosing who begins."""
    clock: int | None = _DAY
    """Seconds for each turn of the Death Match."""
    auto_challenge: bool = False
    losers_garnets: Forfeit = "leave the game"
    at_risk_may_give: bool = False
    gifts: Gifts = "unannounced"
    """An unannounced gift can still be read in either player's history."""
    game: str | None = None
    """The name of the Death Match that is played elsewhere."""
    marks: bool = True
    mode: Mode = "classic"
    """These two are for the Death Match that the bot plays."""
    eliminates: bool = False
    """Whether a host has taken a step, or changed a setting other than `gifts`. Until then, nobody is at risk."""


class Heading(Model):
    """Which episode a step belongs to."""

    id: int
    """Its Main Match's, or with none, that of the command that began it."""
    number: int
    """0 for a rehearsal that leaves no mark."""
    result: Result | None = None
    roster: tuple[Player, ...] = ()
    """Who was in the season as it began, where there is no result to say. Older episodes have none."""


class Opened(Event):
    kind: Literal["opened"] = "opened"
    id: int
    server_name: str
    settings: Settings
    seed: int


class Configured(Event):
    kind: Literal["configured"] = "configured"
    settings: Settings


class Payout(Model):
    player: Player
    amount: int


class Recorded(Event):
    """The result of a Main Match that the hosts scored. It is in the heading."""

    kind: Literal["recorded"] = "recorded"
    episode: Heading
    name: str | None
    """None if the bot had no part in the match."""
    payouts: tuple[Payout, ...]


class FinalBegan(Event):
    kind: Literal["final_began"] = "final_began"
    episode: Heading
    finalists: tuple[Player, ...]
    games: int


class GameBegan(Event):
    """A game of the final that the bot plays."""

    kind: Literal["game_began"] = "game_began"
    episode: Heading
    players: tuple[Player, ...]
    """In order of play."""
    channel: int


class GameWon(Event):
    kind: Literal["game_won"] = "game_won"
    episode: Heading
    winner: Player
    score: str = ""


class Paused(Event):
    """The clock of a pick, or of choosing who begins."""

    kind: Literal["paused"] = "paused"


class Resumed(Event):
    kind: Literal["resumed"] = "resumed"
    deadline: datetime


class TokenGiven(Event):
    kind: Literal["token_given"] = "token_given"
    episode: Heading
    player: Player


class Challenged(Event):
    kind: Literal["challenged"] = "challenged"
    episode: Heading
    candidate: Player
    choices: tuple[Player, ...]
    channel: int | None
    """None when the Death Match is played outside the bot."""
    deadline: datetime


class Lapsed(Event):
    """The candidate did not pick in time."""

    kind: Literal["lapsed"] = "lapsed"


class Extended(Event):
    """The bot was away at the deadline."""

    kind: Literal["extended"] = "extended"
    deadline: datetime


class Picked(Event):
    kind: Literal["picked"] = "picked"
    episode: Heading
    candidate: Player
    opponent: Player
    how: Picker
    channel: int | None
    deadline: datetime | None
    """For choosing who begins."""


class Began(Event):
    kind: Literal["began"] = "began"
    players: tuple[Player, Player]
    """In order of play."""
    how: Order


class Seated(Event):
    """The Death Match has its table."""

    kind: Literal["seated"] = "seated"
    id: int


class Halted(Event):
    """The table closed with no result."""

    kind: Literal["halted"] = "halted"
    channel_is_gone: bool = False


class Eliminated(Event):
    kind: Literal["eliminated"] = "eliminated"
    episode: Heading | None
    """None for somebody who leaves beside an episode's loser, or quits without being in a Death Match."""
    beside: int | None = None
    """For those, the id of the episode that was the latest."""
    player: Player
    winner: Player | None = None
    quit: bool = False
    score: str = ""
    garnets: int = 0
    private: int = 0
    """The part of `garnets` that private gifts make up."""
    heir: Player | None = None
    """Who got the garnets."""
    place: int | None = None
    """Where they stood on the roster, if they were on it."""

    @property
    def is_rehearsed(self) -> bool:
        return self.episode is not None and self.episode.number == 0


class Recounted(Event):
    """The Main Match was corrected after somebody left, so they left with other garnets."""

    kind: Literal["recounted"] = "recounted"
    step: int
    """The number of their elimination."""
    garnets: int
    private: int


class Spoke(Event):
    """Final words."""

    kind: Literal["spoke"] = "spoke"
    account: int
    name: str
    text: str


class Undone(Event):
    """The last step is taken back."""

    kind: Literal["undone"] = "undone"
    deadline: datetime
    """For the pick, if it is open again."""
    steps: int = 1


class Voided(Event):
    """The Main Match's result has changed, so all that followed from it is taken back."""

    kind: Literal["voided"] = "voided"
    id: int
    disinherits: bool = False
    """Whether a quitter's heir gives the garnets up. After an older one, they kept them."""


Undoable = Recorded | TokenGiven | Challenged | Picked | Eliminated | FinalBegan | GameBegan | GameWon
Progress = Lapsed | Extended | Paused | Resumed | Began | Seated | Halted
"""These move on the episode that is under way, and are taken back only with the step before them."""
AnyEvent = Annotated[
    Opened | Configured | Undoable | Progress | Recounted | Spoke | Undone | Voided, Field(discriminator="kind")
]
