"""A scale for each hinge, with its limits, the range that its load may be in, and a ball's push."""

from typing import NamedTuple

from bot.canvas import INK, MUTED, NIGHT, Canvas, text_width
from bot.games.saturn.picture import palette
from bot.games.saturn.picture.palette import mixed
from bot.games.saturn.picture.scene import HINGES, Scene, push_in_words, range_in_words, reading, signed
from bot.games.saturn.rules.balance import gauge
from bot.games.saturn.rules.marks import Range

_ROW = 142
HEIGHT = 3 * _ROW
_LEFT = 36
_ZERO = 760
_TO_LIMIT = 270
_TO_END = 365
_BAR = 24
_MARKER = 38
_ARROWHEAD = 30
_TEXT_SIZE = 34
_ROUND_NUMBER = 5
_DIMMED = 0.42
_NUMBER_SIZE = 31
_NARROWEST_MARKER = 22
_HALF_STEP = 0.5  # loads are whole numbers, so each takes this much of the scale on either side


class _Scale(NamedTuple):
    y: float
    limit: float

    def x(self, load: float) -> float:
        """A load that is off the scale stops at its end."""
        last = _TO_END - _NARROWEST_MARKER / 2
        return _ZERO + max(-last, min(last, load / self.limit * _TO_LIMIT))

    def middle(self, load: Range) -> float:
        return (self.x(load.low) + self.x(load.high)) / 2

    def width(self, load: Range) -> float:
        return max(self.x(load.high + _HALF_STEP) - self.x(load.low - _HALF_STEP), _NARROWEST_MARKER)


def paint(canvas: Canvas, scene: Scene, top: float) -> None:
    for hinge, ring in enumerate(scene.board.rings):
        scale = _Scale(top + _ROW * (hinge + 0.5), ring.limit)
        _name(canvas, scene, hinge, scale.y)
        _bands(canvas, scene, hinge, scale)
        _load(canvas, scene, hinge, scale)
        _numbers(canvas, hinge, scale)


def _name(canvas: Canvas, scene: Scene, hinge: int, y: float) -> None:
    canvas.text((_LEFT, y - 22), HINGES[hinge][0], 40, palette.RING_NAMES[hinge])
    push = scene.push[hinge]
    if not scene.extra:
        band = scene.gauges[hinge]
        canvas.text((_LEFT, y + 24), reading(hinge, band), _TEXT_SIZE, palette.BANDS[abs(band)])
    elif push:
        canvas.text((_LEFT, y + 24), f"push {push_in_words(hinge, push)}", _TEXT_SIZE)
    else:
        canvas.text((_LEFT, y + 24), "no push", _TEXT_SIZE, MUTED)


def _bands(canvas: Canvas, scene: Scene, hinge: int, scale: _Scale) -> None:
    """Widest first, so that each band covers the middle of the one before."""
    canvas.box((_ZERO, scale.y), (2 * _TO_END, _BAR), _BAR / 2, mixed(palette.DANGER, NIGHT, 0.8))
    greatest_loads = {gauge(scene.board, hinge, load): load for load in range(int(scale.limit) + 1)}
    for band, load in reversed(greatest_loads.items()):
        reach = min(scale.x(load + _HALF_STEP) - _ZERO, _TO_LIMIT)
        canvas.box((_ZERO, scale.y), (2 * reach, _BAR), 2, mixed(palette.BANDS[band], NIGHT, _DIMMED))


def _numbers(canvas: Canvas, hinge: int, scale: _Scale) -> None:
    _, low, high = HINGES[hinge]
    below = scale.y + 42
    halfway = _ROUND_NUMBER * (scale.limit / 2 // _ROUND_NUMBER)
    for load in (-halfway, 0, halfway):
        canvas.box((scale.x(load), scale.y + _MARKER / 2), (4, 12), 1, MUTED)
        canvas.text((scale.x(load), below), signed(load), _NUMBER_SIZE, MUTED, align=0.5)
    for direction, name in ((-1, low), (1, high)):
        x = scale.x(direction * scale.limit)
        canvas.box((x, scale.y), (12, _MARKER + 12), 4, NIGHT)
        canvas.box((x, scale.y), (6, _MARKER + 8), 3, palette.DANGER)
        canvas.text((x + direction * 16, below), f"limit {scale.limit:g}", _NUMBER_SIZE, palette.BANDS[-1], align=0.5)
        canvas.text((_ZERO + direction * (_TO_END + 30), scale.y), name[0].upper(), 36, MUTED, align=0.5)


def _load(canvas: Canvas, scene: Scene, hinge: int, scale: _Scale) -> None:
    now = scene.load(hinge)
    pushed = scene.pushed_load(hinge)
    if pushed == now:
        colour = INK
        _marker(canvas, scale, now, colour)
    else:
        colour = _warning(pushed, scale.limit)
        _marker(canvas, scale, now, palette.BEFORE)
        _marker(canvas, scale, pushed, colour)
        _arrow(canvas, scale, now, pushed)
    words = range_in_words(pushed)
    furthest = _TO_END + 40 - text_width(words, _TEXT_SIZE) / 2
    x = max(_ZERO - furthest, min(_ZERO + furthest, scale.middle(pushed)))
    canvas.text((x, scale.y - 42), words, _TEXT_SIZE, colour, align=0.5)


def _warning(load: Range, limit: float) -> str:
    if load.low >= limit or load.high <= -limit:
        return palette.MARKS["falls"]
    if load.high >= limit or load.low <= -limit:
        return palette.MARKS["risky"]
    return INK


def _marker(canvas: Canvas, scale: _Scale, load: Range, colour: str) -> None:
    width = scale.width(load)
    centre = scale.middle(load), scale.y
    canvas.box(centre, (width + 6, _MARKER + 6), 9, NIGHT)
    canvas.box(centre, (width, _MARKER), 7, colour)


def _arrow(canvas: Canvas, scale: _Scale, now: Range, pushed: Range) -> None:
    """From the middle of one marker to the edge of the other, where there is room."""
    direction = 1 if pushed.low > now.low else -1
    start = scale.middle(now)
    length = abs(scale.middle(pushed) - start) - scale.width(pushed) / 2
    if length < _ARROWHEAD:
        return
    shaft = length - _ARROWHEAD / 2
    head = "▶" if direction > 0 else "◀"
    canvas.box((start + direction * shaft / 2, scale.y), (shaft + 6, 16), 3, NIGHT)
    canvas.text((start + direction * shaft, scale.y - 1), head, _ARROWHEAD + 20, NIGHT, align=0.5)
    canvas.box((start + direction * shaft / 2, scale.y), (shaft, 8), 3, INK)
    canvas.text((start + direction * shaft, scale.y - 1), head, _ARROWHEAD + 8, INK, align=0.5)
