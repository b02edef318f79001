"""A sheet of final stakes, with the players along one edge and the stars along the other."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.files import located
from bot.game import Player, Refusal
from bot.games.stars.rules.ownership import owners
from bot.games.stars.rules.rounds import Reveal, opening
from bot.games.stars.rules.settings import PLAYERS, Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.sheets.headings import REMARKS, shown_row
from bot.games.stars.sheets.labels import BLANKS, HIGHEST, is_label, is_remark, may_be_label, passed_over, summary_of
from bot.games.stars.sheets.players import name_in_label, player_name, players_named
from bot.games.stars.sheets.table import Table, heading, shown, whole_number

_SUMS = {"total", "totals", "sum", "grand total"}
_SIZES = "the stars' sizes"
# Figures so many and so varied don't match by chance.
_TELLING_STARS = 4
_TELLING_AMOUNTS = 3
_LIKE_A_NAME = re.compile(r"\S*\w\S*(?: \S+){0,2}")
"""Up to three words."""


class _Cell(NamedTuple):
    row: int
    text: str
    title: str
    """Its label, as written."""


_Line = dict[str, _Cell]
"""One player's row or column, by label: a star, `sparks`, or something else."""


def read_totals(table: Table, sky: StarMap, settings: Settings) -> tuple[list[Player], Reveal, list[int | None]]:
    """The players, the final reveal, and each player's sparks if the sheet gives them."""
    table.check_is_short("player or star")
    lines = _lines(table)
    summaries = _summaries(lines, sky)
    for name, reason in summaries.items():
        table.warnings.append(
            f"I passed over {shown(name)}, which {reason}. "
            "If it is a player, write `seat 1: ` and so on before every name."
        )
    of_players = _without_labels({name: line for name, line in lines.items() if name not in summaries})
    players = players_named(of_players)
    holdings = [_holdings(player.name, of_players[player.name], sky) for player in players]
    stakes = [held for held, _ in holdings]
    sparks = [left for _, left in holdings]
    for name, line in lines.items():
        if name.casefold() in _SUMS:
            _check_sums(line, stakes, sky)
    table.warnings.extend(_unused(of_players, sky))
    final = {
        "stakes": tuple(stakes),
        "owners": owners(sky, stakes),
        "sparks": tuple(left or 0 for left in sparks),
        "final_round": 0,
    }
    return players, opening(sky, settings, len(players)).model_copy(update=final), sparks


def _summaries(lines: dict[str, _Line], sky: StarMap) -> dict[str, str]:
    """The lines that are no players, each with what gives it away."""
    summaries = {name: "is a label" for name, line in lines.items() if _is_plainly_a_label(name, line, sky)}
    figures = {name: _figures(line, sky) for name, line in lines.items() if name not in summaries}
    for name, own in list(figures.items()):
        likeness = _likeness(name, figures, lines[name], sky)
        is_varied = len(set(own.values())) >= _TELLING_AMOUNTS
        needs_no_name = len(own) >= _TELLING_STARS and likeness != HIGHEST
        is_certain = is_varied and (may_be_label(name) or needs_no_name)
        if likeness and is_certain and not name_in_label(name):
            summaries[name] = f"holds {likeness}"
            del figures[name]
    return summaries


def _is_plainly_a_label(name: str, line: _Line, sky: StarMap) -> bool:
    if is_label(name):
        return True
    written = [cell.text for label, cell in line.items() if label.upper() in sky.stars and cell.text not in BLANKS]
    holds_only_words = all(any(map(str.isalpha, text)) for text in written)
    if heading(name) in REMARKS:
        return holds_only_words
    return may_be_label(name) and bool(written) and holds_only_words


def _likeness(name: str, figures: dict[str, dict[str, int]], line: _Line, sky: StarMap) -> str | None:
    own = figures[name]
    sizes = {star: sky.stars[star].size for star in map(str.upper, line) if star in sky.stars}
    has_rivals_enough = len(figures) > PLAYERS[0]
    if own == sizes and len(set(sizes.values())) > 1 and has_rivals_enough:
        return _SIZES
    others = [stakes for other, stakes in figures.items() if other != name]
    before = others[: list(figures).index(name)]
    return summary_of(own, others) or summary_of(own, before)


def _figures(line: _Line, sky: StarMap) -> dict[str, int]:
    """The stakes that can be read. The rest are refused later, if the line is a player's."""
    figures = {}
    for label, cell in line.items():
        with suppress(Refusal):
            if label.upper() in sky.stars and _amount(cell, label):
                figures[label.upper()] = _amount(cell, label)
    return figures


