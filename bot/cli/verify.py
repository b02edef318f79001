"""`verify`: replay matches, and report any damage, and where today's rules would differ."""

import asyncio
import json
from argparse import ArgumentParser, Namespace
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot import settings
from bot.cli import user_files
from bot.files import decode
from bot.game import Game, Refusal
from bot.games.catalogue import GAMES
from bot.games.stars.sheets import export
from bot.games.stars.sheets.bid_sheet import read_sheet
from bot.store import matches
from bot.store.database import Database
from bot.text import clean


def describe(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        type=Path,
        nargs="*",
        metavar="PATH",
        help="a database, or an export's folder (default: the bot's database)",
    )
    parser.epilog = "It exits with 1 if anything differs. For a running match, a difference may show sealed bids."


def main(options: Namespace) -> int:
    found: dict[str, list[str]] = {}
    for path in options.paths or [settings.load().database]:
        if path.is_dir() or path.suffix.lower() == ".csv":
            found[str(path)] = _exported(path)
        else:
            found.update(asyncio.run(_stored(path)))
    for name, differences in found.items():
        for difference in differences:
            print(clean(f"{name}: {difference}"))
    differing = sum(1 for differences in found.values() if differences)
    print(f"Matches replayed: {len(found)}. Different under today's rules: {differing}.")
    return 1 if differing else 0


async def _stored(path: Path) -> dict[str, list[str]]:
    games = {game.name: game for game in GAMES}
    found = {}
    db = Database(path)
    await db.open(read_only=True)
    try:
        for match, name in await matches.every(db):
            stored = await matches.numbered_events(db, match)
            faults = _faults(games[name], stored) if name in games else ["this release has no such game"]
            found[f"{path}, {name} match {match}"] = faults
    finally:
        await db.close()
    return found


def _faults(game: Game[Any], stored: Mapping[int, bytes]) -> list[str]:
    """The rules are asked only about a whole history, as each hole in it would make many differences."""
    if not stored:
        return ["all of its events are missing"]
    damage = list(_gaps(stored))
    events = []
    for number, data in stored.items():
        try:
            events.append(game.events.validate_json(data))
        except ValidationError as error:
            first = error.errors()[0]
            where = " > ".join(map(str, first["loc"])) or "its text"
            damage.append(f"event {number} can't be read, because of {where}. {first['msg']}")
    return damage or _replayed(game, events)


def _gaps(numbers: Iterable[int]) -> Iterator[str]:
    for before, number in pairwise([-1, *numbers]):
        missing = range(before + 1, number)
        if len(missing) == 1:
            yield f"event {missing[0]} is missing"
        elif missing:
            yield f"events {missing[0]} to {missing[-1]} are missing"


def _replayed(game: Game[Any], events: Sequence[Any]) -> list[str]:
    def breaks_by(number: int) -> bool:
        try:
            game.verify(events[: number + 1])
        except Exception:
            return True
        return False

    with suppress(Exception):
        return game.verify(events)
    number = bisect_left(range(len(events)), True, key=breaks_by)
    if number == 0:
        return [f"no match can begin with event 0 ({events[0].kind})"]
    stop = f"event {number} ({events[number].kind}) does not fit those before it, so the replay stops there"
    return [*game.verify(events[:number]), stop]


def _exported(path: Path) -> list[str]:
    log = path / export.LOG if path.is_dir() else path
    folder = log.parent
    sky = user_files.map_at(folder / export.MAP)
    rules = user_files.rules_at(folder / export.RULES)
    stored = user_files.read(folder / export.RESULT, _json)
    data = user_files.read(log, bytes)
    try:
        view = read_sheet(data, sky, rules)
    except Refusal as refusal:
        return [f"the log would be refused. {refusal}"]
    assert view.result
    return list(_differences("result", stored, export.as_json(view, view.result)))


def _json(data: bytes) -> Any:
    try:
        return json.loads(decode(data))
    except (ValueError, RecursionError):
        raise Refusal("It is not valid JSON. Export the match again.") from None


def _differences(where: str, stored: Any, today: Any) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(today, dict):
        for key, value in stored.items():
            yield from _differences(f"{where} > {key}", value, today.get(key))
    elif stored != today:
        yield f"{where} was {stored}, and would now be {today}"
