"""The shapes of the views. Posts, pictures and stand-ins see these, and never the match."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from bot.game import Player, Refusal
from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.events import BallotClosed, BallotOpened, Ended, Host, Offered
from bot.games.stars.rules.history import History
from bot.games.stars.rules.ownership import Stakes, tied_out, to_own
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal
from bot.games.stars.rules.scoring import Result, score
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.text import listed, plain


@dataclass(frozen=True, kw_only=True)
class PublicView:
    sky: StarMap
    settings: Settings
    players: tuple[Player, ...]
    phase: Phase
    round: int
    reveals: tuple[Reveal, ...]
    result: Result | None
    id: int = 0
    server_name: str = ""
    rehearsal: bool = False
    deadline: datetime | None = None
    paused: bool = False
    ballot: BallotOpened | None = None
    candidates: tuple[int, ...] = ()
    ended: Ended | None = None
    shares_diaries: bool = False
    tallies: tuple[BallotClosed, ...] = ()
    history: History = field(default_factory=History)
    next_step: datetime | None = None
    has_aids: bool = True
    """Without them the view works nothing out for its reader, and its reveals name no owners."""

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def last(self) -> Reveal:
        return self.reveals[-1]

    def name(self, seat: int) -> str:
        """Safe to put in a post."""
        return plain(self.players[seat].short_name)

    def names(self, seats: Iterable[int], last: str = "and") -> str:
        return listed(map(self.name, seats), last)

    def if_ended(self, reveal: Reveal) -> Result:
        """The result, had the match ended with this reveal."""
        self.check_has_aids()
        return score(self.sky, self.settings, reveal.owners, reveal.sparks)

    def still_in_danger(self, result: Result) -> tuple[int, ...]:
        """The candidate, or those whom no ballot has made safe."""
        if self.ended and self.ended.candidate is not None:
            return (self.ended.candidate,)
        return self.candidates or result.candidates

    def tied_out(self, reveal: Reveal, star: str) -> tuple[int, ...]:
        return tied_out(self.sky, reveal.stakes, star) if self.has_aids else ()

    def prices(self, stakes: Stakes, seat: int) -> dict[str, int]:
        """By star, the further sparks that would own it. Nothing or less is enough."""
        if not self.has_aids:
            return {}
        return {star: to_own(self.sky, stakes, seat, star) for star in self.sky.stars}

    def check_has_aids(self) -> None:
        if not self.has_aids:
            raise Refusal(
                "This match is played without aids, so I work nothing out until the finale. "
                "`/stars map` shows the map, and `/stars star` the stakes."
            )


@dataclass(frozen=True, kw_only=True)
class SeatView:
    public: PublicView
    seat: int
    allowance: Allowance
    slips: tuple[Slip, ...] = ()
    offers: tuple[Offered, ...] = ()
    done: bool = False
    vote: int | None = None
    reserves: Mapping[int, Slip] = field(default_factory=dict)
    """By round."""
    reserve_due: Slip = field(default_factory=Slip)

    @property
    def discard(self) -> int:
        """What the close would discard, once it has placed any reserve."""
        if self.allowance.fault(self.reserve_due):
            return self.allowance.discard
        return self.allowance.plus(self.reserve_due).discard

    def stakes_with(self, slip: Slip) -> Stakes:
        """Everyone's revealed stakes, with these bids added to the seat's own."""
        stakes = list(self.public.last.stakes)
        stakes[self.seat] = Counter(stakes[self.seat]) + Counter(slip.bids)
        return stakes


@dataclass(frozen=True)
class Handled:
    """That a host entered or struck a slip, without what it said."""

    how: Literal["entered", "struck"]
    seat: int
    at: datetime
    by: Host


@dataclass(frozen=True)
class Sealed:
    slips: tuple[tuple[Slip, ...], ...]
    offers: tuple[Offered, ...]
    outcome: Reveal | None
    result: Result | None


@dataclass(frozen=True)
class HostView:
    public: PublicView
    have_bid: frozenset[int]
    done: frozenset[int]
    have_voted: frozenset[int]
    sealed: Sealed | None
    reserved_rounds: Mapping[int, list[int]] = field(default_factory=dict)
    """By seat."""
