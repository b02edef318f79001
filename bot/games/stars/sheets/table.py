"""A table out of a CSV or xlsx file, however it was saved."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bot.files import check_size, decode, encoding_warnings, is_picture
from bot.game import Refusal
from bot.games.stars.sheets.headings import MAX_CELL as MAX_CELL
from bot.games.stars.sheets.headings import clipped, few, in_rows, shown_row
from bot.games.stars.sheets.headings import heading as heading
from bot.games.stars.sheets.headings import shown as shown
from bot.games.stars.sheets.workbook import MAX_COLUMNS as MAX_COLUMNS
from bot.games.stars.sheets.workbook import MAX_ROWS as MAX_ROWS
from bot.games.stars.sheets.workbook import Grid, Tab, apply_formatting, join_header
from bot.text import clean, normalized

MAX_NAMES = 200  # of players or stars, and labels. They are compared in pairs
HEADER_WITHIN = 50
_DELIMITERS = ",;\t|"

_XLSX_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

_CODE_FENCE = re.compile(r"(?m)^```[a-z]*$")
"""Around a table that was copied from a chat."""
_QUOTED_ROW = re.compile(rf'(?m)^"((?:[^"\n]|"")*+)"[{_DELIMITERS}]*$')
_NUMBER = re.compile(r"\+?[0-9]{1,6}(?:\.[0-9]*)?(?:[eE]\+?0?[0-5])?")

HeaderTest = Callable[[list[str], Grid], bool]
"""Whether a row of headings is the header, given the rows below it."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts, from 1."""
    cells: list[str]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Row]
    """No row or column is empty, and each row is as long as the header."""
    warnings: list[str] = field(default_factory=list, compare=False)
    """What was passed over or guessed. Whatever reads the table adds its own."""

    @cached_property
    def headings(self) -> list[str]:
        return [heading(cell) for cell in self.header]

    def check_is_short(self, row_is_for: str) -> None:
        if len(self.rows) > MAX_NAMES:
            raise Refusal(f"The table has over {MAX_NAMES} rows, where I expect one for each {row_is_for}.")

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's number, and its cells by heading."""
        for row in self.rows:
            yield row.number, dict(zip(self.headings, row.cells, strict=True))


def read_table(data: bytes, is_header: HeaderTest, wanted: str, is_usable: HeaderTest | None = None) -> Table:
    """The table under the first row that `is_header` accepts, given the rows below. Above it is only a title.

    Where several tabs have such a row, `is_usable` tells the wanted table from the likes of a roster.
    """
    if is_picture(data):
        raise Refusal(f"That is a picture or a PDF, and I read only tables. Type it into a sheet with {wanted}.")
    check_size(len(data))
    if data.startswith(_XLS_SIGNATURE):
        raise Refusal("That is an old .xls file, or one with a password. Save it as .xlsx or CSV.")
    if data.startswith(_XLSX_SIGNATURE):
        from bot.games.stars.sheets.xlsx import read_tabs  # openpyxl is slow to import

        return _in_workbook(read_tabs(data), is_header, wanted, is_usable or is_header)
    text = _unquoted(_CODE_FENCE.sub("", decode(data)))
    found = _with_headers([Tab(grid) for grid in _delimited(text)], is_header, wanted)
    start, tab = min(found, key=lambda candidate: candidate[0])
    _check_quotes_closed(text, tab.grid)
    return _table(start, tab, encoding_warnings(data))


def _unquoted(text: str) -> str:
    """A spreadsheet that took each row for one cell quotes them all, or those that hold a quoted cell."""
    has_columns = re.search(rf"\w[{_DELIMITERS}]", _QUOTED_ROW.sub("", text))

    def unquoted(row: re.Match[str]) -> str:
        return row[0] if has_columns and ',""' not in row[1] else row[1].replace('""', '"')

    return _QUOTED_ROW.sub(unquoted, text)


def _check_quotes_closed(text: str, grid: Grid) -> None:
    """An open quotation mark makes one cell of all the rows after it. In a column of notes, they would be lost."""
    first_line, _, more_lines = "".join(grid[-1][-1:]).strip().partition("\n")
    is_closed = text.rstrip(f"\n {_DELIMITERS}").endswith('"')
    if more_lines and not is_closed:
        raise Refusal(f"Row {len(grid)} has a quotation mark left open, before {shown(first_line)}. Close it.")


def _with_headers(tabs: list[Tab], is_header: HeaderTest, wanted: str) -> list[tuple[int, Tab]]:
    found = []
    for tab in tabs:
        start = _header_place(tab.grid, is_header)
        if start is not None:
            join_header(tab, start)
            found.append((start, tab))
    if not found:
        filled = [cells for tab in tabs for cells in tab.grid if any(cells)]
        beginning = f" The file begins with {shown_row(filled[0])}." if filled else ""
        if filled and not any(any(cells[1:]) for cells in filled):
            beginning += " Each row is all in one cell, so split it with Text to Columns."
        raise Refusal(f"I found no header row. It needs {wanted}.{beginning}")
    return found


