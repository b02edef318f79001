"""Small pieces of English, and the one place where users' text is made safe for a post or a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta

# Controls, direction marks and lone surrogates. Joiners stay, because emoji and many scripts need them.
_HIDDEN = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_MARKUP = re.compile(r"[\\*_~|`\[\]]|^[->#+]|:(?=//)")
_QUOTE_WIDTH = 900  # escaping can double a line, and each must fit in one message


def clean(text: str) -> str:
    """One line, with nothing invisible that could reorder the text around it."""
    return " ".join(unicodedata.normalize("NFC", _HIDDEN.sub("", text)).split())


def plain(text: str) -> str:
    """Users' text on one line, so that Discord shows it as typed: no markup, mention or link."""
    escaped = _MARKUP.sub(r"\\\g<0>", clean(text))
    escaped = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)
    return re.sub(r"[@<]|(?<=discord)\.(?=gg)", "\\g<0>\u200b", escaped)


def quote(text: str) -> str:
    """Users' text as a block quote, which cannot pass for the bot's own words."""
    lines = [clean(line) for line in text.splitlines()]
    pieces = [line[start : start + _QUOTE_WIDTH] for line in lines for start in range(0, len(line), _QUOTE_WIDTH)]
    return "\n".join(f"> {plain(piece)}" for piece in pieces)


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no text can run as a formula. The byte-order mark tells Excel that it is UTF-8."""
    file = io.StringIO()
    guarded = (
        [re.sub(r"^(?='*[-=+@\t\r])", "'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    csv.writer(file).writerows(guarded)
    return "\ufeff" + file.getvalue()


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def lines(*parts: str | None) -> str:
    """The parts that have something to say, each on its own line. A blank line ends a list."""
    return re.sub(r"(?m)^(- .*)\n(?!- |-# |\n)", "\\1\n\n", "\n".join(part for part in parts if part))


def when(time: datetime) -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(time.timestamp())}:f> (<t:{int(time.timestamp())}:R>)"


def span(length: timedelta) -> str:
    hours, seconds = divmod(round(length.total_seconds()), 3600)
    days, hours = divmod(hours, 24) if hours >= 48 else (0, hours)
    units = [(days, "day"), (hours, "hour"), (seconds // 60, "minute"), (seconds % 60, "second")]
    return " ".join([count(number, unit) for number, unit in units if number][:2]) or "0 seconds"
