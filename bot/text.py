"""Small pieces of English, and the one place where users' text is made safe for a post or a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal

# Controls, direction marks and lone surrogates. Joiners stay, because emoji and many scripts need them.
_HIDDEN = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
# Up to the 30th mark in a row, the most that Unicode's stream-safe text allows. Two Japanese marks count as letters.
_STREAM_SAFE = re.compile(r".*?(?:[\W\uff9e\uff9f]{30}|\Z)", re.DOTALL)
_MARKUP = re.compile(r"[\\*_~|`\[\]]|^[->#+]|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_MENTION_OR_INVITE = re.compile(r"[@<]|(?<=discord)\.(?=gg)")
_FORMULA_START = re.compile(r"^(?='*[-=+@\t\r])")
_LONG_NUMBER = re.compile(r"'*[0-9]{12,}")  # Excel shows one as 1.23457E+18, and saves it so
_LAST_LIST_ITEM = re.compile(r"(?m)^(- .*)\n(?!- |-# |\n)")
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
_MOST_HOURS = 47  # a longer span is given in days
_QUOTE_WIDTH = 900  # escaping can double a line, and each must fit in one message


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Piece by piece, since Python takes quadratic time to sort a long run of accents."""
    if unicodedata.is_normalized(form, text):
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _STREAM_SAFE.findall(text))


def clean(text: str) -> str:
    """One line, with nothing invisible that could reorder the text around it."""
    return " ".join(normalized("NFC", _HIDDEN.sub("", text)).split())


def plain(text: str) -> str:
    """Users' text on one line, so that Discord shows it as typed: no markup, mention or link."""
    escaped = _MARKUP.sub(r"\\\g<0>", clean(text))
    escaped = _LIST_NUMBER.sub(r"\1\\\2", escaped)
    return _MENTION_OR_INVITE.sub("\\g<0>\u200b", escaped)


def quote(text: str) -> str:
    """Users' text as a block quote, which cannot pass for the bot's own words."""
    lines = [clean(line) for line in text.splitlines()]
    pieces = [line[start : start + _QUOTE_WIDTH] for line in lines for start in range(0, len(line), _QUOTE_WIDTH)]
    return "\n".join(f"> {plain(piece)}" for piece in pieces)


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no text runs as a formula and no id is rounded. The byte-order mark tells Excel it is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    for row in rows:
        writer.writerow([_guarded(cell) for cell in row])
    return "\ufeff" + file.getvalue()


def _guarded(cell: object) -> object:
    if _LONG_NUMBER.fullmatch(str(cell)):
        return f"'{cell}"
    return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    ending = _ORDINAL_ENDINGS.get(number % 10, "th")
    return f"{number}{ending}"


def lines(*parts: str | None) -> str:
    """The parts that have something to say, each on its own line. A blank line ends a list."""
    text = "\n".join(part for part in parts if part)
    return _LAST_LIST_ITEM.sub("\\1\n\n", text)


def when(time: datetime) -> str:
    """A time that Discord shows in each reader's own zone."""
    stamp = int(time.timestamp())
    return f"<t:{stamp}:f> (<t:{stamp}:R>)"


def span(length: timedelta) -> str:
    """A length in its two largest units."""
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    days = 0
    if hours > _MOST_HOURS:
        days, hours = divmod(hours, 24)
    units = [(days, "day"), (hours, "hour"), (minutes, "minute"), (seconds, "second")]
    parts = [count(number, unit) for number, unit in units if number]
    return " ".join(parts[:2]) or "0 seconds"
