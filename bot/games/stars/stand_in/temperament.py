"""What sets one stand-in apart from the next. It comes from the seed and the seat, so it lasts the whole match."""

from random import Random
from typing import NamedTuple

from bot.games.stars.rules.scoring import Condition
from bot.games.stars.stand_in.position import Position

_AIMS: tuple[Condition, ...] = ("enclosed", "largest", "path", "enclosed", "largest", "path", "distance")
"""Dealt round the table, so that no condition is left alone. A long path is often the greatest distance too."""

# The most that each adds to a pace, as a share of the way from a round's minimum to its maximum.
_TABLE_HASTE = 0.2
_OWN_HASTE = 0.3

_GARNET_WORTH = (0.04, 0.16)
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
    table = Random(f"{seed} table")
    first_dealt = table.randrange(len(aims))
    chance = Random(f"{seed} {position.seat}")
    haste = table.uniform(0, _TABLE_HASTE) + chance.uniform(0, _OWN_HASTE)
    least = position.rules.round_minimum
    return Temperament(
        aim=aims[(first_dealt + position.seat) % len(aims)],
        pace=least + haste * (position.full_round - least),
        garnet_worth=chance.uniform(*_GARNET_WORTH),
        star_whims=[chance.uniform(-1, 1) for _ in chart.stars],
        ring_whims=[chance.random() for _ in chart.rings],
    )
