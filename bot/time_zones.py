"""Time zones, as people name them: a city, a country, an abbreviation, or hours from UTC."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from bot.files import DATA
from bot.game import Refusal
from bot.text import listed, normalized, plain

_HOW = "Name a city, like `London` or `New York`, or write something like `ET`, `CET` or `UTC+2`."
_MOST_CHOICES = 8
_QUOTED_LENGTH = 40
_FURTHEST_FROM_UTC = timedelta(hours=14)
_OFFSET = re.compile(r"(?:utc|gmt)? ?(?P<sign>[+-]) ?(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d)|(?P<half>\.5))?")
_FILLER = re.compile(r"\b(?:the|standard|daylight|savings?|summer|local|time ?zone|time)\b")
_CONTINENTS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
_NOT_CITIES = {"north", "south", "west", "center"}
_WINTER_AND_SUMMER = (datetime(2027, 1, 15, tzinfo=UTC), datetime(2027, 7, 15, tzinfo=UTC))


def read_zone(text: str) -> str:
    """The name that a zone is stored and shown by: `Europe/London`, `UTC` or `UTC+02:00`."""
    offset = _offset(text)
    if offset is not None:
        return str(timezone(offset))
    name = _key(text)
    if not name:
        raise Refusal(f"Say which time zone that is in. {_HOW}")
    zones = _meanings().get(name) or _named_twice(name)
    quoted = plain(text[:_QUOTED_LENGTH])
    if zones is None:
        near = get_close_matches(name, _meanings(), n=1, cutoff=0.8)
        hint = f" Did you mean `{near[0]}`?" if near else ""
        raise Refusal(f"I can't read “{quoted}” as a day or a time zone.{hint} {_HOW}")
    if len(zones) > 1:
        choices = [f"`{zone}`" for zone in zones[:_MOST_CHOICES]]
        if len(zones) > _MOST_CHOICES:
            choices.append("another city")
        raise Refusal(f"“{quoted}” could mean more than one time zone. Write {listed(choices, 'or')}.")
    return zones[0]


def _named_twice(name: str) -> Sequence[str] | None:
    """As in "London, UK" or "EST/EDT". The two names must agree."""
    words = name.replace("/", " ").split()
    for split in range(1, len(words)):
        first = _meanings().get(" ".join(words[:split]), ())
        second = _meanings().get(" ".join(words[split:]), ())
        agreed = [zone for zone in first if _offsets(zone) in map(_offsets, second)]
        if agreed:
            return agreed
    return None


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(day.astimezone(ZoneInfo(zone)).utcoffset() for day in _WINTER_AND_SUMMER)


def clocks(zone: str) -> tzinfo:
    offset = _offset(zone)
    return ZoneInfo(zone) if offset is None else timezone(offset)


def _offset(text: str) -> timedelta | None:
    found = _OFFSET.fullmatch(text.lower())
    if not found:
        return None
    minutes = 30 if found["half"] else int(found["minutes"] or 0)
    offset = timedelta(hours=int(found["hours"]), minutes=minutes)
    if offset > _FURTHEST_FROM_UTC:
        raise Refusal(f"No time zone is more than 14 hours from UTC. {_HOW}")
    return -offset if found["sign"] == "-" else offset


def _key(name: str) -> str:
    """A name without its case, accents, punctuation or words such as "time"."""
    letters = "".join(each for each in normalized("NFKD", name.lower()) if not unicodedata.combining(each))
    words = re.sub(r"[.'’]", "", re.sub("[_-]", " ", letters))
    return " ".join(_FILLER.sub(" ", words).split())


@cache
def _meanings() -> dict[str, Sequence[str]]:
    """The zones that each name may mean. A later source overrules an earlier one."""
    # Etc/GMT+5 is five hours behind UTC, which nobody expects.
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    meanings = dict(_countries())
    for zone in zones:
        meanings[_key(zone)] = [zone]
        city = _key(zone.rpartition("/")[2])
        if zone.startswith(_CONTINENTS) and city not in _NOT_CITIES:
            meanings[city] = [zone]
    spoken = tomllib.loads((DATA / "time_zones.toml").read_text(encoding="utf-8"))
    for zone, names in spoken["also_called"].items():
        for name in names:
            meanings[name] = [zone]
    return {**meanings, **spoken["ambiguous"]}


def _countries() -> Iterator[tuple[str, Sequence[str]]]:
    """Each country, with one zone for each of its clocks."""
    by_clock = defaultdict[str, dict[object, str]](dict)
    for code, _, zone, *_ in _table("zone.tab"):
        by_clock[code].setdefault(_offsets(zone), zone)
    for code, country in _table("iso3166.tab"):
        if code in by_clock:
            yield _key(country), list(by_clock[code].values())


def _table(name: str) -> list[list[str]]:
    text = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]
