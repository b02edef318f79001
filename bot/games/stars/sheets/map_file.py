"""Reading a star map from JSON or a sheet, and settings from JSON."""

import re
from collections.abc import Container
from functools import cache
from typing import Any, NamedTuple

from bot.files import DATA, check_size, decode, encoding_warnings, is_picture, located
from bot.game import Refusal
from bot.games.stars.rules.map_check import check
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import Star, StarMap
from bot.games.stars.sheets.headings import MAX_CELL, clipped, few
from bot.games.stars.sheets.json_file import check_setting, json_object, read_json
from bot.games.stars.sheets.labels import is_label
from bot.games.stars.sheets.table import Row, Table, read_table, shown, whole_number
from bot.games.stars.sheets.workbook import Grid
from bot.text import clean, count

_FIELDS = ("size", "x", "y", "reach")
_HEADINGS = {"star", "letter", *_FIELDS}
_HEADINGS_IN_A_HEADER = 3
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf")
_MOST_STARS = 26
_LONGEST_NAME = 60
_LONGEST_UNIT = 12
_MOST_DECIMALS = 12
_FARTHEST = 1e9
_NUMBER = re.compile(
    r"(?P<number>[-+]?(?:[0-9]{1,12}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:e[-+]?[0-9]{1,2})?) ?(?P<unit>[a-z\"]{0,6})"
)
_AXIS_WITH_UNIT = re.compile(r"(?i)[xy] ?[(\[](?P<unit>.+)[)\]]")
_RANGE = re.compile(r"\w ?[-–] ?\w")
_REACH_SEPARATORS = re.compile(r"\b(?:and|none)\b|[\s,;/|&+.\[\]'\"-]")


class MapFile(NamedTuple):
    sky: StarMap
    warnings: list[str]
    """What was passed over or guessed in reading it."""


@cache
def standard_map() -> StarMap:
    return read_map((DATA / "star_map.json").read_bytes())


def read_map(data: bytes, name: str = "Custom sky") -> StarMap:
    """`name` is for a map that does not give its own."""
    return read_map_with_warnings(data, name).sky


def read_map_with_warnings(data: bytes, name: str = "Custom sky") -> MapFile:
    if is_picture(data):
        raise Refusal(
            "That is a picture or a PDF, and I can't read stars off one. Trace it, with the button under `/host map` "
            "or `map trace`. Or type a sheet with the columns `star, size, x, y, reach`."
        )
    check_size(len(data))
    if _is_json(data):
        document = read_json(data)
        warnings = encoding_warnings(data)
    else:
        table = read_table(data, _is_header, "`star, size, x, y, reach`", _is_whole_header)
        document = _sheet(table)
        warnings = table.warnings
    stars = _stars(json_object(document.get("stars"), "`stars`"))
    if _lists_each_link_once(stars):
        links = count(sum(len(star.reach) for star in stars.values()), "link")
        warnings.append(f"No link is listed under both of its stars, so I mirrored each one, for {links} in all.")
        stars = {letter: _mirrored(letter, stars) for letter in stars}
    title = clipped(str(document.get("name") or name), _LONGEST_NAME)
    unit = clipped(str(document.get("unit") or "units"), _LONGEST_UNIT)
    sky = StarMap(name=title, unit=unit, stars=stars)
    check(sky)
    return MapFile(sky, warnings)


def _lists_each_link_once(stars: dict[str, Star]) -> bool:
    """Where some links are listed twice, one that is listed once may be a slip of the pen."""
    links = {(letter, other) for letter, star in stars.items() for other in star.reach if other != letter}
    return bool(links) and not any((other, letter) in links for letter, other in links)


def _mirrored(letter: str, stars: dict[str, Star]) -> Star:
    reached_from = [other for other in stars if letter in stars[other].reach]
    return stars[letter].model_copy(update={"reach": tuple(sorted({*stars[letter].reach, *reached_from}))})


def read_settings(data: bytes) -> Settings:
    changes = read_json(data)
    for name, value in changes.items():
        check_setting(name, value)
    return Settings().changed(changes)


def _is_json(data: bytes) -> bool:
    return not data.startswith(_WORKBOOK_SIGNATURES) and decode(data).lstrip().startswith(("{", "["))


def _is_header(headings: list[str], below: Grid) -> bool:
    return len(_HEADINGS.intersection(headings)) >= _HEADINGS_IN_A_HEADER


def _is_whole_header(headings: list[str], below: Grid) -> bool:
    return set(_FIELDS) <= set(headings)


def _stars(written: dict[str, Any]) -> dict[str, Star]:
    if len(written) > _MOST_STARS:
        raise Refusal(f"A map has 3 to {_MOST_STARS} stars, and this has {len(written)}.")
    stars: dict[str, Star] = {}
    for name, fields in written.items():
        letter = _letter(name, taken=stars)
        stars[letter] = _star(letter, fields)
    return dict(sorted(stars.items()))


