"""What becomes of a diary entry, during the match and after it."""

from datetime import datetime

from bot.confessionals import STAYS_OPEN
from bot.game import Decision, Moment
from bot.games.stars.rules.match import Match
from bot.talk.events import ToldWhatIsNext
from bot.talk.rules import call_hosts, for_spectators


def is_open(match: Match, sent: datetime) -> bool:
    return match.over_since is None or sent < match.over_since + STAYS_OPEN


def diary(
    match: Match, seat: int, moment: Moment, text: str, message: int | None = None, *, withdrawn: bool = False
) -> Decision:
    """Plain diary gets no reply while the match runs."""
    if match.phase.is_over:
        return _after_the_match(match, seat, moment, text)
    # Once the bidding is over there is no reveal left to follow, and an entry could give a vote away.
    if withdrawn or not match.start.diaries or not match.phase.is_sealed:
        return []
    return for_spectators(match, moment, match.round, text, message)


def _after_the_match(match: Match, seat: int, moment: Moment, text: str) -> Decision:
    is_candidate = match.ended is not None and match.ended.candidate == seat
    if is_candidate:  # it may be their pick for the Death Match, which a host is waiting for
        return call_hosts(match, seat, moment, text)
    if seat in match.talk.told_what_is_next:
        return []
    return [ToldWhatIsNext(at=moment.now, seat=seat)]
