"""Reading a star map from JSON or a sheet, and settings from JSON."""

import json
import re
from functools import cache
from typing import Any

from bot.files import DATA, check_size, decode
from bot.game import Refusal
from bot.games.stars.rules.map_check import check
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import Star, StarMap
from bot.games.stars.sheets.table import Table, read_table, shown, whole_number
from bot.text import clean

_COLUMNS = ("star", "size", "x", "y", "reach")
_FARTHEST = 1e9
_NUMBER = re.compile(
    r"(?P<number>[-+]?(?:[0-9]{1,12}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:e[-+]?[0-9]{1,2})?) ?(?P<unit>[a-z\"]{0,6})"
)


@cache
def standard_map() -> StarMap:
    return read_map((DATA / "star_map.json").read_bytes())


def read_map(data: bytes, name: str = "Custom sky") -> StarMap:
    """`name` is for a map that does not give its own."""
    check_size(len(data))
    if not data.startswith((b"PK\x03\x04", b"\xd0\xcf")) and decode(data).lstrip().startswith(("{", "[")):
        document = _json(data)
    else:
        document = _sheet(
            read_table(
                data, lambda names, below: len({*_COLUMNS, "letter"} & {*names}) > 2, "`star, size, x, y, reach`"
            )
        )
    written = _object(document.get("stars"), "`stars`")
    if len(written) > 26:
        raise Refusal(f"A map has 3 to 26 stars, and this has {len(written)}.")
    stars = dict(sorted((_letter(letter), _star(_letter(letter), fields)) for letter, fields in written.items()))
    sky = StarMap(
        name=clean(str(document.get("name") or name))[:60],
        unit=clean(str(document.get("unit") or "units"))[:12],
        stars=stars,
    )
    check(sky)
    return sky


def read_settings(data: bytes) -> Settings:
    return Settings().changed(_json(data))


def _json(data: bytes) -> dict[str, Any]:
    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if (folded := key.strip().lower()) in found:
                raise Refusal(f"{shown(key)} is given twice. Keep one.")
            found[folded] = value
        return found

    try:
        return _object(json.loads(decode(data), object_pairs_hook=unrepeated), "The file")
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}, column {error.colno} is not valid JSON ({error.msg}). "
            "Check its commas and quotation marks."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("The JSON is nested too deeply, or holds a number that is too long.") from None


def _object(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"{what} must be a JSON object, in curly brackets.")
    return value


def _sheet(table: Table) -> dict[str, Any]:
    key = "star" if "star" in table.headings else "letter"
    if missing := [name for name in (key, *_COLUMNS[1:]) if name not in table.headings]:
        raise Refusal(
            "A map needs the columns star, size, x, y and reach, "
            f"and there is no {missing[0].replace('letter', 'star')} column."
        )
    stars: dict[str, Any] = {}
    units = {found[1].lower() for cell in table.header if (found := re.fullmatch(r"(?i)[xy] ?[(\[](.+)[)\]]", cell))}
    for row, (number, record) in zip(table.rows, table.records(), strict=True):
        try:
            letter = _letter(record[key])
            if letter in stars:
                raise Refusal(f"Star {letter} is given twice. Keep one.")
            # An unquoted reach such as B,C,D spills into the columns after it.
            spill = [cell for name, cell in zip(table.headings, row.cells, strict=True) if cell and not name]
            if spill and (table.headings[-1] or any(table.headings[table.headings.index("reach") + 1 :])):
                raise Refusal(
                    f"{shown(spill[0])} stands under no heading. Put a reach that holds commas in quotation marks."
                )
            stars[letter] = {**record, "reach": " ".join([record["reach"], *spill])}
            _star(letter, stars[letter])
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal}") from None
    written = [star[axis].lower() for star in stars.values() for axis in "xy"]
    units |= {found["unit"] for text in written if (found := _NUMBER.fullmatch(text)) and found["unit"]}
    if len(units) > 1:
        raise Refusal(f"The coordinates mix units ({', '.join(sorted(units))}). Use one.")
    _check_separators(written)
    return {"stars": stars, "unit": min(units, default=None)}


def _check_separators(written: list[str]) -> None:
    """`1,250` among whole numbers or decimal points may be a thousand and more, so it is never guessed at."""
    for mark, other in (",.", ".,"):
        marked = [text for text in written if mark in text]
        grouped = marked and all(re.fullmatch(rf"-?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}\D*", text) for text in marked)
        hundreds = any(re.match(r"-?[0-9]{3}", text) for text in written if mark not in text)
        if grouped and (hundreds or (mark == "," and any(other in text for text in written))):
            raise Refusal(
                f"{shown(marked[0])} could hold a decimal mark or a thousands separator. "
                "Save the numbers without separators."
            )


def _letter(text: object) -> str:
    letter = clean(str(text)).upper()
    if not re.fullmatch("[A-Z]", letter):
        raise Refusal(f"A star's name must be one letter from A to Z, and one is {shown(str(text))}.")
    return letter


def _star(letter: str, written: object) -> Star:
    fields = _object(written, f"Star {letter}")
    if missing := [name for name in _COLUMNS[1:] if fields.get(name) is None]:
        raise Refusal(f"Star {letter} has no {missing[0]}. Each star needs size, x, y and reach.")
    reach = fields["reach"]
    if isinstance(reach, str):
        if re.search(r"\w ?[-–] ?\w", reach):
            raise Refusal(f"Star {letter}'s reach, {shown(reach)}, could be a range. List each star, like B C D.")
        reach = re.sub(r"\b(?:and|none)\b|[\s,;/|&+.\[\]'\"-]", "", reach.lower())
    elif not isinstance(reach, list):
        raise Refusal(f'Star {letter}\'s reach must be a list of letters, like ["B", "C"].')
    others = {clean(str(other)).upper() for other in reach}
    return Star(
        size=whole_number(str(fields["size"]).strip(), f"Star {letter}'s size"),
        x=_coordinate(fields["x"], f"Star {letter}'s x"),
        y=_coordinate(fields["y"], f"Star {letter}'s y"),
        reach=tuple(sorted(others)),
    )


def _coordinate(value: object, what: str) -> float:
    found = _NUMBER.fullmatch(str(value).strip().lower().replace("−", "-").removeprefix("'"))
    if not found or abs(number := float(found["number"].replace(",", "."))) > _FARTHEST:
        raise Refusal(f"{what} must be a number within a billion of 0, and it is {shown(str(value))}.")
    return round(number, 12) + 0.0
