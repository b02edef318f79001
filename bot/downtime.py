"""The time that a round gets back when the bot has been away, so that nobody loses by its absence."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.game import Moment
from bot.text import span
from bot.times import Schedule


class MoreTime(NamedTuple):
    deadline: datetime
    away: timedelta
    """At least so long: since the first thing that the bot missed."""
    reminds: bool


def more_time(
    moment: Moment, schedule: Schedule, length: timedelta, deadline: datetime, unsent_reminder: datetime | None
) -> MoreTime | None:
    """A little for a missed deadline. More if somebody was left without their reminder, or without an answer."""
    soon = moment.after_downtime(length)
    last_stretch = deadline - (soon - moment.now) / 2
    missed_deadline = moment.now >= deadline and moment.missed(deadline)
    is_just_back = moment.online_since is not None and moment.online_since > last_stretch
    if not missed_deadline and not is_just_back:
        return None
    owed_since = []
    if unsent_reminder and unsent_reminder < last_stretch:
        owed_since.append(unsent_reminder)
    if moment.late_answer and moment.late_answer.answered > last_stretch:
        owed_since.append(moment.late_answer.sent)
    if owed_since:
        later = schedule.next_daily_time(soon) or moment.now + length / 4
        return MoreTime(later, moment.now - min(deadline, *owed_since), reminds=True)
    return MoreTime(soon, moment.now - deadline, reminds=False) if missed_deadline else None


def apology(away: timedelta | None) -> str:
    how_long = f" for at least {span(away)}" if away else ""
    return f"🔌 I was offline{how_long}, so there is more time."
