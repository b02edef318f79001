"""A match's whole state, secrets included. `apply` only records: the rules are in the modules that decide."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from bot.game import Event
from bot.games.hosted.rules import events as e
from bot.games.hosted.views import Round, View
from bot.talk.events import Said
from bot.talk.state import Cast, Talk
from bot.times import DAY, Schedule


@dataclass(frozen=True)
class Match:
    start: e.Started
    rounds: tuple[Round, ...] = ()
    schedule: Schedule = field(default_factory=lambda: Schedule(seconds=int(DAY.total_seconds())))
    submissions: Mapping[tuple[int, int], e.Submitted] = field(default_factory=dict)
    """By round and seat."""
    offers: tuple[e.Offered, ...] = ()
    reminded: bool = False
    cutoff: datetime | None = None
    """What was sent before this was in time for a round that has closed."""
    restored: datetime | None = None
    over_since: datetime | None = None
    is_cancelled: bool = False
    talk: Talk = field(default_factory=Talk)

    @property
    def cast(self) -> Cast:
        return Cast(self.start.id, self.start.server_name, self.start.players)

    @property
    def view(self) -> View:
        return View(self.cast, self.start.name, self.rounds, self.over_since is not None)

    @property
    def accounts(self) -> list[int]:
        return [player.account for player in self.start.players if player.account]

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].is_open else None

    def sent_in(self, round: int) -> dict[int, e.Submitted]:
        """By seat."""
        return {seat: each for (number, seat), each in self.submissions.items() if number == round}

    @property
    def missing(self) -> tuple[int, ...]:
        """The people who have submitted nothing in the latest round."""
        sent = self.sent_in(len(self.rounds))
        return tuple(seat for seat, player in enumerate(self.start.players) if player.account and seat not in sent)


def apply(match: Match, event: Event) -> Match:
    if isinstance(event, Said):
        return replace(match, talk=match.talk.after(event))
    latest = len(match.rounds)
    match event:
        case e.Opened():
            rounds = (*match.rounds, Round(event.round, event.text, event.at, event.deadline))
            return replace(match, rounds=rounds, schedule=event.schedule or match.schedule, reminded=False)
        case e.Submitted():
            offers = tuple(offer for offer in match.offers if offer.seat != event.seat)
            return replace(match, submissions={**match.submissions, (event.round, event.seat): event}, offers=offers)
        case e.Offered():
            return replace(match, offers=(*match.offers, event))
        case e.Reminded():
            return replace(match, reminded=True)
        case e.Clocked():
            return _clocked(match, event)
        case e.Closed():
            closed = _with_round(match, latest, is_open=False, paused=None)
            return replace(closed, cutoff=event.cutoff, offers=(), talk=match.talk.after_reveal(latest))
        case e.Published():
            return _with_round(match, event.round, is_published=True)
        case e.Ended():
            return replace(match, over_since=event.at, talk=match.talk.after_reveal(latest))
        case e.Cancelled():
            return replace(_with_round(match, latest, is_open=False), over_since=event.at, is_cancelled=True)
        case e.Reopened():
            return replace(match, over_since=None)
    raise TypeError(f"{type(event).__name__} is no event of a running match")


def _clocked(match: Match, event: e.Clocked) -> Match:
    paused = event.at if event.how in ("paused", "restored") else None
    return replace(
        _with_round(match, len(match.rounds), deadline=event.deadline, paused=paused),
        schedule=event.schedule or match.schedule,
        reminded=match.reminded and event.how != "moved" and not event.reminds,
        restored=event.at if event.how == "restored" else match.restored,
    )


def _with_round(match: Match, number: int, **changes: Any) -> Match:
    rounds = tuple(replace(each, **changes) if each.number == number else each for each in match.rounds)
    return replace(match, rounds=rounds)
