"""The seam between a game and its hosting: what a game supplies, and what it is given."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter

from bot.post import Picture, Post

State = TypeVar("State")

GRACE = timedelta(seconds=3)
"""How long a timed close waits for messages in flight."""
_TOO_LATE = timedelta(minutes=5)
_MOST_TIME_BACK = timedelta(hours=1)
STAND_IN_MARK = " (computer)"


class Refusal(Exception):
    """An action that is not carried out. The message says what is wrong and what to do."""


class Model(BaseModel):
    """Stored data. It is checked for shape only, so that a change of rules never breaks an old match."""

    model_config = ConfigDict(frozen=True)


class Event(Model):
    """Something that happened, with its outcome."""

    at: datetime


class Player(Model):
    """Whoever holds a seat. A stand-in has no account."""

    account: int | None
    name: str
    username: str = ""

    @property
    def short_name(self) -> str:
        """For running text. A stand-in is marked as one only where the players are introduced."""
        return self.name.removesuffix(STAND_IN_MARK) if self.account is None else self.name


class Entry(NamedTuple):
    """A line in the garnet ledger."""

    account: int
    name: str
    amount: int
    reason: str


class PrivateEntry(Entry):
    """A line that only its account and the hosts may know of. Public totals leave it out."""


def entries_for(account: int, name: str, amount: int, reason: str, *, private: int) -> list[Entry]:
    """For a change that depends on a whole balance. In one line, it would give away the part that is private."""
    parts = [Entry(account, name, amount - private, reason), PrivateEntry(account, name, private, reason)]
    return [part for part in parts if part.amount]


class Home(NamedTuple):
    """The one channel that a match is played in, and who to tell when the bot can't post there."""

    channel: int
    starter: int


class LateAnswer(NamedTuple):
    """A player's message that waited for the bot to come back."""

    sent: datetime
    answered: datetime


@dataclass(frozen=True)
class Moment:
    """All that a decision may know of the world outside its match."""

    now: datetime
    sent: datetime
    """Discord's timestamp on the message or command."""
    account: int | None = None
    balances: Mapping[int, int] = field(default_factory=dict)
    online_since: datetime | None = None
    private_garnets: Mapping[int, int] = field(default_factory=dict)
    """The part of each balance that private gifts make up."""
    has_stake: bool = False
    """Whether the actor must be kept from the players' secrets, even as a host."""
    by_owner: bool = False
    """Whether the actor owns the server."""
    late_answer: LateAnswer | None = None

    @property
    def is_read_late(self) -> bool:
        return self.now - self.sent > _TOO_LATE

    @property
    def as_seen(self) -> "Moment":
        """With the balances that a host may be shown. To one who has a stake, others' private gifts never happened."""
        if not self.has_stake:
            return self
        own = {account: held for account, held in self.private_garnets.items() if account == self.account}
        seen = {account: held + own.get(account, 0) for account, held in self.public_balances.items()}
        return replace(self, balances=seen, private_garnets=own)

    @property
    def public_balances(self) -> dict[int, int]:
        return {account: held - self.private_garnets.get(account, 0) for account, held in self.balances.items()}

    def missed(self, deadline: datetime) -> bool:
        """Whether the bot was not there when this deadline passed."""
        was_down = self.online_since is not None and deadline < self.online_since
        return was_down or self.now - deadline > _TOO_LATE

    def after_downtime(self, length: timedelta) -> datetime:
        """The deadline that takes the place of a missed one."""
        return self.now + min(length / 4, _MOST_TIME_BACK)


Decision = Sequence[Event | Post]
Decide = Callable[[State, Moment], Decision]


@dataclass(frozen=True)
class Game(Generic[State]):
    """Everything that hosting needs of a game. Each function is pure, and states never change in place."""

    name: str
    events: TypeAdapter[Any]
    begin: Callable[[Any], State]
    """The state after a match's first event."""
    apply: Callable[[State, Any], State]
    announce: Callable[[State, Any, State], Iterable[Post]]
    """The posts for an event, given the states around it. For the first event they are the same."""
    accounts: Callable[[State], Collection[int]]
    is_over: Callable[[State], bool]
    due: Callable[[State], datetime | None]
    """When the match next has something to do by itself."""
    wake: Decide[State]
    draw: Callable[[Picture], bytes]
    verify: Callable[[Sequence[Any]], list[str]]
    """Where today's rules would differ from the stored events."""
    garnets: Callable[[State, Any, State], Iterable[Entry]] = lambda before, event, after: ()
    committed: Callable[[State, int], int] = lambda state, account: 0
    """The garnets that an account has promised in secret."""
    stepped_out: Callable[[State], Collection[int]] = lambda state: ()
    """Accounts that hold no seat, but must still be kept from the secrets."""
    one_at_a_time: bool = False
    """Whether it is a Main Match. A server runs one of those at a time, of whatever game."""
    garnets_note: Callable[[State, int], str | None] = lambda state, account: None
    """What goes with an account's balance while the match runs."""
    closes: Callable[[Event], bool] = lambda event: False
    """Whether an event ends a round, so that every private message sent before it must be read first."""
    is_talk: Callable[[Event], bool] = lambda event: False
    """Whether an event leaves the play alone, and so may come long after its match."""
    stand_in_is_next: Callable[[State], bool] = lambda state: False
    """Whether what is due is a stand-in's move, which must never hold up a clock."""
    server_name: Callable[[State], str | None] = lambda state: None
    """For a game that is played in private, where nothing else shows which server a receipt is from."""
    correspondents: Callable[[State], Iterable[Player]] = lambda state: ()
    """The players who are written to in private. Their posts wait while their messages are closed."""
    home: Callable[[State], Home | None] = lambda state: None
    lose_home: Decide[State] = lambda state, moment: ()
    """Ends a match whose channel was deleted."""
    halt: Decide[State] = lambda state, moment: ()
    """Stops the clock of a match that was restored from a backup."""

    def fold(self, events: Sequence[Event]) -> State:
        state = self.begin(events[0])
        for event in events[1:]:
            state = self.apply(state, event)
        return state
