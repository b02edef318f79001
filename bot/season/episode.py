"""One episode: its Main Match's result, its pick and its Death Match."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum

from bot.death_match import Occasion
from bot.game import Player
from bot.season.events import Heading, Result


class Stage(Enum):
    """Each value completes the sentence "Right now ..."."""

    MAIN_MATCH = "the Main Match is running"
    RESULT = "the challenge has not begun"
    PICKING = "the candidate is picking an opponent"
    HOSTS_PICK = "the hosts have to pick an opponent"
    ORDERING = "the picked player is choosing who begins"
    PLAYING = "the Death Match is being played"
    HOSTS_RECORD = "the hosts have to record who lost"
    FINAL = "the hosts have to start the final's next game, or record its winner"
    OVER = "the episode is over"

    @property
    def awaits_pick(self) -> bool:
        return self in (Stage.PICKING, Stage.HOSTS_PICK)

    @property
    def is_under_way(self) -> bool:
        """Whether the challenge has begun, and nobody has lost yet."""
        return self not in (Stage.MAIN_MATCH, Stage.RESULT, Stage.OVER)


def same(one: Player, other: Player | None) -> bool:
    """A person may change their name, and a stand-in has nothing else."""
    if other is None or one.account != other.account:
        return False
    return one.account is not None or one.name == other.name


def among(player: Player, others: Iterable[Player | None]) -> bool:
    return any(same(player, other) for other in others)


@dataclass(frozen=True)
class Episode:
    id: int
    number: int
    """From 1 in its season. A rehearsal that leaves no mark has 0."""
    main_match: int | None = None
    result: Result | None = None
    stage: Stage = Stage.RESULT
    given: tuple[Player, ...] = ()
    """Those whom a host gave a token."""
    candidate: Player | None = None
    choices: tuple[Player, ...] = ()
    opponent: Player | None = None
    channel: int | None = None
    deadline: datetime | None = None
    order: tuple[Player, ...] = ()
    tables: tuple[int, ...] = ()
    """The Death Match's, with any replays."""
    table: int | None = None
    """The one that is being played."""
    loser: Player | None = None
    winner: Player | None = None
    name: str | None = None
    """Of a Main Match that the hosts scored."""
    is_by_hand: bool = False
    game: str | None = None
    """The Death Match, if it is played elsewhere and has a name."""
    paused: datetime | None = None
    finalists: tuple[Player, ...] = ()
    """Only the final has any."""
    games: int = 0
    wins: tuple[Player, ...] = ()
    roster: tuple[Player, ...] = ()

    @property
    def counts(self) -> bool:
        return self.number > 0

    @property
    def title(self) -> str:
        if self.finalists:
            return "The final"
        if not self.counts:
            return "Rehearsal"
        return f"Episode {self.number}, a rehearsal" if self.is_rehearsal else f"Episode {self.number}"

    @property
    def occasion(self) -> Occasion:
        if self.finalists:
            return "final"
        return "episode" if self.counts else "rehearsal"

    @property
    def at_the_table(self) -> str:
        return "The final" if self.finalists else "The Death Match"

    @property
    def now(self) -> str:
        """Completes the sentence "Right now ..."."""
        if self.finalists and self.stage is Stage.PLAYING:
            return f"game {len(self.wins) + 1} of the final is being played"
        return self.stage.value

    def won_by(self, player: Player) -> int:
        return sum(same(player, winner) for winner in self.wins)

    @property
    def wins_needed(self) -> int:
        return self.games // 2 + 1

    @property
    def champion(self) -> Player | None:
        return next((player for player in self.finalists if self.won_by(player) >= self.wins_needed), None)

    @property
    def heading(self) -> Heading:
        return Heading(id=self.id, number=self.number, result=self.result, roster=self.roster)

    @property
    def death_match(self) -> int | None:
        return self.tables[-1] if self.tables else None

    @property
    def is_rehearsal(self) -> bool:
        return self.result is not None and self.result.rehearsal

    @property
    def tokens(self) -> tuple[Player, ...]:
        won = self.result.tokens if self.result else ()
        return (*won, *self.given)

    @property
    def exposed(self) -> tuple[Player, ...]:
        """The Main Match's players with no token."""
        players = self.result.players if self.result else ()
        return tuple(player for player in players if not among(player, self.tokens))

    @property
    def duellists(self) -> tuple[Player, ...]:
        if self.finalists:
            return self.finalists
        return (self.candidate, self.opponent) if self.candidate and self.opponent else ()

    @property
    def chooser(self) -> Player | None:
        """Who is being waited for."""
        return {Stage.PICKING: self.candidate, Stage.ORDERING: self.opponent}.get(self.stage)

    def rival_of(self, player: Player) -> Player | None:
        if not among(player, self.duellists):
            return None
        return next((other for other in self.duellists if not same(other, player)), None)


def after_result(heading: Heading) -> Episode:
    """An episode in which the season has done nothing yet."""
    result = heading.result
    if result is None:
        return Episode(heading.id, heading.number, roster=heading.roster)
    return Episode(heading.id, heading.number, main_match=heading.id, result=result, candidate=result.candidate)
