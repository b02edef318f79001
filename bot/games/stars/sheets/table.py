"""A table out of a CSV or xlsx file, however it was saved."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from bot.files import check_size, decode
from bot.game import Refusal
from bot.text import clean

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 5000, 100, 500
_MAX_UNPACKED = 10_000_000
_HEADER_WITHIN = 50


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts, from 1."""
    cells: list[str]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Row]
    """No row or column is empty, and each row is as long as the header."""

    @property
    def headings(self) -> list[str]:
        return [heading(cell) for cell in self.header]

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        return ((row.number, dict(zip(self.headings, row.cells, strict=True))) for row in self.rows)


def heading(cell: str) -> str:
    text = re.sub(r"\s*[(\[].*[)\]]$", "", cell[:MAX_CELL]).casefold().replace("_", " ").strip(" :")
    aliases = {
        "players": "player",
        "name": "player",
        "player name": "player",
        "bid": "bids",
        "stars": "star",
        "sparks left": "sparks",
    }
    return aliases.get(text, text)


def read_table(data: bytes, is_header: Callable[[list[str], list[list[str]]], bool], wanted: str) -> Table:
    """The table under the first row that `is_header` accepts, given the rows below. Above it is only a title."""
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old .xls file, or one with a password. Save it as .xlsx or CSV.")
    is_workbook, found = data.startswith(b"PK\x03\x04"), []
    for grid in _workbook(data) if is_workbook else _delimited(decode(data)):
        top = [[heading(clean(cell)) for cell in cells[:MAX_COLUMNS]] for cells in grid[: 2 * _HEADER_WITHIN]]
        start = next((row for row, names in enumerate(top[:_HEADER_WITHIN]) if is_header(names, top[row + 1 :])), None)
        if start is not None:
            found.append((start, grid))
    if not found:
        raise Refusal(f"I found no header row. It needs {wanted}.")
    if is_workbook and len(found) > 1:
        raise Refusal("More than one sheet of the workbook has such a table. Save the right one on its own.")
    return _table(*min(found, key=lambda candidate: candidate[0]))


def _table(start: int, grid: list[list[str]]) -> Table:
    if len(grid) > MAX_ROWS or any(any(cells[MAX_COLUMNS:]) for cells in grid):
        raise Refusal(f"The table is over the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns.")
    rows = []
    for number, cells in enumerate(grid[start:], start + 1):
        if any(len(cell) > MAX_CELL for cell in cells):
            raise Refusal(
                f"Row {number} has a cell of over {MAX_CELL} characters. Look for a quotation mark left open."
            )
        cells = ["\n".join(map(clean, cell.splitlines())).strip() for cell in cells[:MAX_COLUMNS]]
        if any(cells):
            rows.append(Row(number, cells + [""] * (MAX_COLUMNS - len(cells))))
    used = [column for column in range(MAX_COLUMNS) if any(row.cells[column] for row in rows)]
    header, *body = (Row(row.number, [row.cells[column] for column in used]) for row in rows)
    headings = [heading(cell) for cell in header.cells]
    if twice := next((name for name in headings if name and headings.count(name) > 1), None):
        raise Refusal(
            f"Row {header.number} has two columns called {twice.upper() if len(twice) == 1 else twice}. Keep one."
        )
    return Table(header.cells, [row for row in body if row.cells != header.cells])


def _delimited(text: str) -> Iterator[list[list[str]]]:
    if text.count("\n") > 20 * MAX_ROWS:
        raise Refusal(f"The table is over the limit of {MAX_ROWS} rows.")
    for delimiter in ",;\t|":
        try:
            grid = list(
                csv.reader(io.StringIO(text.rstrip(f"\n {delimiter}")), delimiter=delimiter, skipinitialspace=True)
            )
        except csv.Error:
            continue
        yield grid


def _workbook(data: bytes) -> list[list[list[str]]]:
    import openpyxl  # slow to import, and most runs never need it

    def grids(values: bool) -> list[list[list[str]]]:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)
        sheets = [sheet for sheet in book.worksheets[:20] if sheet.sheet_state == "visible"]
        return [
            [_texts(row) for row in sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS + 1, values_only=True)]
            for sheet in sheets
        ]

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MAX_UNPACKED:
            raise Refusal("The workbook unpacks to over the limit of 10 MB. Save just the table, as CSV.")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = grids(True), grids(False)
    except Refusal:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise Refusal("That is not a workbook that I can open. Save it again as .xlsx or CSV.") from None
    for grid, written in zip(values, formulas, strict=True):
        # A formula may rightly give an empty cell, but a workbook where none has a value was never calculated.
        results = [
            (number, cell)
            for number, pair in enumerate(zip(grid, written, strict=True), 1)
            for cell, source in zip(*pair, strict=True)
            if source.startswith("=")
        ]
        if results and not any(cell for _, cell in results):
            raise Refusal(
                f"Row {results[0][0]} has a formula with no saved value. Open the workbook and save it again."
            )
        while grid and not any(grid[-1]):
            grid.pop()
    return values


def _texts(row: tuple[object, ...]) -> list[str]:
    # A spreadsheet shows 15 digits. Beyond them lies only the noise of binary fractions.
    return [
        "" if cell is None else f"{Decimal(f'{cell:.15g}'):f}" if isinstance(cell, float) else str(cell) for cell in row
    ]


def whole_number(text: str, what: str) -> int:
    """`5`, `5.0` or `5,0`. `1.000` could be one or a thousand, so it is refused."""
    written = unicodedata.normalize("NFKC", text).removeprefix("'").replace(",", ".")
    is_number = re.fullmatch(r"\+?[0-9]{1,6}(?:\.[0-9]*)?(?:[eE]\+?0?[0-5])?", written) and not re.search(
        r"\.000$", written
    )
    if not is_number or Decimal(written) % 1:
        raise Refusal(f"{what} must be a whole number, 0 or more, and it is {shown(text)}.")
    return int(Decimal(written))


def shown(text: str) -> str:
    """A cell, short enough for an error message."""
    return f'"{clean(text)[:40]}"' if text else "empty"
