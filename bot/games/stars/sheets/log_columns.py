"""What the columns of a log hold: rounds, bids, tick boxes, or nothing that counts."""

import re
from collections.abc import Collection, Iterator, Sequence

from bot.game import Refusal
from bot.games.stars.sheets.headings import REMARKS, shown
from bot.games.stars.sheets.labels import BLANKS, is_remark, passed_over
from bot.games.stars.sheets.table import Row, Table, whole_number

NO_BID = {*BLANKS, "pass", "passed", "none", "no bid", "no bids", "n/a"}
_ROUND_HEADING = re.compile(r"(?:bids? )?(?:round|rnd|rd|r)?[ .#-]*([0-9]{1,4})(?:\.0)?(?: bids?)?")
_SEAT_HEADING = re.compile(r"seat [0-9]")
_BIDS_HEADING = re.compile(r"bids? ?#?[0-9]?")
_STAR_HEADING = re.compile(r"star ?#?[0-9]?|letter")
_AMOUNT_HEADING = re.compile(r"(?:amount|bid amount|stake|sparks|sparks bid|sparks spent|spent) ?#?[0-9]?")
_AMOUNT = re.compile(r"[-+]?[0-9][0-9.,]*")
_PURCHASE_HEADING = re.compile(r"buy|bought|purchas|extra|top.?up|refill|spark|garnet")
_CHECKING_HEADING = re.compile(r"check|confirm|verif|valid|late|done|receiv|enter|submit|ok\b")
_TICKED = {"true", "yes", "y", "x", "1", "1.0", "✓", "✔", "☑", "☒", "✅", "buy", "bought", "wahr", "vrai", "verdadero"}
_UNTICKED = {*BLANKS, "false", "no", "n", "0", "0.0", "☐", "❌", "n/a", "falsch", "faux", "falso"}


def round_in(heading: str) -> int | None:
    """Of a heading like `round 3`, `r3` or `3`."""
    found = _ROUND_HEADING.fullmatch(heading)
    return int(found[1]) if found else None


def has_a_column_for_each_seat(headings: list[str]) -> bool:
    return "round" in headings and "bids" not in headings and any(_SEAT_HEADING.match(name) for name in headings)


def has_a_column_for_each_round(headings: list[str]) -> bool:
    has_stars = any(is_letter(name) for name in headings)
    return not has_stars and not {"round", "star"} & set(headings) and any(map(round_in, headings))


def is_letter(heading: str) -> bool:
    return len(heading) == 1 and heading.isalpha()


class BidColumns:
    """Where a row has its bids: as slips, as a star beside an amount, or as an amount under a star's letter."""

    def __init__(self, headings: list[str], rows: Sequence[Row] = ()) -> None:
        self._headings = headings
        slips = self._matching(_BIDS_HEADING)
        stars = self._matching(_STAR_HEADING)
        amounts = slips or self._matching(_AMOUNT_HEADING)
        self._pairs = list(zip(stars, amounts, strict=True)) if len(stars) == len(amounts) else []
        amounts_written = [row.cells[column] for row in rows for column in amounts if row.cells[column]]
        if slips and amounts_written and not any(map(_AMOUNT.fullmatch, amounts_written)):
            self._pairs = []  # whole slips, whatever stands beside them
        self._slips = [] if self._pairs else slips
        letters = [column for column, name in enumerate(headings) if is_letter(name)]
        self._letters = [] if self._pairs or slips else letters
        self.are_paired = bool(self._pairs)
        self.used = {*self._slips, *self._letters, *(column for pair in self._pairs for column in pair)}

    def _matching(self, pattern: re.Pattern[str]) -> list[int]:
        return [column for column, name in enumerate(self._headings) if pattern.fullmatch(name)]

    def written(self, row: Row) -> str:
        """The row's bids, as one slip."""
        cells = row.cells
        parts = [cells[column] for column in self._slips]
        parts += [_bid(cells[star], cells[amount]) for star, amount in self._pairs]
        parts += [_bid_under(self._headings[column].upper(), cells[column]) for column in self._letters]
        return " ".join(part for part in parts if part.casefold() not in NO_BID)


def _bid(star: str, amount: str) -> str:
    if is_letter(star) and _AMOUNT.fullmatch(amount):
        return _bid_under(star, amount)
    if amount in BLANKS:
        return star
    repeats_the_star = not _AMOUNT.fullmatch(amount) and not star.casefold().startswith("buy")
    return amount if repeats_the_star or not star else f"{star} {amount}"


def _bid_under(star: str, amount: str) -> str:
    sparks = 0 if amount in BLANKS else whole_number(amount, f"The bid on {star}")
    return f"{star}{sparks}" if sparks else ""


def is_ticked(cell: str) -> bool:
    return _mark(cell) in _TICKED


def _mark(cell: str) -> str:
    return cell.casefold().removesuffix("\ufe0f")


def tick_boxes(table: Table, used: Collection[int]) -> list[int]:
    """Of the columns not yet used, those that hold only ticks, and might record a purchase."""
    marks = _TICKED | _UNTICKED
    columns = []
    for column, name in enumerate(table.headings):
        is_free = name and column not in used and name not in REMARKS
        is_a_check = _CHECKING_HEADING.match(name) and not names_a_purchase(name)
        if is_free and not is_a_check and all(_mark(row.cells[column]) in marks for row in table.rows):
            columns.append(column)
    return columns


def names_a_purchase(heading: str) -> bool:
    return bool(_PURCHASE_HEADING.search(heading.casefold()))


def other_columns(table: Table, used: Collection[int], fault: str) -> Iterator[str]:
    """A warning for each column that is passed over. One that may hold a bid is refused, as `fault` says."""
    for column, name in enumerate(table.headings):
        filled = [row for row in table.rows if row.cells[column]]
        if column in used or not filled:
            continue
        for row in filled:
            if not is_remark(name, row.cells[column]):
                advice = _advice(table.header[column])
                raise Refusal(f"Row {row.number}: {shown(row.cells[column])} {fault}. {advice}")
        yield passed_over(table.header[column], [row.cells[column] for row in filled])


def _advice(title: str) -> str:
    if title:
        return f"Move it to the bids, or call the column {shown(title)} notes."
    return "Give its column a heading, and put bids that hold commas in quotation marks."
