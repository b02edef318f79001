"""What a match keeps of its talk: diaries for the spectators, and questions for the hosts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol, runtime_checkable

from bot.game import Player, Refusal
from bot.talk import events as e
from bot.text import plain

BETWEEN_PINGS = timedelta(minutes=10)
"""For each seat. A call that comes sooner still reaches the log, quietly."""


@dataclass(frozen=True)
class Talk:
    entries: tuple[e.Wrote, ...] = ()
    """Diary entries that wait for their round's reveal."""
    questions: tuple[e.Asked, ...] = ()
    """Those that could still be passed on."""
    questions_made: Mapping[int, int] = field(default_factory=dict)
    calls: tuple[e.Called, ...] = ()
    """Those that no host has answered."""
    pinged: Mapping[int, datetime] = field(default_factory=dict)
    told_what_is_next: frozenset[int] = frozenset()

    def may_ping(self, seat: int, now: datetime) -> bool:
        return seat not in self.pinged or now - self.pinged[seat] >= BETWEEN_PINGS

    def due_with(self, round: int) -> tuple[e.Wrote, ...]:
        """The entries that this round's reveal publishes."""
        return tuple(entry for entry in self.entries if entry.round <= round)

    def after_reveal(self, round: int) -> "Talk":
        return replace(self, entries=tuple(entry for entry in self.entries if entry.round > round))

    def after(self, event: e.Said) -> "Talk":
        match event:
            case e.Wrote():
                return replace(self, entries=(*self.entries, event))
            case e.Withdrew(message=message):
                return replace(self, entries=tuple(entry for entry in self.entries if entry.message != message))
            case e.Asked(seat=seat, number=number):
                made = {**self.questions_made, seat: number}
                return replace(self, questions=(*self.questions, event), questions_made=made)
            case e.Called():
                return self._called(event)
            case e.Answered(seat=seat):
                return replace(self, calls=tuple(call for call in self.calls if call.seat != seat))
            case e.ToldWhatIsNext(seat=seat):
                return replace(self, told_what_is_next=self.told_what_is_next | {seat})

    def _called(self, call: e.Called) -> "Talk":
        questions = [asked for asked in self.questions if (asked.seat, asked.number) != (call.seat, call.question)]
        pinged = {**self.pinged, call.seat: call.at} if call.pings else self.pinged
        return replace(self, calls=(*self.calls, call), questions=tuple(questions), pinged=pinged)


class Cast(NamedTuple):
    """What anybody may know of who is in a match."""

    id: int
    server_name: str
    players: tuple[Player, ...]

    def name(self, seat: int) -> str:
        return plain(self.players[seat].short_name)

    def seat_of(self, account: int | None) -> int:
        for seat, player in enumerate(self.players):
            if account is not None and player.account == account:
                return seat
        raise Refusal("You don't have a seat in this match.")


@runtime_checkable
class Talking(Protocol):
    """A match that has talk."""

    @property
    def talk(self) -> Talk: ...

    @property
    def cast(self) -> Cast: ...
