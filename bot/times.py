"""Lengths, times and schedules, as hosts type them. Nothing here guesses a time zone."""

import re
from datetime import UTC, datetime, time, timedelta, timezone

from bot import typed_times
from bot.game import Model, Refusal
from bot.text import listed, span, when
from bot.typed_times import WEEKDAY, WEEKDAYS, WORKING_WEEK, NoTimeOfDay, TypedTime

MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)
LONGEST = timedelta(days=365)
_SHORTEST_DAILY = timedelta(hours=6)
_SECONDS_IN = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
# One part of a length: "2d", "1.5 hours".
_PART = r"(\d{1,6}(?:\.\d{1,3})?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?) ?"
_STAMP = r"<t:(\d{1,10})(?::\w)?>"
_EVERY = r"\b(?:(?:every|each)(?: ?day| week)?|daily|nightly|weekly)\b"
_ON_SUCH_DAYS = rf"\b(?:weekdays|weekends|{WEEKDAY}(?<=days))\b"  # "fridays", but not "friday"
_BY_HAND = {"manual", "manually", "by hand", "hand", "none", "off", "never"}
_NO_SCHEDULE = (
    "I can't read that schedule. Write `24h`, `90m`, `daily at 9pm London`, `every Mon and Thu at 8pm ET` or `manual`."
)
_NO_TIME = (
    "I can't read that time. Write `2h` (from now), `+2h` (on top of the deadline), "
    "`9pm London`, `Friday 8pm ET` or `5 March 21:00 UTC+2`."
)
_OUT_OF_RANGE = "The deadline must be between 1 minute and 365 days from now."


class Schedule(Model):
    """When rounds close: after a length, at a daily time, or with neither, only by hand."""

    seconds: int | None = None
    daily: time | None = None
    zone: str = "UTC"
    days: tuple[int, ...] = ()
    """The weekdays that have the daily time, from Monday as 0. With none, all do."""

    @property
    def length(self) -> timedelta:
        return timedelta(seconds=self.seconds) if self.seconds else DAY

    def deadline(self, opened: datetime, previous: datetime | None = None) -> datetime | None:
        """When a round closes, given the deadline of the round before."""
        soonest = self.next_daily_time(opened)
        if soonest is None:
            return opened + self.length if self.seconds else None
        # After an early close, the coming daily time still belongs to the round before.
        taken = previous is not None and soonest <= previous
        too_soon = soonest - opened < _SHORTEST_DAILY
        if taken or too_soon:
            return self.next_daily_time(soonest)
        return soonest

    def next_daily_time(self, after: datetime) -> datetime | None:
        if self.daily is None:
            return None
        return TypedTime(self.daily, self.zone, self.days).local(after).astimezone(UTC)

    def checked(self) -> "Schedule":
        """For a schedule out of a file: the same limits as for one that is typed."""
        if not all(day in range(len(WEEKDAYS)) for day in self.days):
            raise Refusal("A schedule's days go from 0, for Monday, to 6.")
        if self.daily is not None:
            return read_schedule(str(self))
        if self.seconds is None:
            return self
        minutes, seconds = divmod(self.seconds, 60)
        return read_schedule(f"{minutes}m {seconds}s")

    def __str__(self) -> str:
        if self.daily is not None:
            return f"{self._which_days()} at {self.daily:%H:%M} {self.zone}"
        return f"every {span(self.length)}" if self.seconds else "by hand"

    def _which_days(self) -> str:
        if self.days == WORKING_WEEK:
            return "every weekday"
        if self.days:
            return f"every {listed(WEEKDAYS[day] for day in self.days)}"
        return "daily"


def reminder_time(opened: datetime, deadline: datetime) -> datetime:
    """When a quarter of the round is left, or 3 hours if that is less."""
    return deadline - min((deadline - opened) / 4, timedelta(hours=3))


def read_length(text: str) -> timedelta:
    text = _in_figures(text)
    if not _is_length(text):
        raise Refusal("I can't read that length. Write it like `90m`, `24h` or `2d 12h`.")
    seconds = round(sum(float(number) * _SECONDS_IN[unit[0]] for number, unit in re.findall(_PART, text)))
    if not MINUTE.total_seconds() <= seconds <= LONGEST.total_seconds():
        raise Refusal("A length must be between 1 minute and 365 days.")
    return timedelta(seconds=seconds)


def is_by_hand(text: str) -> bool:
    return _tidy(text) in _BY_HAND


def is_schedule(text: str) -> bool:
    """Whether the text speaks of every round, not just the open one."""
    return is_by_hand(text) or re.search(f"{_EVERY}|{_ON_SUCH_DAYS}", _tidy(text)) is not None