def _in_workbook(tabs: list[Tab], is_header: HeaderTest, wanted: str, is_usable: HeaderTest) -> Table:
    found = _with_headers(tabs, is_header, wanted)
    usable = [(start, tab) for start, tab in found if _header_place(tab.grid[start:], is_usable) == 0] or found
    if len(usable) > 1:
        names = few(shown(tab.name) for _, tab in usable)
        raise Refusal(f"More than one tab has such a table: {names}. Hide the others, or save the right one alone.")
    start, chosen = usable[0]
    others = [shown(tab.name) for tab in tabs if tab is not chosen and (tab.grid or tab.is_hidden)]
    warnings = [f"I read the tab {shown(chosen.name)}, and passed over {few(others)}."] if others else []
    return _table(start, chosen, warnings)


def _header_place(grid: Grid, is_header: HeaderTest) -> int | None:
    top = [[cell and heading(clipped(cell)) for cell in cells[:MAX_COLUMNS]] for cells in grid[: 2 * HEADER_WITHIN]]
    for place, names in enumerate(top[:HEADER_WITHIN]):
        if is_header(names, top[place + 1 :]):
            return place
    return None


def _table(start: int, tab: Tab, warnings: list[str]) -> Table:
    grid = tab.grid
    too_wide = any(any(cells[MAX_COLUMNS:]) for cells in grid)
    if len(grid) > MAX_ROWS or too_wide:
        raise Refusal(f"The table is over the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns. Clear the rest.")
    titles = [shown_row(cells) for cells in grid[:start] if "".join(cells).strip()]
    if titles:
        warnings.append(f"I passed over what stands above the header: {few(titles)}.")
    warnings += apply_formatting(tab, start)
    rows = list(_filled_rows(start, grid))
    used = [column for column in range(len(rows[0].cells)) if any(row.cells[column] for row in rows)]
    for column in _account_names(rows[0]):
        used.remove(column)
        warnings.append(f"I passed over the column {shown(rows[0].cells[column])}, as there is one for the player.")
    header, *body = [Row(row.number, [row.cells[column] for column in used]) for row in rows]
    _check_headings(header)
    repeats = [row.number for row in body if row.cells == header.cells]
    if repeats:
        warnings.append(f"{in_rows(repeats)}: I passed over a repeat of the header.")
    return Table(header.cells, [row for row in body if any(row.cells) and row.cells != header.cells], warnings)


def _account_names(header: Row) -> list[int]:
    """A form may record the name of the account, as well as asking for the player's."""
    names = [column for column, cell in enumerate(header.cells) if heading(cell) == "player"]
    accounts = [column for column in names if header.cells[column].casefold() == "name"]
    is_a_log = "round" in map(heading, header.cells)
    return accounts if is_a_log and len(accounts) < len(names) else []


def _filled_rows(start: int, grid: Grid) -> Iterator[Row]:
    """The rows that hold anything, cleaned and padded to one length."""
    width = min(MAX_COLUMNS, max(map(len, grid)))
    for number, written in enumerate(grid[start:], start + 1):
        longest = max(written, key=len, default="")
        if len(longest) > MAX_CELL:
            raise Refusal(
                f"Row {number} has a cell of over {MAX_CELL} characters, which begins {shown(longest)}. "
                "Look for a quotation mark left open."
            )
        cells = [cell and _clean_lines(cell) for cell in written[:MAX_COLUMNS]]
        if any(cells):
            padding = [""] * (width - len(cells))
            yield Row(number, cells + padding)


def _clean_lines(cell: str) -> str:
    return "\n".join(clean(line) for line in cell.splitlines()).strip()


def _check_headings(header: Row) -> None:
    headings = [heading(cell) for cell in header.cells]
    for name in headings:
        if name and headings.count(name) > 1:
            spelled = name.upper() if len(name) == 1 else name
            raise Refusal(f"Row {header.number} has two columns called {spelled}. Keep one.")


def _delimited(text: str) -> Iterator[Grid]:
    """The text as each delimiter would split it, to one row past the limit."""
    for delimiter in _DELIMITERS:
        file = io.StringIO(text.rstrip(f"\n {delimiter}"))
        try:
            yield list(islice(csv.reader(file, delimiter=delimiter, skipinitialspace=True), MAX_ROWS + 1))
        except csv.Error:
            continue


def whole_number(text: str, what: str) -> int:
    """`5`, `5.0` or `5,0`. `1.000` could be one or a thousand, so it is refused."""
    written = normalized("NFKC", text[:MAX_CELL]).removeprefix("'").replace(",", ".")
    is_number = _NUMBER.fullmatch(written) and not written.endswith(".000")
    if not is_number or Decimal(written) % 1 != 0:
        raise Refusal(f"{what} must be a whole number, 0 or more, and it is {shown(text)}.")
    return int(Decimal(written))
