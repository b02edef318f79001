"""All that can happen in a match. These are stored: add fields with defaults, and never rename one."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from bot.game import Event, Player
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.rounds import Reveal
from bot.games.stars.rules.scoring import Result
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap, shared
from bot.talk.events import Host as Host
from bot.talk.events import Said
from bot.times import Schedule

EVERY_ROUND = 0


class Started(Event):
    kind: Literal["started"] = "started"
    id: int
    server_name: str
    sky: Annotated[StarMap, AfterValidator(shared)]
    settings: Settings
    players: tuple[Player, ...]
    seed: int
    rehearsal: bool
    leaves_no_mark: bool = False
    """A rehearsal that was stored without this counts as an episode."""
    play_garnets: int
    """What each seat has to spend, where the season's garnets are not at stake."""
    deadline: datetime | None
    by: Host
    diaries: int | None = None
    """The channel where spectators read the diaries, if they do."""
    balances: tuple[int | None, ...] = ()
    """By seat, the season's garnets of those who play for them."""


class Placed(Event):
    kind: Literal["placed"] = "placed"
    seat: int
    slip: Slip
    replaces: bool = False
    offer: int | None = None
    by: Host | None = None
    is_reserve: bool = False


class Reserved(Event):
    """A slip that is placed at a close, if its seat has placed nothing. An empty one withdraws it."""

    kind: Literal["reserved"] = "reserved"
    seat: int
    round: int
    """Or `EVERY_ROUND`."""
    slip: Slip


class Offered(Event):
    kind: Literal["offered"] = "offered"
    seat: int
    number: int
    """Counted for each seat alone, or a button's id would hint at the others' doings."""
    round: int
    slips: tuple[Slip, ...]
    doubt: str


class SaidDone(Event):
    kind: Literal["said_done"] = "said_done"
    seat: int


class Reminded(Event):
    kind: Literal["reminded"] = "reminded"
    seats: tuple[int, ...]


class DeadlineMoved(Event):
    kind: Literal["deadline_moved"] = "deadline_moved"
    deadline: datetime | None
    schedule: Schedule | None = None
    by: Host | None = None
    """None when the bot was away."""
    away: timedelta | None = None
    reminds: bool = False


class Paused(Event):
    kind: Literal["paused"] = "paused"
    by: Host


class Restored(Event):
    """The match was put back from a backup, so players may think that it is further on."""

    kind: Literal["restored"] = "restored"
    deadline: datetime | None


class Resumed(Event):
    kind: Literal["resumed"] = "resumed"
    deadline: datetime | None
    by: Host


class Closed(Event):
    kind: Literal["closed"] = "closed"
    cutoff: datetime
    timed: bool
    held: bool
    """Whether it waits for the host's review."""
    by: Host | None = None


class Revealed(Event):
    kind: Literal["revealed"] = "revealed"
    reveal: Reveal
    deadline: datetime | None
    by: Host | None = None
    may_buy: tuple[int, ...] = ()
    """The seats that could pay for a purchase as the next round opened. Only their briefings offer one."""


class Scored(Event):
    kind: Literal["scored"] = "scored"
    result: Result
    keeps_vote: bool = False
    """After an amendment that changed neither the token holders nor the candidates."""


Step = Literal["ownership", "constellations", "largest", "path", "distance", "enclosed", "tokens", "candidate"]
"""The first two are found only in stored matches. The last round's reveal shows both."""


class Shown(Event):
    kind: Literal["shown"] = "shown"
    step: Step
    by: Host | None = None


class Paced(Event):
    kind: Literal["paced"] = "paced"
    next_step: datetime | None
    """When the finale goes on by itself. None is when a host says so."""


class RevealChanged(Event):
    kind: Literal["reveal_changed"] = "reveal_changed"
    finale_pace: int
    review_rounds: bool
    review_finale: bool
    by: Host
    others: dict[str, bool | int] = {}
    """Whichever other settings changed."""

    @property
    def changes(self) -> dict[str, bool | int]:
        return self.model_dump(include={"finale_pace", "review_rounds", "review_finale"}) | self.others


class BallotOpened(Event):
    kind: Literal["ballot_opened"] = "ballot_opened"
    number: int
    """Never used twice in a match, so that an old button can't vote in a new ballot."""
    revote: bool
    candidates: tuple[int, ...]
    deadline: datetime


class Voted(Event):
    kind: Literal["voted"] = "voted"
    seat: int
    candidate: int


class BallotClosed(Event):
    kind: Literal["ballot_closed"] = "ballot_closed"
    tally: dict[int, int]
    by: Host | None = None


class HostAsked(Event):
    kind: Literal["host_asked"] = "host_asked"
    candidates: tuple[int, ...]


class Ended(Event):
    kind: Literal["ended"] = "ended"
    candidate: int | None
    how: Literal["connections", "vote", "pick", "draw", "nobody"]
    by: Host | None = None
    totals: tuple[int | None, ...] = ()
    """By seat, the season's garnets once the match has paid out."""


class Struck(Event):
    kind: Literal["struck"] = "struck"
    seat: int
    struck: Slip
    kept: tuple[Slip, ...]
    by: Host


class Reopened(Event):
    kind: Literal["reopened"] = "reopened"
    round: int
    deadline: datetime | None
    by: Host


class Amended(Event):
    kind: Literal["amended"] = "amended"
    round: int
    seat: int
    old: Slip
    new: Slip
    slips: tuple[Slip, ...]
    """All of that seat's slips in that round, as amended."""
    reveals: tuple[Reveal, ...]
    """That round and every later one, recomputed."""
    by: Host


class Substituted(Event):
    kind: Literal["substituted"] = "substituted"
    seat: int
    player: Player
    garnets: int
    """What goes with the seat."""
    brought: int = 0
    """What the newcomer had already. It stays theirs if they leave in turn."""
    private: int = 0
    """The part of `garnets` that private gifts make up."""
    by: Host


class Charged(Event):
    """Part of a purchase stays with this account, whoever holds the seat from now on."""

    kind: Literal["charged"] = "charged"
    round: int
    seat: int
    account: int
    amount: int


class Cancelled(Event):
    kind: Literal["cancelled"] = "cancelled"
    by: Host


_FinaleInPublic = Scored | Shown | Paced | RevealChanged | BallotOpened | BallotClosed | HostAsked | Ended

Clocked = Restored | Reminded | DeadlineMoved | Paused | Resumed | Closed | Revealed
Finale = _FinaleInPublic | Voted
Correction = Struck | Reopened | Amended | Substituted | Charged | Cancelled

Intervention = DeadlineMoved | Paused | Resumed | Reopened | Amended | Substituted | Cancelled
"""Those that everyone is told of. Entering or striking a slip is sealed."""
PublicEvent = Started | Closed | Revealed | Intervention | _FinaleInPublic
"""Of any other, even that it happened is a secret."""
AnyEvent = Annotated[
    Started | Placed | Reserved | Offered | SaidDone | Clocked | Finale | Correction | Said, Field(discriminator="kind")
]