def _unused(of_players: dict[str, _Line], sky: StarMap) -> Iterator[str]:
    remarks = defaultdict[str, list[str]](list)
    for name, line in of_players.items():
        if not any(cell.text for cell in line.values()):
            yield f"I seated {shown(name)}, who has only empty cells. If that is no player, remove it."
        for label, cell in line.items():
            if cell.text and label != "sparks" and label.upper() not in sky.stars:
                remarks[cell.title].append(cell.text)
    for title, cells in remarks.items():
        yield passed_over(title, cells, "row or column")


def _without_labels(lines: dict[str, _Line]) -> dict[str, _Line]:
    """An export puts a seat before every name. Anything else is left as it was written."""
    named = {name_in_label(label): line for label, line in lines.items()}
    different_names = {name.casefold() for name in named if name}
    if len(different_names) < len(lines):
        return lines
    return {name: line for name, line in named.items() if name}


def _holdings(name: str, line: _Line, sky: StarMap) -> tuple[dict[str, int], int | None]:
    """One player's stakes and sparks."""
    stakes = {}
    sparks = None
    for label, cell in line.items():
        star = label.upper()
        with located(f"Row {cell.row} ({name})"):
            if label == "sparks":
                sparks = _amount(cell, "Sparks")
            elif star in sky.stars:
                stakes[star] = _amount(cell, f"The stake on {star}")
            elif cell.text and not may_be_label(label) and not is_remark(label, cell.text):
                raise _under_no_star(label, cell)
    return {star: stake for star, stake in stakes.items() if stake}, sparks


def _amount(cell: _Cell, what: str) -> int:
    return 0 if cell.text in BLANKS else whole_number(cell.text, what)


def _under_no_star(label: str, cell: _Cell) -> Refusal:
    where = "under no heading"
    if label:
        where = f"under {shown(cell.title)}, which is not sparks or a star of this map"
    return Refusal(f"{shown(cell.text)} stands {where}. Mend the heading, or pass the match's map.")


def _check_sums(line: _Line, stakes: list[dict[str, int]], sky: StarMap) -> None:
    for label, cell in line.items():
        star = label.upper()
        if not cell.text or star not in sky.stars:
            continue
        if _amount(cell, f"Row {cell.row}: A total") != sum(held.get(star, 0) for held in stakes):
            raise Refusal(
                f"Row {cell.row}: The total for {star}, {shown(cell.text)}, is not the sum of its stakes. "
                "Mend it, or remove it."
            )


def _lines(table: Table) -> dict[str, _Line]:
    """By player, whichever way round the sheet is."""
    side = _side_column(table.headings)
    stars_across = any(len(name) == 1 for name in table.headings)
    stars_down = any(len(heading(row.cells[side])) == 1 for row in table.rows)
    says_stars_are_down = table.headings[side] == "star"
    if stars_across and not says_stars_are_down:
        return _players_in_rows(table, side)
    if stars_down:
        return _players_in_columns(table, side)
    raise Refusal(f"I found no stars in {shown_row(table.header)}. Head each star's column with its letter alone.")


def _side_column(headings: list[str]) -> int:
    """The column that says what each row is for."""
    for name in ("player", "star", ""):
        if name in headings:
            return headings.index(name)
    return 0


def _players_in_rows(table: Table, side: int) -> dict[str, _Line]:
    headings = table.headings
    lines = defaultdict[str, _Line](dict)
    seen = set[str]()
    for row in table.rows:
        with located(f"Row {row.number}"):
            name = player_name(row.cells[side], beside=row.cells)
            folded = name.casefold()
            _note_once(folded, seen, row.cells[side])
            filled = [cell for cell in row.cells if cell]
            if len(filled) == 1 and not _LIKE_A_NAME.fullmatch(folded):
                raise Refusal(f"{shown(name)} looks like a note. Remove it, or if it is a player, give them a 0.")
            for column, cell in enumerate(row.cells):
                label = headings[column]
                if column != side and (label or cell):
                    lines[name][label] = _Cell(row.number, cell, table.header[column])
    return lines


def _players_in_columns(table: Table, side: int) -> dict[str, _Line]:
    columns = [column for column, name in enumerate(table.headings) if column != side and name not in REMARKS]
    for column, title in enumerate(table.header):
        if column != side and column not in columns:
            table.warnings.append(f"I passed over the column {shown(title)}.")
    lines = defaultdict[str, _Line](dict)
    seen = set[str]()
    for row in table.rows:
        with located(f"Row {row.number}"):
            label = heading(row.cells[side])
            _note_once(label, seen, row.cells[side])
            for column in columns:
                cell = row.cells[column]
                if label or cell:
                    name = player_name(table.header[column], beside=[cell])
                    lines[name][label] = _Cell(row.number, cell, row.cells[side])
    return lines


def _note_once(key: str, seen: set[str], cell: str) -> None:
    if key in seen:
        raise Refusal(f"{shown(cell)} already has a row. Add the two rows into one.")
    seen.add(key)
