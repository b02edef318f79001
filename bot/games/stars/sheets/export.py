"""A match as files: the log, the map and settings that it was played on, and its result."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from bot.files import MAX_BYTES
from bot.game import Refusal
from bot.games.stars.rules.scoring import CONDITIONS, Condition, Result
from bot.games.stars.sheets.log_layouts import MAX_ROUNDS
from bot.games.stars.sheets.players import seat_label
from bot.games.stars.sheets.table import MAX_ROWS
from bot.games.stars.views import PublicView
from bot.text import spreadsheet

LOG = "bids.csv"
MAP = "map.json"
RULES = "rules.json"
RESULT = "result.json"


def export(view: PublicView) -> dict[str, str]:
    if not view.last.round:
        raise Refusal("There is nothing to export until round 1 is revealed.")
    figures = as_json(view, view.result or view.if_ended(view.last))
    sheet = _log(view)
    if sheet is None:
        sheet = _totals(view)
        del figures["rounds"], figures["finished"]  # which totals don't show
    return {
        LOG: sheet,
        MAP: view.sky.model_dump_json(indent=1),
        RULES: view.settings.model_dump_json(indent=1),
        RESULT: json.dumps(figures, indent=1),
    }


def _log(view: PublicView) -> str | None:
    """The plainest log that `score` would read back, if there is one."""
    if view.last.round > MAX_ROUNDS:
        return None
    for layout in (_row_for_each_slip, _row_for_each_round):
        rows = list(layout(view))
        sheet = spreadsheet(rows)
        if len(rows) <= MAX_ROWS and len(sheet.encode()) <= MAX_BYTES:
            return sheet
    return None


def _row_for_each_slip(view: PublicView) -> Iterator[list[object]]:
    yield ["round", "player", "bids"]
    for reveal in view.reveals[1:]:
        for player, slip in zip(view.players, reveal.slips, strict=True):
            yield [reveal.round, player.name, str(slip)]


def _row_for_each_round(view: PublicView) -> Iterator[list[object]]:
    yield ["round", *_seat_labels(view)]
    for reveal in view.reveals[1:]:
        yield [reveal.round, *map(str, reveal.slips)]


def _totals(view: PublicView) -> str:
    rows: list[list[object]] = [["player", *view.sky.stars, "sparks"]]
    for label, stakes, sparks in zip(_seat_labels(view), view.last.stakes, view.last.sparks, strict=True):
        rows.append([label, *(stakes.get(star, 0) for star in view.sky.stars), sparks])
    return spreadsheet(rows)


def _seat_labels(view: PublicView) -> list[str]:
    return [seat_label(seat, player.name) for seat, player in enumerate(view.players)]


def as_json(view: PublicView, result: Result) -> dict[str, Any]:
    progress = {}
    if view.last.round:  # a sheet of totals has no rounds
        progress = {"rounds": view.last.round, "finished": view.last.is_final}
    return {
        **progress,
        "owners": {star: _names(view, seats) for star, seats in result.owners.items()},
        "players": {player.name: _score(view, result, seat) for seat, player in enumerate(view.players)},
        "winners": {condition: _winner(view, result, condition) for condition in CONDITIONS},
        "tokens": _names(view, result.tokens),
        "candidates": _names(view, result.candidates),
    }


def _names(view: PublicView, seats: Iterable[int]) -> list[str]:
    return sorted((view.players[seat].name for seat in seats), key=str.casefold)


def _winner(view: PublicView, result: Result, condition: Condition) -> str | None:
    seat = result.winner(condition)
    return None if seat is None else view.players[seat].name


def _score(view: PublicView, result: Result, seat: int) -> dict[str, Any]:
    own = result.measures[seat]
    return {
        "stars": list(own.stars),
        "largest": own.largest,
        "path": own.path,
        "distance": float(round(view.sky.length(own.distance), 2)),
        "enclosed": own.enclosed,
        "connections": own.connections,
        "sparks": result.sparks[seat],
        "garnets": result.garnets[seat],
    }
