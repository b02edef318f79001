"""A file's tabs, and what a reader sees that their cells don't hold: merges, strikes, and a header of two rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.game import Refusal
from bot.games.stars.sheets.headings import KEYS, REMARKS, clipped, few, heading, in_rows, shown, shown_row

MAX_ROWS = 25_000  # With no purchases, the longest match is 1,008 rounds, which is 20,160 slips.
MAX_COLUMNS = 100

Grid = list[list[str]]


class Place(NamedTuple):
    """Both count from 0."""

    row: int
    column: int


@dataclass
class Tab:
    """A CSV file is one tab, with only a grid."""

    grid: Grid
    name: str = ""
    is_hidden: bool = False
    struck: dict[int, dict[int, str]] = field(default_factory=dict)
    """Text that is struck through, by row and column. It is not in the grid."""
    merges: list[tuple[Place, Place]] = field(default_factory=list)
    """The first and last place of each."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: list[Place] = field(default_factory=list)
    """Formulas with no saved value. Empty text is a value."""
    has_calculated: bool = False

    def at(self, place: Place) -> str:
        if place.row < len(self.grid) and place.column < len(self.grid[place.row]):
            return self.grid[place.row][place.column]
        return ""


def join_header(tab: Tab, start: int) -> None:
    """Bring the whole header into the row at `start`, if it spreads over the row above or below."""
    header = tab.grid[start]
    for first, last in tab.merges:
        if first.row < start <= last.row and tab.at(first):
            header[first.column] = tab.at(first)
            tab.grid[first.row][first.column] = ""
    if _continues_below(tab, start):
        lower = tab.grid[start + 1]
        header += [""] * (len(lower) - len(header))
        for column, cell in enumerate(lower):
            if cell.strip():
                header[column] = cell
        tab.grid[start + 1] = [""] * len(lower)
    for first, last in tab.merges:
        if first.row == start and heading(tab.at(first)) == "bids":
            for column in range(first.column + 1, min(last.column + 1, len(header))):
                header[column] = f"Bid {column - first.column + 1}"


def _continues_below(tab: Tab, start: int) -> bool:
    """As when `Stars` stands over A, B and C, while `Player` stands in only one of the two rows."""
    if start + 1 >= len(tab.grid) or start + 1 in tab.struck:
        return False
    lower = [column for column, cell in enumerate(tab.grid[start + 1]) if cell.strip()]
    upper = [column for column, cell in enumerate(tab.grid[start]) if cell.strip()]
    fills_a_gap = any(column not in upper and column - 1 in lower for column in lower)
    if not fills_a_gap:
        return False
    if lower[0] < upper[0]:
        return heading(tab.grid[start + 1][lower[0]]) == "player"
    return upper[0] < lower[0] and lower[0] in upper


def apply_formatting(tab: Tab, start: int) -> list[str]:
    """Make the grid under the header say what the tab shows, and return the warnings."""
    headings = [heading(clipped(cell)) for cell in tab.grid[start]]
    keys = {column for column, name in enumerate(headings) if name in KEYS} or {0}
    remarks = {column for column, name in enumerate(headings) if name in REMARKS}
    return [
        *_uncalculated(tab, start, remarks),
        *_spread_merges(tab, start, keys),
        *_drop_struck(tab, keys, remarks),
        *_hidden(tab, start),
    ]


def _uncalculated(tab: Tab, start: int, remarks: set[int]) -> Iterator[str]:
    places = [place for place in tab.uncalculated if place.row >= start]
    needed = [place for place in places if place.column not in remarks]
    if needed and not tab.has_calculated:
        raise Refusal(
            f"Row {needed[0].row + 1} has a formula with no saved value. Open the workbook and save it again."
        )
    if places:
        yield f"{in_rows(place.row + 1 for place in places)}: I took a formula with no saved value as empty."


def _spread_merges(tab: Tab, start: int, keys: set[int]) -> Iterator[str]:
    """A merged round or name holds for each of its rows. A merged bid could be one bid or several."""
    counted_once = []
    for first, last in tab.merges:
        text = tab.at(first) or tab.struck.get(first.row, {}).get(first.column, "")
        if first.row <= start or not text:
            continue
        if first.column in keys:
            for cells in filter(any, tab.grid[first.row + 1 : last.row + 1]):
                cells[first.column] = text
        else:
            counted_once.append(f"{shown(text)} in row {first.row + 1}")
    if counted_once:
        yield f"I counted a merged cell only in its first row and column: {few(counted_once)}."


def _drop_struck(tab: Tab, keys: set[int], remarks: set[int]) -> Iterator[str]:
    for row, struck in tab.struck.items():
        cells = tab.grid[row]
        lost_keys = [text for column, text in struck.items() if column in keys and not cells[column].strip()]
        standing = [cell for column, cell in enumerate(cells) if cell.strip() and column not in keys | remarks]
        if lost_keys and standing:
            raise Refusal(
                f"Row {row + 1}: {shown(lost_keys[0])} is struck through, but {shown(standing[0])} is not. "
                "Strike the whole row, or none of it."
            )
        if lost_keys:
            tab.grid[row] = [""] * len(cells)
        yield f"Row {row + 1}: I left out {shown_row(struck.values())}, which is struck through."


def _hidden(tab: Tab, start: int) -> Iterator[str]:
    """A filter hides rows that still count, so hidden cells are read."""
    rows = [row + 1 for row in tab.hidden_rows if start < row < len(tab.grid) and any(tab.grid[row])]
    if rows:
        yield f"{in_rows(rows)}: I read what is hidden there. Delete it if it should not count."
    names = [tab.at(Place(start, column)) for column in sorted(tab.hidden_columns)]
    for name in filter(None, names):
        yield f"I read the hidden column {shown(name)}. Delete it if it should not count."