def read_schedule(text: str) -> Schedule:
    text = _tidy(text)
    if is_by_hand(text):
        return Schedule()
    length = re.sub(r"^every (?=(?:minute|hour|day|week)$)", "1 ", text).removeprefix("every ")
    if _is_length(length):
        return Schedule(seconds=int(read_length(length).total_seconds()))
    if not is_schedule(text):
        raise Refusal(_NO_SCHEDULE)
    try:
        typed = typed_times.read(_without_every(text))
    except NoTimeOfDay:
        raise Refusal(_NO_SCHEDULE) from None
    is_weekly_without_a_day = re.search(r"\bweek(?:ly)?\b", text) and not typed.weekdays
    if typed.on or typed.days_ahead is not None or typed.not_today or is_weekly_without_a_day:
        raise Refusal(_NO_SCHEDULE)
    return Schedule(daily=typed.clock, zone=typed.zone, days=typed.weekdays_by_date())


def _without_every(text: str) -> str:
    """The time of day, its zone and any weekdays. "Night" stays, since it tells which 9 o'clock is meant."""
    return re.sub(_EVERY, " ", text.replace("nightly", "night"))


def read_time(text: str, now: datetime, deadline: datetime | None = None) -> datetime:
    """A length from now, `+` a length on top of the deadline, a time in a named zone, or a Discord timestamp."""
    chosen, _ = _any_time(_tidy(text), now, deadline)
    if not now + MINUTE <= chosen <= now + LONGEST:
        raise Refusal(f"{_OUT_OF_RANGE} That is {when(chosen)}. To close now, use `/host close`.")
    return chosen


def how_read(text: str, now: datetime, deadline: datetime | None = None) -> str:
    """A time or a schedule in other words, so that a host can see that it was understood."""
    if not is_schedule(text):
        _, words = _any_time(_tidy(text), now, deadline)
        may_mean_london = re.search(r"gmt(?! ?[+-])", _tidy(text))
        advice = " GMT has no summer time: for British clocks, write `London`." if may_mean_london else ""
        return f"I read that as {words}.{advice}"
    schedule = read_schedule(text)
    if schedule.daily is None:
        return f"I read that as a schedule: {schedule}."
    if schedule.zone.startswith("UTC"):
        return f"I read that as {schedule}, which never moves for summer time."
    return f"I read that as {schedule}, by the clocks there all year."


def _any_time(text: str, now: datetime, deadline: datetime | None) -> tuple[datetime, str]:
    """The time, and how it was read."""
    if text.startswith("+"):
        length = read_length(text.removeprefix("+"))
        since = "on top of the deadline" if deadline else "from now"
        return (deadline or now) + length, f"{span(length)} {since}"
    from_now = text.removeprefix("in ").removesuffix(" from now")
    if _is_length(from_now):
        length = read_length(from_now)
        return now + length, f"{span(length)} from now"
    stamps = set(re.findall(_STAMP, text))
    if len(stamps) == 1 and not re.sub(_STAMP, "", text).strip("()`*., "):
        chosen = datetime.fromtimestamp(int(stamps.pop()), UTC)
        return chosen, _in_words(chosen, "UTC")
    if stamps:
        raise Refusal("Give one timestamp, with nothing else beside it.")
    try:
        typed = typed_times.read(text)
        if len(typed.weekdays) > 1:
            raise Refusal("Name one day for a deadline. For a schedule, begin with `every`.")
        local = typed.local(now)
        return local.astimezone(UTC), _in_words(local, typed.zone)
    except NoTimeOfDay:
        raise Refusal(_NO_TIME) from None
    except OverflowError:
        raise Refusal(_OUT_OF_RANGE) from None


def _in_words(local: datetime, zone: str) -> str:
    shown = local.astimezone(UTC).astimezone(local.tzinfo)
    words = f"{shown:%H:%M} on {shown:%A} {shown.day} {shown:%B %Y}, {zone}"
    if not zone.startswith("UTC"):
        words += f" ({timezone(shown.utcoffset() or timedelta())} on that day)"
    if shown.time() != local.time():
        return f"{words}. The clocks skip {local:%H:%M} that night"
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        return f"{words}. The clocks show {local:%H:%M} twice that night, and this is the first"
    return words


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())


def _in_figures(text: str) -> str:
    """A length such as "an hour and 30 minutes", as "1 hour 30 minutes"."""
    text = _tidy(text).replace("half an hour", "30m")
    text = re.sub(r"^(\d+h) ?([0-5]\d)$", r"\1 \2m", text)  # 1h30
    return re.sub(r",? and |, ", " ", re.sub(r"\b(?:an?|one) ", "1 ", text))


def _is_length(text: str) -> bool:
    return re.fullmatch(f"(?:{_PART})+", _in_figures(text)) is not None
