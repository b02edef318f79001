"""What sets one stand-in apart from the next. It comes from the seed and the seat, so it lasts the whole match."""

from random import Random
from typing import NamedTuple

from bot.games.stars.rules.scoring import Condition
from bot.games.stars.stand_in.position import Position

_AIMS: tuple[Condition, ...] = ("enclosed", "largest", "path", "enclosed", "largest", "path", "distance")
"""Dealt round the table, so that no condition is left alone. A long path is often the greatest distance too."""
_FASTEST_PACE = 0.7
"""As a share of the way from a round's minimum to its maximum."""
_GARNET_WORTH = (0.015, 0.05)
"""The least and the most, where a token is 1."""


class Temperament(NamedTuple):
    aim: Condition
    """The condition that it starts out for."""
    pace: float
    """The sparks that it likes to spend in a round."""
    garnet_worth: float
    star_whims: list[float]
    """From -1 to 1 for each star: how much dearer it seems. Without whims, all would want the same stars."""
    ring_whims: list[float]
    """From 0 to 1 for each of the chart's rings: how much worse it seems."""


def temperament_of(position: Position, seed: int) -> Temperament:
    chart = position.chart
    aims = [aim for aim in _AIMS if aim != "enclosed" or chart.rings]
    first_dealt = Random(f"{seed} aims").randrange(len(aims))
    chance = Random(f"{seed} {position.seat}")
    least = position.rules.round_minimum
    return Temperament(
        aim=aims[(first_dealt + position.seat) % len(aims)],
        pace=least + chance.uniform(0, _FASTEST_PACE) * (position.full_round - least),
        garnet_worth=chance.uniform(*_GARNET_WORTH),
        star_whims=[chance.uniform(-1, 1) for _ in chart.stars],
        ring_whims=[chance.random() for _ in chart.rings],
    )
