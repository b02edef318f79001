"""A day, a time of day and a zone, in whatever order they are typed. Every word must be understood."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from bot.game import Refusal
from bot.time_zones import clocks, read_zone

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WORKING_WEEK = (0, 1, 2, 3, 4)
_WEEKEND = (5, 6)
_DAY = timedelta(days=1)
_NOON = 12
_DAWN = 6
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1, "day after tomorrow": 2}

WEEKDAY = r"(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY_OF_MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?: (?P<year>\d{4})\b)?"
_DATES_IN_WORDS = (rf"\b{_DAY_OF_MONTH} (?:of )?{_MONTH}{_YEAR}", rf"\b{_MONTH} (?:the )?{_DAY_OF_MONTH}{_YEAR}")
_YEAR_FIRST = r"\b(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:t|\b)"  # 2027-03-05
_YEAR_LAST = r"\b(\d\d?)(?:/|\.(?=\d\d?\.\d))(\d\d?)(?:[/.](\d{4}|\d\d))?\b"  # 25/3, 25.3.2027
_OFFSET = r"(?:(?:utc|gmt) ?[+-] ?|(?<!/gmt)[+-])\d[\d:.]*$|(?:utc|gmt) ?[+-] ?\d[\d:.]*"  # utc+2, -05:00
_CLOCKS = (
    r"\b(?P<hour>\d\d?)(?:[:.]?(?P<minute>\d\d))?(?::00)? ?(?P<half>[ap])(?:\.?m\b\.?|\b)",  # 9pm, 9.30 p.m.
    r"\b(?P<hour>\d\d?)[:.h](?P<minute>\d\d)(?::00)?(?!\d)(?P<half>)",  # 21:00, 21h30
)
_BARE_CLOCK = r"\b(?P<hour>\d\d?)(?P<minute>\d\d)?(?:h| ?o'?clock)?\b(?P<half>)"  # 21, 2100, 9 o'clock
_FILLER = r"\b(?:at|on|by|in|the|this|coming|and|until|till)\b|[@&()]|(?<!\S)[-.](?!\S)|\.\s*$"
_NO_SUCH_DATE = "There is no such date. Write it like `5 March` or `2027-03-05`."
_NO_SUCH_TIME = "I can't read that. Write a time of day like `21:00` or `9pm`, or a length like `2h`."


class NoTimeOfDay(Refusal):
    """Text that may not be meant as a time at all."""


@dataclass(frozen=True)
class _Date:
    year: int | None
    month: int
    day: int

    def on_or_after(self, today: date) -> date:
        years = [self.year] if self.year else [today.year, today.year + 1]
        for year in years:
            with suppress(ValueError):
                day = date(year, self.month, self.day)
                if self.year or day >= today:
                    return day
        raise Refusal(_NO_SUCH_DATE)


@dataclass(frozen=True)
class TypedTime:
    clock: time
    zone: str
    weekdays: tuple[int, ...] = ()
    on: _Date | None = None
    days_ahead: int | None = None
    not_today: bool = False
    ends_the_day: bool = False
    """Midnight on Friday, or 1am on Friday night, is on Saturday's date."""

    def local(self, now: datetime) -> datetime:
        """The first such time to come, on its zone's clocks. A day that is named outright may be past."""
        today = now.astimezone(clocks(self.zone)).date()
        if self.on:
            return self._on_named_day(self.on.on_or_after(today))
        if self.days_ahead is not None:
            return self._on_named_day(today + self.days_ahead * _DAY)
        day = today + _DAY if self.not_today else today - _DAY
        while not self._may_be_on(day) or self._on(day).astimezone(UTC) <= now:
            day += _DAY
        return self._on(day)

    def weekdays_by_date(self) -> tuple[int, ...]:
        if self.ends_the_day:
            return tuple(sorted((day + 1) % len(WEEKDAYS) for day in self.weekdays))
        return self.weekdays

    def _may_be_on(self, day: date) -> bool:
        return not self.weekdays or day.weekday() in self.weekdays

    def _on_named_day(self, day: date) -> datetime:
        if not self._may_be_on(day):
            raise Refusal(f"{day.day} {day:%B %Y} is a {WEEKDAYS[day.weekday()]}. Check the day and the date.")
        return self._on(day)

    def _on(self, day: date) -> datetime:
        if self.ends_the_day:
            day += _DAY
        return datetime.combine(day, self.clock, clocks(self.zone))


class _Words:
    """Text from which each part is taken as it is understood."""

    def __init__(self, text: str) -> None:
        self.left = " ".join(re.sub("[−–]", "-", text).replace(",", " ").split())

    def take(self, *patterns: str) -> re.Match[str] | None:
        for pattern in patterns:
            found = re.search(pattern, self.left)
            if found:
                self.left = f"{self.left[: found.start()]} {self.left[found.end() :]}".strip()
                return found
        return None


