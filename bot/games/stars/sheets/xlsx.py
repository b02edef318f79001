"""An xlsx file, read as a stream and within a budget. openpyxl builds all that a file asks for, however vast."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape

from bot.game import Refusal
from bot.games.stars.sheets.workbook import MAX_COLUMNS, MAX_ROWS, Place, Tab

_MAX_TABS = 100
_BUDGET = 5_000_000
"""A character of text or a place in a grid costs 1. So do 10 bytes of XML."""
_ELEMENT_COST = 10
_RUN_COST = 5
_LONGEST_ELEMENT = 400_000
_MOST_NAMES = 2000  # of tags and attributes. It bounds the depth too
_LONGEST_FORMAT = 100
_LAST_DAY = 2_958_465  # of the year 9999
_TOO_MUCH = "The workbook has too much in it, counting empty cells and formatting. Save just the table, as CSV."
_DAMAGED = "That is not a workbook that I can open. Save it again as .xlsx or CSV."
_TRUE = ("1", "true")

_Runs = list[tuple[str, bool | None]]
"""Pieces of a cell's text, and whether each is struck through. With None, it goes by the cell."""


class _Style(NamedTuple):
    is_struck: bool = False
    is_date: bool = False


def read_tabs(data: bytes) -> list[Tab]:
    try:
        return _Workbook(data).tabs()
    except Refusal:
        raise
    except Exception:  # a damaged file has no one error
        raise Refusal(_DAMAGED) from None


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._left = _BUDGET
        self._strings: list[_Runs] = []
        self._styles: list[_Style] = []

    def tabs(self) -> list[Tab]:
        book = self._links("")["officeDocument"]
        links = self._links(book)
        if "styles" in links:
            self._read_styles(links["styles"])
        if "sharedStrings" in links:
            self._strings = [_runs(string) for string in self._elements(links["sharedStrings"], depth=1)]
        tabs: list[Tab] = []
        for sheet in (element for element in self._elements(book) if element.tag == "sheet"):
            if len(tabs) == _MAX_TABS:
                raise Refusal(f"The workbook is over the limit of {_MAX_TABS} tabs. Save the table's tab alone.")
            tabs.append(Tab([], sheet.attrib["name"], is_hidden=sheet.get("state", "visible") != "visible"))
            if not tabs[-1].is_hidden:
                link = next(value for name, value in sheet.items() if name.endswith(":id"))
                self._read_tab(tabs[-1], links[link])
        return tabs

    def _spend(self, cost: int) -> None:
        self._left -= cost
        if self._left < 0:
            raise Refusal(_TOO_MUCH)

    def _elements(self, path: str, depth: int = 2) -> Iterator[Element]:
        """Each element down to `depth`, as it ends. It holds only what lies deeper than that."""
        if self._archive.getinfo(path).compress_type > zipfile.ZIP_DEFLATED:
            raise Refusal(_DAMAGED)  # other methods unpack all at once
        builder = TreeBuilder()
        parents: list[Element] = []
        ended: list[Element] = []
        names: dict[str, str] = {}

        def start(name: str, attributes: dict[str, str]) -> None:
            self._spend(_ELEMENT_COST)
            parents.append(builder.start(name.rpartition(":")[2], attributes))
            if len(parents) + len(names) > _MOST_NAMES:
                raise Refusal(_TOO_MUCH)

        def end(name: str) -> None:
            element = builder.end(parents.pop().tag)
            if 0 < len(parents) <= depth:
                parents[-1].remove(element)
                ended.append(element)

        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = end
        parser.CharacterDataHandler = builder.data
        parser.StartDoctypeDeclHandler = _refuse_entities
        with self._archive.open(path) as part:
            while chunk := part.read(_LONGEST_ELEMENT):
                self._spend(len(chunk) // 10)
                parser.Parse(chunk)
                if len(chunk) == _LONGEST_ELEMENT and not ended:
                    raise Refusal(_TOO_MUCH)
                yield from ended
                ended.clear()
        parser.Parse(b"", True)
        yield from ended

    def _links(self, path: str) -> dict[str, str]:
        """The parts that a part links to, both by the link's id and by its kind."""
        folder, name = posixpath.split(path)
        links = {}
        for link in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), depth=1):
            target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            links[link.attrib["Id"]] = links[posixpath.basename(link.attrib["Type"])] = target
        return links

    def _read_styles(self, path: str) -> None:
        is_date = {str(number): is_date_format(code) for number, code in BUILTIN_FORMATS.items()}
        is_struck: dict[str, bool] = {}
        for element in self._elements(path):
            if element.tag == "numFmt":
                code = element.attrib["formatCode"][:_LONGEST_FORMAT]
                self._spend(len(code))
                is_date[element.attrib["numFmtId"]] = is_date_format(code)
            elif element.tag == "font":
                is_struck[str(len(is_struck))] = _has_strike(element)
            elif element.tag == "xf":
                font = element.get("fontId", "0")
                number_format = element.get("numFmtId", "0")
                self._styles.append(_Style(is_struck.get(font, False), is_date.get(number_format, False)))
            elif element.tag == "cellStyleXfs":  # named styles, which come before those that cells count from
                self._styles.clear()

    def _read_tab(self, tab: Tab, path: str) -> None:
        row = -1
        for element in self._elements(path):
            is_hidden = element.get("hidden") in _TRUE
            if element.tag == "row":
                row = int(float(element.get("r", row + 2))) - 1
                self._read_row(tab, row, element)
                if is_hidden:
                    tab.hidden_rows.add(row)
            elif element.tag == "col" and is_hidden:
                span = slice(int(element.attrib["min"]) - 1, int(element.attrib["max"]))
                tab.hidden_columns.update(range(MAX_COLUMNS)[span])
            elif element.tag == "mergeCell":
                corners = element.attrib["ref"].split(":")
                first = _place(corners[0])
                last = _place(corners[-1])
                self._spend(MAX_COLUMNS + _ELEMENT_COST * len(tab.grid[first.row : last.row]))
                tab.merges.append((first, last))
        width = max(map(len, tab.grid), default=0)
        for cells in tab.grid:
            self._pad(cells, width)

    def _read_row(self, tab: Tab, row: int, cells: Element) -> None:
        column = -1
        for cell in cells:
            column = _place(cell.attrib["r"]).column if "r" in cell.attrib else column + 1
            if len(cell):
                # What lies past a limit is put just past it, so that it shows.
                self._read_cell(tab, Place(min(row, MAX_ROWS), min(column, MAX_COLUMNS)), cell)

    def _read_cell(self, tab: Tab, place: Place, cell: Element) -> None:
        kind = cell.get("t", "n")
        value = cell.findtext("v", "")
        if cell.find("f") is not None:
            if value:
                tab.has_calculated = True
            elif kind not in ("str", "inlineStr"):
                tab.uncalculated.append(place)
        number = int(cell.get("s") or 0)
        style = self._styles[number] if number < len(self._styles) else _Style()  # some programs never define it
        if kind == "s" and value:
            runs = self._strings[int(value)]
        elif kind == "inlineStr":
            runs = [run for string in cell.findall("is") for run in _runs(string)]
        else:
            runs = [(_text(value, kind, style), None)] if value else []
        if runs:
            self._write(tab, place, runs, style)

    def _write(self, tab: Tab, place: Place, runs: _Runs, style: _Style) -> None:
        new_rows = range(len(tab.grid), place.row + 1)
        self._spend(_ELEMENT_COST * len(new_rows) + sum(len(text) + _RUN_COST for text, _ in runs))
        tab.grid += [[] for _ in new_rows]
        self._pad(tab.grid[place.row], place.column + 1)
        marked = [(text, style.is_struck if is_struck is None else is_struck) for text, is_struck in runs]
        tab.grid[place.row][place.column] = "".join(text for text, is_struck in marked if not is_struck)
        struck = "".join(text for text, is_struck in marked if is_struck)
        if struck.strip():
            tab.struck.setdefault(place.row, {})[place.column] = struck

    def _pad(self, cells: list[str], width: int) -> None:
        padding = [""] * (width - len(cells))
        self._spend(len(padding))
        cells += padding


def _refuse_entities(*declaration: object) -> None:
    raise Refusal(_DAMAGED)


def _place(reference: str) -> Place:
    row, column = coordinate_to_tuple(reference)
    return Place(row - 1, column - 1)


def _has_strike(font: Element) -> bool:
    return any(strike.get("val", "1") in _TRUE for strike in font.findall("strike"))


def _runs(string: Element) -> _Runs:
    runs: _Runs = []
    for run in (string, *string.findall("r")):
        font = run.find("rPr")
        if text := run.findtext("t"):
            runs.append((unescape(text), None if font is None else _has_strike(font)))
    return runs


def _text(value: str, kind: str, style: _Style) -> str:
    if kind == "b":
        return str(value in _TRUE)
    if kind != "n" or (value.isdigit() and not style.is_date):
        return value
    if style.is_date:
        return str(from_excel(float(value))) if 0 <= float(value) < _LAST_DAY else "#VALUE!"
    # A spreadsheet shows 15 digits. Beyond them lies only the noise of binary fractions.
    rounded = Decimal(f"{float(value):.15g}")
    return f"{rounded:f}"
