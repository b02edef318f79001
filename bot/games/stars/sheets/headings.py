"""What a column or a row is called, and how a message quotes it."""

import re
from collections.abc import Iterable

from bot.text import clean, listed

REMARKS = {"note", "notes", "comment", "comments", "remarks", "time", "timestamp", "date"}
KEYS = {"round", "player", "star", "letter"}
"""The columns that say what a row is about."""
MAX_CELL = 500
_LONGEST_SHOWN = 40
_MOST_LISTED = 8
_BRACKETED_ENDING = re.compile(r"(?s)^([^(\[]*)[(\[].*[)\]]$")
_QUESTION = re.compile(
    r"(?:(?:what|which)(?:'s| is| are)? |enter )?(?:your |the )?(name|player name|round|round number|bids?)"
    r"(?: is (?:it|this)(?: for)?| (?:for )?this round)?[ ?*]*"
)
"""A form's column is headed with its question."""
_ALIASES = {
    "players": "player",
    "name": "player",
    "player name": "player",
    "playername": "player",
    "bid": "bids",
    "stars": "star",
    "sparks left": "sparks",
    "sparksleft": "sparks",
    "round number": "round",
    "round no.": "round",
    "round no": "round",
    "round #": "round",
}


def heading(cell: str) -> str:
    """The name that a column goes by here. `Sparks_left (final)` is `sparks`."""
    text = _BRACKETED_ENDING.sub(r"\1", cell[:MAX_CELL]).rstrip()
    text = text.casefold().replace("_", " ").strip(" :")
    question = _QUESTION.fullmatch(text)
    if question:
        text = question[1]
    return _ALIASES.get(text, text)


def clipped(text: str, length: int = MAX_CELL) -> str:
    """Cleaned, and cut short first, since a workbook can repeat one vast string in many cells."""
    return clean(text[:MAX_CELL])[:length]


def shown(text: str) -> str:
    """A cell, short enough for an error message."""
    return f'"{clipped(text, _LONGEST_SHOWN)}"' if text else "empty"


def shown_row(cells: Iterable[str]) -> str:
    return shown(", ".join(cell for cell in cells if cell.strip()))


def few(items: Iterable[object]) -> str:
    """A list, short enough for a warning."""
    named = list(items)
    if len(named) > _MOST_LISTED:
        return listed([*named[:_MOST_LISTED], f"{len(named) - _MOST_LISTED} more"])
    return listed(named)


def in_rows(numbers: Iterable[int]) -> str:
    different = sorted(set(numbers))
    noun = "Row" if len(different) == 1 else "Rows"
    return f"{noun} {few(different)}"
