"""Scoring a match from a sheet: a log of every slip, or just the final totals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.scoring import score
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.sheets import log_columns
from bot.games.stars.sheets.bid_log import read_log
from bot.games.stars.sheets.bid_totals import read_totals
from bot.games.stars.sheets.labels import is_label
from bot.games.stars.sheets.log_columns import BidColumns, is_letter, round_in
from bot.games.stars.sheets.log_layouts import is_log
from bot.games.stars.sheets.players import odd_players
from bot.games.stars.sheets.table import HEADER_WITHIN, read_table
from bot.games.stars.sheets.workbook import Grid
from bot.games.stars.views import PublicView

_WANTED = "`round, player, bids` for a log, or `player` and a column for each star for totals"
_LIKE_A_BID = re.compile(r"\b[a-z][ :=]{0,3}[0-9]|[0-9] ?(?:on )?[a-z]\b")
_NO_PLAYER = {"", "star", "letter", "player", "round", "x", "y", "reach"}


class Sheet(NamedTuple):
    view: PublicView
    warnings: list[str]
    """What was passed over or guessed, and any player who is not like the others."""


def read_sheet(data: bytes, sky: StarMap, settings: Settings) -> PublicView:
    """Players are put in alphabetical order, so the order of the rows never matters."""
    return read_sheet_with_warnings(data, sky, settings).view


def read_sheet_with_warnings(data: bytes, sky: StarMap, settings: Settings) -> Sheet:
    table = read_table(data, _is_header, _WANTED, _holds_bids)
    if is_log(table):
        players, reveals = read_log(table, sky, settings)
        sparks: Sequence[int | None] = reveals[-1].sparks
    else:
        players, final, sparks = read_totals(table, sky, settings)
        reveals = [final]
    last = reveals[-1]
    view = PublicView(
        sky=sky,
        settings=settings,
        players=tuple(players),
        phase=Phase.FINISHED if last.is_final else Phase.BIDDING,
        round=last.round if last.is_final else last.round + 1,
        reveals=tuple(reveals),
        result=score(sky, settings, last.owners, sparks),
    )
    odd = odd_players([player.name for player in players], view.last.stakes)
    return Sheet(view, [*table.warnings, *odd])


def _holds_bids(headings: list[str], below: Grid) -> bool:
    """Not a roster, a timetable, a list of the stars or a table of standings."""
    if "round" in headings and ("player" in headings or BidColumns(headings).used):
        return bool(BidColumns(headings).used)
    of_players = [column for column, name in enumerate(headings) if name not in _NO_PLAYER and not is_label(name)]
    columns = [_filled_cells(below, column) for column in of_players]
    side = [name for cells in below for name in [cell for cell in cells if cell][:1]]
    if _mostly_letters(side) and "round" not in headings:
        stakes = [cells for cells in columns if not cells or not all(cell[0].isalpha() for cell in cells)]
        return len(stakes) > 1
    if "round" in headings or log_columns.has_a_column_for_each_round(headings):
        return any(_LIKE_A_BID.search(cell) for cells in columns for cell in cells)
    return any(map(is_letter, headings))


def _is_header(headings: list[str], below: Grid) -> bool:
    if _is_plain_header(headings, below):
        return True
    # A title may mention rounds too, so such a row is the header only if there is no plainer one.
    return _names_rounds(headings, below) and not _has_plain_header(below)


def _names_rounds(headings: list[str], below: Grid) -> bool:
    named = [name for name in headings if name]
    if "round" not in named:
        return log_columns.has_a_column_for_each_round(named) and any(
            round_in(name) and not name.isdigit() for name in named
        )
    return len(named) > 2 and any(map(round_in, _filled_cells(below, headings.index("round"))))


def _has_plain_header(rows: Grid) -> bool:
    return any(_is_plain_header(headings, rows[place + 1 :]) for place, headings in enumerate(rows[:HEADER_WITHIN]))


def _is_plain_header(headings: list[str], below: Grid) -> bool:
    named = [name for name in headings if name]
    if len(named) < 2:
        return False
    if "player" in named or "star" in named or log_columns.has_a_column_for_each_seat(named):
        return True
    # A totals sheet may leave its corner empty, with the stars along one of its edges.
    corner = headings.index(named[0]) - 1
    side = _filled_cells(below, corner)
    return bool(side) and (_mostly_letters(named) or _mostly_letters(side))


def _mostly_letters(edge: list[str]) -> bool:
    letters = [name for name in edge if is_letter(name)]
    return len(letters) > len(edge) / 2


def _filled_cells(rows: Grid, column: int) -> list[str]:
    return [cells[column] for cells in rows if 0 <= column < len(cells) and cells[column]]
