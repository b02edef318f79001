"""The ways that a log is laid out, each read into the same entries."""

import re
from typing import NamedTuple

from bot.files import located
from bot.game import Refusal
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets import log_columns
from bot.games.stars.sheets.headings import few, in_rows, shown, shown_row
from bot.games.stars.sheets.labels import is_aside, is_label, may_be_label
from bot.games.stars.sheets.log_columns import NO_BID, BidColumns
from bot.games.stars.sheets.players import name_in_label, player_name, players_named
from bot.games.stars.sheets.table import Row, Table, whole_number

MAX_ROUNDS = 5000
"""A longer log is slow to replay. With every purchase, the settings allow 99,909 rounds."""
_ROUND_PREFIX = re.compile(r"(?i)^r(?:ound|nd|d)?[ .#]*")
_STAND_FOR_A_NAME = ("bidder", "contestant", "discord name", "discord username", "username", "email address", "email")


class Entry(NamedTuple):
    row: int
    round: int
    name: str
    bids: str
    ticked: str = ""
    """The heading of a ticked box that records a purchase."""


def is_log(table: Table) -> bool:
    headings = table.headings
    if "round" in headings or "bids" in headings:
        return True
    if not log_columns.has_a_column_for_each_round(headings):
        return False
    # In a sheet of totals, R2 is a player, with only numbers below.
    columns = [column for column, name in enumerate(headings) if log_columns.round_in(name)]
    cells = "".join(row.cells[column] for row in table.rows for column in columns)
    return any(map(str.isalpha, cells))


def read_entries(table: Table, settings: Settings) -> list[Entry]:
    headings = table.headings
    if log_columns.has_a_column_for_each_seat(headings):
        return _players_across(table, _seat_names(table))
    if log_columns.has_a_column_for_each_round(headings):
        return _rounds_across(table)
    if "round" in headings and "player" not in headings and not BidColumns(headings).used:
        return _players_across(table, _plain_names(table))
    return _slips_down(table, settings)


def _round_number(cell: str) -> int:
    number = whole_number(_ROUND_PREFIX.sub("", cell) if cell[-1:].isdigit() else cell, "The round")
    if number < 1:
        raise Refusal(f"Rounds count from 1, and this one is {shown(cell)}.")
    return number


def _without_summaries(table: Table, round_column: int) -> Table:
    """Without rows that have `Total` or the like in place of a round."""
    rows = []
    for row in table.rows:
        filled = [cell for cell in row.cells if cell]
        if is_label(row.cells[round_column] or filled[0]):
            table.warnings.append(f"Row {row.number}: I passed over {shown_row(row.cells)}, which is in no round.")
        else:
            rows.append(row)
    return Table(table.header, rows, table.warnings)


def _slips_down(table: Table, settings: Settings) -> list[Entry]:
    if "round" not in table.headings:
        raise _no_column("round", table)
    round_column = table.headings.index("round")
    name_column = _name_column(table)
    bids = BidColumns(table.headings, table.rows)
    if not bids.used:
        raise _no_column("bids", table)
    table = _without_summaries(table, round_column)
    used = {round_column, name_column, *bids.used}
    boxes = log_columns.tick_boxes(table, used)
    purchases = [column for column in boxes if log_columns.names_a_purchase(table.header[column])]
    table.warnings.extend(
        log_columns.other_columns(table, {*used, *purchases}, "is outside the columns round, player and bids")
    )
    entries = []
    unfilled = []
    for row in _filled_in(table, round_column, name_column, bids):
        with located(f"Row {row.number}"):
            written = bids.written(row)
            ticks = [table.header[column] for column in purchases if log_columns.is_ticked(row.cells[column])]
            if row.cells[name_column] or written or ticks:
                number = _round_number(row.cells[round_column])
                name = player_name(row.cells[name_column], beside=row.cells)
                entries.append(Entry(row.number, number, name, written, few(ticks)))
            else:
                unfilled.append(row.number)
    if unfilled:
        table.warnings.append(f"{in_rows(unfilled)}: I passed over what has no player and no bids.")
    for column in boxes:
        if column in purchases:
            table.warnings.append(f"I read each tick under {shown(table.header[column])} as a purchase of sparks.")
        else:
            _check_not_purchases(table, column, entries, settings)
    return entries


def _no_column(name: str, table: Table) -> Refusal:
    found = few(shown(cell) for cell in table.header if cell)
    return Refusal(f"A log needs the columns round, player and bids, and there is no {name} column among {found}.")