def _sheet(table: Table) -> dict[str, Any]:
    """A sheet's map, in the shape that JSON would give it."""
    letter_column = _letter_column(table.headings)
    table.check_is_short("star")
    stars: dict[str, Any] = {}
    for row in table.rows:
        record = dict(zip(table.headings, row.cells, strict=True))
        if is_label(record[letter_column]):
            table.warnings.append(f"Row {row.number}: I passed over {shown(record[letter_column])}, which is no star.")
            continue
        with located(f"Row {row.number}"):
            letter = _letter(record[letter_column], taken=stars)
            record["reach"] = " ".join([record["reach"], *_spilled_reach(table.headings, row)])
            _star(letter, record)  # checked now, while a refusal can name the row
            stars[letter] = record
    unused = [
        shown(cell)
        for cell, name in zip(table.header, table.headings, strict=True)
        if name and name not in (letter_column, *_FIELDS)
    ]
    if unused:
        table.warnings.append(f"I passed over what stands under {few(unused)}.")
    coordinates = [star[axis].lower() for star in stars.values() for axis in ("x", "y")]
    unit = _unit(table.header, coordinates)
    _check_separators(coordinates)
    return {"stars": stars, "unit": unit}


def _letter_column(headings: list[str]) -> str:
    """The heading over the stars' letters. A sheet that lacks any column is refused."""
    over_letters = "letter" if "letter" in headings and "star" not in headings else "star"
    for name in (over_letters, *_FIELDS):
        if name not in headings:
            raise Refusal(f"A map needs the columns star, size, x, y and reach, and there is no {name} column.")
    return over_letters


def _spilled_reach(headings: list[str], row: Row) -> list[str]:
    """An unquoted reach such as B,C,D spills into the columns after it."""
    spill = [cell for name, cell in zip(headings, row.cells, strict=True) if cell and not name]
    after_reach = headings[headings.index("reach") + 1 :]
    has_room_to_spill = after_reach and not any(after_reach)
    if spill and not has_room_to_spill:
        raise Refusal(f"{shown(spill[0])} stands under no heading. Put a reach that holds commas in quotation marks.")
    return spill


def _unit(header: list[str], coordinates: list[str]) -> str | None:
    """From a heading like `x (cm)`, or a coordinate like `4 cm`."""
    matches = [_AXIS_WITH_UNIT.fullmatch(cell) for cell in header]
    matches += [_NUMBER.fullmatch(text) for text in coordinates]
    units = sorted({match["unit"].lower() for match in matches if match and match["unit"]})
    if len(units) > 1:
        raise Refusal(f"The coordinates mix units ({', '.join(units)}). Use one.")
    return units[0] if units else None


def _check_separators(written: list[str]) -> None:
    """`1,250` among whole numbers or decimal points may be a thousand and more, so it is never guessed at."""
    has_points = any("." in text for text in written)
    for mark in (",", "."):
        marked = [text for text in written if mark in text]
        if not marked or not all(_could_be_thousands(text, mark) for text in marked):
            continue
        among_hundreds = any(re.match(r"-?[0-9]{3}", text) for text in written if mark not in text)
        comma_among_points = mark == "," and has_points
        if among_hundreds or comma_among_points:
            raise Refusal(
                f"{shown(marked[0])} could hold a decimal mark or a thousands separator. "
                "Save the numbers without separators."
            )


def _could_be_thousands(text: str, mark: str) -> bool:
    return bool(re.fullmatch(rf"-?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}\D*", text))


def _letter(text: str, taken: Container[str]) -> str:
    letter = clipped(text).upper()
    if not re.fullmatch("[A-Z]", letter):
        raise Refusal(f"A star's name must be one letter from A to Z, and one is {shown(text)}.")
    if letter in taken:
        raise Refusal(f"Star {letter} is given twice. Keep one.")
    return letter


def _star(letter: str, written: object) -> Star:
    fields = json_object(written, f"Star {letter}")
    for name in _FIELDS:
        if fields.get(name) is None:
            raise Refusal(f"Star {letter} has no {name}. Each star needs size, x, y and reach.")
    reach = _reach(letter, fields["reach"])
    return Star(
        size=whole_number(str(fields["size"]).strip(), f"Star {letter}'s size"),
        x=_coordinate(fields["x"], f"Star {letter}'s x"),
        y=_coordinate(fields["y"], f"Star {letter}'s y"),
        reach=reach,
    )


def _reach(letter: str, written: object) -> tuple[str, ...]:
    if len(str(written)) > MAX_CELL:
        raise Refusal(f"Star {letter}'s reach is over {MAX_CELL} characters long. List each star once, like B C D.")
    if isinstance(written, str):
        if _RANGE.search(written):
            raise Refusal(f"Star {letter}'s reach, {shown(written)}, could be a range. List each star, like B C D.")
        others = list(_REACH_SEPARATORS.sub("", written.lower()))
    elif isinstance(written, list):
        others = [str(other) for other in written]
    else:
        raise Refusal(f'Star {letter}\'s reach must be a list of letters, like ["B", "C"].')
    return tuple(sorted({clean(other).upper() for other in others}))


def _coordinate(value: object, what: str) -> float:
    text = str(value).strip().lower().replace("−", "-").removeprefix("'")
    found = _NUMBER.fullmatch(text)
    number = float(found["number"].replace(",", ".")) if found else None
    if number is None or abs(number) > _FARTHEST:
        raise Refusal(f"{what} must be a number within a billion of 0, and it is {shown(str(value))}.")
    return round(number, _MOST_DECIMALS) + 0.0  # adding 0 turns -0.0 into 0.0
