"""Replaying a stored match under today's rules."""

from collections.abc import Sequence

from bot.game import Event
from bot.games.hosted.rules import events as e
from bot.games.hosted.rules.match import Match, apply
from bot.games.hosted.views import LONGEST


def verify(events: Sequence[Event]) -> list[str]:
    assert isinstance(events[0], e.Started)
    match = Match(events[0])
    found = []
    for number, event in enumerate(events[1:], 1):
        fault = _fault(match, event)
        if fault:
            found.append(f"event {number}: {fault}")
        match = apply(match, event)
    return found


def _fault(match: Match, event: Event) -> str | None:
    match event:
        case e.Opened() if match.open_round or event.round != len(match.rounds) + 1:
            return f"round {event.round} opened before the one before it had closed"
        case e.Submitted() if event.round != len(match.rounds) or not (match.open_round or event.by):
            return f"a submission came while round {event.round} was not open"
        case e.Submitted() if len(event.text) > LONGEST:
            return "a submission is too long"
        case e.Closed() | e.Clocked() | e.Reminded() | e.Offered() if not match.open_round:
            return "no round was open"
        case e.Published() if not any(each.number == event.round and not each.is_open for each in match.rounds):
            return f"round {event.round} was published, and had not closed"
        case e.Ended() if match.open_round or match.over_since:
            return "the match ended with a round open, or twice"
    return None
