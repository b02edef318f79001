"""What proves a measure, in white with a dark border so that it shows on any player's colour."""

import math
from decimal import Decimal
from itertools import pairwise

from bot.canvas import INK, NIGHT, XY, Canvas, legible
from bot.games.stars.pictures import geometry
from bot.games.stars.pictures.layout import Layout
from bot.games.stars.pictures.palette import HIGHLIGHT
from bot.games.stars.pictures.scene import Scene

_TRAIL_WIDTH = 18
_BORDER = 5
_SHADE_OPACITY = 0.2
_RULER_WIDTH = 21
_RULER_EDGE = 5
_SHORTEST_STEP = 36
_STEPS_IN_THE_SCALE = 5
_SCALE_TEXT = 34


def shade(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    if scene.loop:
        canvas.shade([layout.spots[star] for star in scene.loop], HIGHLIGHT, _SHADE_OPACITY)


def trace(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    closed_loop = scene.loop + scene.loop[:1]
    links = [*pairwise(scene.trail or closed_loop), *scene.sky.links_among(set(scene.joined))]
    width = _TRAIL_WIDTH * layout.zoom
    if scene.ruler:  # beside a ruler, a loop comes second
        width /= 2
    for a, b in links:
        canvas.line(layout.spots[a], layout.spots[b], width + 2 * _BORDER, NIGHT)
        canvas.line(layout.spots[a], layout.spots[b], width, HIGHLIGHT)
    for a, b in pairwise(scene.ruler):
        step = float(scale_step(layout.scale)) * layout.scale if layout.scale else _SHORTEST_STEP
        _ruler(canvas, layout.spots[a], layout.spots[b], step)


def scale_step(scale: float) -> Decimal:
    """The smallest round number of the map's units that is long enough to see."""
    return geometry.round_step(_SHORTEST_STEP / scale)


def scale_bar(canvas: Canvas, start: XY, scale: float, unit: str) -> None:
    """Banded like the ruler, so that its length can be counted off."""
    x, y = start
    step = scale_step(scale)
    length = step * _STEPS_IN_THE_SCALE
    end = x + float(length) * scale
    _ruler(canvas, start, (end, y), float(step) * scale)
    canvas.text((end + _SCALE_TEXT / 2, y), f"{float(length):g} {legible(unit)}", _SCALE_TEXT, INK, room=400)


def _ruler(canvas: Canvas, start: XY, end: XY, step: float) -> None:
    """In bands of one step, light and dark by turns."""
    canvas.line(start, end, _RULER_WIDTH + 2 * _BORDER, NIGHT)
    canvas.line(start, end, _RULER_WIDTH, HIGHLIGHT)
    length = math.dist(start, end)
    angle = geometry.bearing(start, end)
    for band in range(1, math.ceil(length / step), 2):
        near = geometry.around(start, band * step, angle)
        far = geometry.around(start, min((band + 1) * step, length), angle)
        canvas.line(near, far, _RULER_WIDTH - 2 * _RULER_EDGE, NIGHT)
