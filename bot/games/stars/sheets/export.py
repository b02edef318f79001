"""A match as files: the log, the map and settings that it was played on, and its result."""

import json
from collections.abc import Iterable
from typing import Any

from bot.game import Refusal
from bot.games.stars.rules.scoring import CONDITIONS, Result
from bot.games.stars.views import PublicView
from bot.text import spreadsheet

LOG, MAP, RULES, RESULT = "bids.csv", "map.json", "rules.json", "result.json"


def export(view: PublicView) -> dict[str, str]:
    if not view.last.round:
        raise Refusal("There is nothing to export until round 1 is revealed.")
    rows = [
        (reveal.round, player.name, str(slip))
        for reveal in view.reveals[1:]
        for player, slip in zip(view.players, reveal.slips, strict=True)
    ]
    return {
        LOG: spreadsheet([("round", "player", "bids"), *rows]),
        MAP: view.sky.model_dump_json(indent=1),
        RULES: view.settings.model_dump_json(indent=1),
        RESULT: json.dumps(as_json(view, view.result or view.if_ended(view.last)), indent=1),
    }


def as_json(view: PublicView, result: Result) -> dict[str, Any]:
    def names(seats: Iterable[int]) -> list[str]:
        return sorted((view.players[seat].name for seat in seats), key=str.casefold)

    players = {
        player.name: {
            "stars": list(own.stars),
            "largest": own.largest,
            "path": own.path,
            "distance": float(round(view.sky.length(own.distance), 2)),
            "enclosed": own.enclosed,
            "connections": own.connections,
            "sparks": sparks,
            "garnets": garnets,
        }
        for player, own, sparks, garnets in zip(
            view.players, result.measures, result.sparks, result.garnets, strict=True
        )
    }
    winners = {condition: result.winner(condition) for condition in CONDITIONS}
    return {
        **({"rounds": view.last.round, "finished": view.last.is_final} if view.last.round else {}),
        "owners": {star: names(seats) for star, seats in result.owners.items()},
        "players": players,
        "winners": {
            condition: None if seat is None else view.players[seat].name for condition, seat in winners.items()
        },
        "tokens": names(result.tokens),
        "candidates": names(result.candidates),
    }