def _name_column(table: Table) -> int:
    headings = table.headings
    if "player" in headings:
        return headings.index("player")
    for name in _STAND_FOR_A_NAME:
        if name in headings:
            column = headings.index(name)
            table.warnings.append(f"I took the players' names from the column {shown(table.header[column])}.")
            return column
    raise _no_column("player", table)


def _filled_in(table: Table, round_column: int, name_column: int, bids: BidColumns) -> list[Row]:
    """A round is often written only once. With a bid on each row, so is a slip's name."""
    rows: list[Row] = []
    guessed: dict[str, list[int]] = {"name": [], "round": []}
    above = ""
    for number, written in table.rows:
        cells = list(written)
        has_a_bid = bids.are_paired and any(cells[column] for column in bids.used)
        if rows and has_a_bid and not cells[round_column] and not cells[name_column]:
            cells[name_column] = rows[-1].cells[name_column]
            guessed["name"].append(number)
        if cells[round_column]:
            above = cells[round_column]
        elif cells[name_column]:
            cells[round_column] = above
            guessed["round"].append(number)
        rows.append(Row(number, cells))
    for what, numbers in guessed.items():
        if numbers:
            table.warnings.append(f"{in_rows(numbers)}: The {what} is empty, so I took the one above.")
    return rows


def _check_not_purchases(table: Table, column: int, entries: list[Entry], settings: Settings) -> None:
    """Ticks that fall only where sparks are on sale may be purchases, whatever they are called."""
    ticked = {row.number: row.cells[column] for row in table.rows if log_columns.is_ticked(row.cells[column])}
    rounds = {entry.round for entry in entries if entry.row in ticked}
    if rounds and rounds <= set(settings.buy_rounds):
        first = min(ticked)
        raise Refusal(
            f"Row {first}: {shown(ticked[first])} under {shown(table.header[column])} could record a purchase. "
            "Call the column buy if it does, or notes if it doesn't."
        )


def _seat_names(table: Table) -> dict[int, str]:
    labels = [name_in_label(cell) for cell in table.header]
    return {column: name for column, name in enumerate(labels) if name}


def _plain_names(table: Table) -> dict[int, str]:
    names = {}
    for column, name in enumerate(table.headings):
        if name not in ("", "round") and not is_aside(name):
            names[column] = player_name(table.header[column])
    return names


def _players_across(table: Table, names: dict[int, str]) -> list[Entry]:
    if len(table.rows) > MAX_ROUNDS:
        raise Refusal(f"The log is over the limit of {MAX_ROUNDS} rounds. Score the final totals instead.")
    if len(players_named(names.values())) < len(names):
        raise Refusal(f"Two seats have the same name, among {few(map(shown, names.values()))}. Give each one column.")
    round_column = table.headings.index("round")
    table = _without_summaries(table, round_column)
    table.warnings.extend(log_columns.other_columns(table, {round_column, *names}, "is in no player's column"))
    entries = []
    for row in table.rows:
        with located(f"Row {row.number}"):
            number = _round_number(row.cells[round_column])
        entries += [Entry(row.number, number, name, _slip_in(row, column)) for column, name in names.items()]
    return entries


def _slip_in(row: Row, column: int) -> str:
    cell = row.cells[column]
    return "" if cell.casefold() in NO_BID else cell


def _rounds_across(table: Table) -> list[Entry]:
    name_column = 0 if "player" not in table.headings and not table.header[0] else _name_column(table)
    numbers = [log_columns.round_in(name) for name in table.headings]
    rounds = {column: number for column, number in enumerate(numbers) if number}
    table.check_is_short("player")
    table.warnings.extend(log_columns.other_columns(table, {name_column, *rounds}, "is in no round's column"))
    last_played = _last_played(table, rounds, name_column)
    unplayed = [shown(table.header[column]) for column, number in rounds.items() if number > last_played]
    if unplayed:
        table.warnings.append(f"Nothing stands under {few(unplayed)}, so I stopped after round {last_played}.")
    entries = []
    for row in table.rows:
        with located(f"Row {row.number}"):
            name = player_name(row.cells[name_column], beside=row.cells)
        for column, number in rounds.items():
            if number <= last_played:
                entries.append(Entry(row.number, number, name, _slip_in(row, column)))
    return entries


def _last_played(table: Table, rounds: dict[int, int], name_column: int) -> int:
    """A sheet is often ruled for rounds that are still to come, where a row of totals shows 0."""
    played = set()
    for row in table.rows:
        is_a_total = may_be_label(row.cells[name_column])
        for column, number in rounds.items():
            cell = row.cells[column]
            if cell and not (is_a_total and cell.isdigit()):
                played.add(number)
    if not played:
        raise Refusal("Every round's column is empty. Fill in the bids.")
    return max(played)
