"""The tabs of a file: their text, and what their formatting says about it."""

from dataclasses import dataclass, field
from typing import NamedTuple

MAX_ROWS = 25_000  # With no purchases, the longest match is 1,008 rounds, which is 20,160 slips.
MAX_COLUMNS = 100

Grid = list[list[str]]


class Place(NamedTuple):
    """Both count from 0."""

    row: int
    column: int


class Merge(NamedTuple):
    first: Place
    last: Place


@dataclass
class Tab:
    """A CSV file is one tab, with only a grid."""

    grid: Grid
    name: str = ""
    is_hidden: bool = False
    struck: dict[Place, str] = field(default_factory=dict)
    """Text that is struck through. It is not in the grid."""
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: list[Place] = field(default_factory=list)
    """Formulas with no saved value. Empty text is a value."""
    has_calculated: bool = False

    def at(self, place: Place) -> str:
        if place.row < len(self.grid) and place.column < len(self.grid[place.row]):
            return self.grid[place.row][place.column]
        return ""
