"""Each measure, and the sparks, as lines over the rounds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.games.stars.pictures.geometry import round_step
from bot.games.stars.posts.phrases import TITLES
from bot.games.stars.report.standings import Results
from bot.games.stars.rules.scoring import MEASURES, Measure, Measures
from bot.games.stars.views import PublicView

# The plot's edges, in a picture of 340 by 200.
_LEFT = 44
_RIGHT = 326
_TOP = 10
_BOTTOM = 160
_MOST_LEVELS = 5
_MOST_ROUND_LABELS = 10
_UNITS = {"largest": "stars", "path": "links", "enclosed": "total size"}


class Tick(NamedTuple):
    at: int
    label: str


class Chart(NamedTuple):
    title: str
    unit: str
    levels: list[Tick]
    rounds: list[Tick]
    lines: list[str]
    """By seat."""
    round_width: float


def drawn(view: PublicView, results: Results) -> list[Chart]:
    if not view.last.round:
        return []
    charts = []
    for measure in MEASURES:
        values = [[_value(view, own, measure) for own in result.measures] for result in results if result]
        unit = view.sky.unit if measure == "distance" else _UNITS.get(measure, "")
        charts.append(_chart(view, TITLES[measure], unit, values, is_whole=measure != "distance"))
    return [*charts, _chart(view, "Sparks left", "", [reveal.sparks for reveal in view.reveals], is_whole=True)]


def _value(view: PublicView, own: Measures, measure: Measure) -> float:
    return float(view.sky.length(own.distance)) if measure == "distance" else own.of(measure)


def _chart(view: PublicView, title: str, unit: str, values: Sequence[Sequence[float]], *, is_whole: bool) -> Chart:
    """`values` is by round and seat."""
    highest = max(map(max, values)) or 1
    step = float(round_step(highest / _MOST_LEVELS))
    if is_whole:
        step = max(step, 1)
    steps = math.ceil(highest / step)
    round_width = (_RIGHT - _LEFT) / view.last.round
    stride = math.ceil(round_step(view.last.round / _MOST_ROUND_LABELS))

    def x(number: int) -> int:
        return round(_LEFT + number * round_width)

    def y(value: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * value / (steps * step))

    def line(seat: int) -> str:
        heights = {x(number): y(of_round[seat]) for number, of_round in enumerate(values)}  # one point to a pixel
        return " ".join(f"{across},{height}" for across, height in heights.items())

    return Chart(
        title=title,
        unit=unit,
        levels=[Tick(y(level * step), f"{level * step:g}") for level in range(steps + 1)],
        rounds=[Tick(x(number), str(number)) for number in range(0, view.last.round + 1, stride)],
        lines=[line(seat) for seat in view.seats],
        round_width=round(round_width, 4),
    )
