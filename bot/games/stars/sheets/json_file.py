"""JSON that a host wrote, refused in our own words."""

import json
from typing import Any

from pydantic import ValidationError

from bot.files import decode
from bot.game import Refusal
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.headings import MAX_CELL, shown


def read_json(data: bytes) -> dict[str, Any]:
    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            folded = key.strip().lower()
            if folded in found:
                raise Refusal(f"{shown(key)} is given twice. Keep one.")
            found[folded] = value
        return found

    try:
        return json_object(json.loads(decode(data), object_pairs_hook=unrepeated), "The file")
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :].partition("\n")[0]
        place = f"at {shown(rest)}" if rest.strip() else "where it ends"
        raise Refusal(
            f"Line {error.lineno}, column {error.colno} is not valid JSON, {place}. "
            "Check its commas and quotation marks."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("The JSON is nested too deeply, or holds a number that is too long.") from None


def json_object(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"{what} must be a JSON object, in curly brackets.")
    return value


def check_setting(name: str, value: object) -> None:
    if max(len(name), len(str(value))) > MAX_CELL:
        raise Refusal(f"The setting {shown(name)} is over {MAX_CELL} characters long. Shorten it.")
    is_typed_out = name in ("schedule", "buy_rounds") and isinstance(value, str)
    if name not in Settings.model_fields or is_typed_out:
        return
    try:
        Settings.model_validate({name: value})
    except ValidationError:
        usual = json.dumps(Settings().model_dump(mode="json")[name])
        raise Refusal(f"{name} can't be {shown(str(value))}. Write it like its default, {usual}.") from None