def read(text: str) -> TypedTime:
    """From text in lower case."""
    spaced = re.sub(r"(?<=\d)([ap]m)(?=[a-z])", r"\1 ", text)  # 9pmET
    words = _Words(spaced.replace("tonight", "today night"))
    in_days = words.take(r"\bin (\d{1,3}) days?\b")
    on = None if in_days else _date_in_figures(words)
    offset = words.take(_OFFSET)
    found = words.take(*_CLOCKS)
    if not on and not in_days:
        on = _date_in_words(words)
    part = words.take(r"\b(?:morning|afternoon|evening|night)\b")
    part_of_day = part[0] if part else None
    named = words.take(r"\b(?:12 ?)?(noon|midday|midnight)\b")
    is_midnight = named is not None and named[1] == "midnight"
    if named and not found:
        clock = time(0) if is_midnight else time(_NOON)
    elif named:
        raise Refusal(_NO_SUCH_TIME)
    else:
        clock = _clock(found or words.take(_BARE_CLOCK), part_of_day)
    days_ahead = None if on else _days_ahead(words, in_days)
    not_today = words.take(rf"\bnext(?= {WEEKDAY}\b)")
    weekdays = _weekdays(words)
    return TypedTime(
        clock=clock,
        zone=_zone(words, offset),
        weekdays=weekdays,
        on=on,
        days_ahead=days_ahead,
        not_today=not_today is not None,
        ends_the_day=is_midnight or (part_of_day == "night" and clock.hour < _DAWN),
    )


def _days_ahead(words: _Words, in_days: re.Match[str] | None) -> int | None:
    if in_days:
        return int(in_days[1])
    found = words.take(r"\b(?:day after tomorrow|today|tomorrow|tmrw?)\b")
    return _DAYS_AHEAD[found[0]] if found else None


def _zone(words: _Words, offset: re.Match[str] | None) -> str:
    parts = re.sub(_FILLER, " ", words.left).split()
    if offset:
        parts.append(offset[0].rstrip("."))
    return read_zone(" ".join(parts))


def _date_in_figures(words: _Words) -> _Date | None:
    found = words.take(_YEAR_FIRST)
    if found:
        return _Date(int(found["year"]), int(found["month"]), int(found["day"]))
    found = words.take(_YEAR_LAST)
    if not found:
        return None
    month, day = sorted([int(found[1]), int(found[2])])
    if month != day and day <= len(_MONTHS):
        raise Refusal(f"`{found[0]}` could have the day or the month first. Name the month, like `5 March`.")
    year = int(f"20{found[3]}"[-4:]) if found[3] else None
    return _Date(year, month, day)


def _date_in_words(words: _Words) -> _Date | None:
    found = words.take(*_DATES_IN_WORDS)
    if not found:
        return None
    year = int(found["year"]) if found["year"] else None
    return _Date(year, _MONTHS.index(found["month"][:3]) + 1, int(found["day"]))


def _weekdays(words: _Words) -> tuple[int, ...]:
    days: set[int] = set()
    if words.take(r"\bweekdays?\b"):
        days.update(WORKING_WEEK)
    if words.take(r"\bweekends?\b"):
        days.update(_WEEKEND)
    while found := words.take(rf"\b({WEEKDAY})(?:(?: ?- ?| to | through )({WEEKDAY}))?\b[./]?"):
        first = _weekday(found[1])
        more = (_weekday(found[2] or found[1]) - first) % len(WEEKDAYS)
        days.update((first + step) % len(WEEKDAYS) for step in range(more + 1))
    return tuple(sorted(days))


def _weekday(word: str) -> int:
    return [name[:3].lower() for name in WEEKDAYS].index(word[:3])


def _clock(found: re.Match[str] | None, part_of_day: str | None) -> time:
    if found is None:
        raise NoTimeOfDay(_NO_SUCH_TIME)
    hour = int(found["hour"])
    minute = int(found["minute"] or 0)
    half = found["half"] or _half_of(part_of_day, hour)
    hours = range(1, 13) if half else range(24)
    could_be_either_half = not half and not found["minute"] and hour <= _NOON
    if hour not in hours or minute > 59 or could_be_either_half:
        raise Refusal(_NO_SUCH_TIME)
    if half == "a":
        return time(hour % _NOON, minute)
    if half == "p":
        return time(hour % _NOON + _NOON, minute)
    return time(hour, minute)


def _half_of(part_of_day: str | None, hour: int) -> str | None:
    """Whether "8 in the evening" is a.m. or p.m."""
    if part_of_day is None or not 1 <= hour <= _NOON:
        return None
    is_small_hours = part_of_day == "night" and hour % _NOON < _DAWN
    return "a" if part_of_day == "morning" or is_small_hours else "p"
