"""The table, the planet, the rings and their pins. They are drawn at twice the size and shrunk, to be smooth."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, pi, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.canvas import XY, Canvas
from bot.games.saturn.picture import palette, spheres
from bot.games.saturn.picture.geometry import CENTRE, HALF_WIDTH, TABLE, THICKNESS, Plane, Point
from bot.games.saturn.picture.palette import mixed

BOTTOM = 1270
_FINE = 2
_SLICES = 96
_BEARINGS = [tau * step / _SLICES for step in range(_SLICES + 1)]
_TABLE_CORNERS = ((-650, 720), (650, 720), (650, -580), (-650, -580))
_TABLE_THICKNESS = 30
_PLANET_RADIUS = 88
_STAND_RADIUS = 46
_PIN_WIDTH = 15
_PIN_GRIP = 9  # how far a pin reaches over a ring
_PIN_BEARINGS = ((pi / 2, -pi / 2), (0, pi), (pi / 2, -pi / 2))
_HIGH_SIDE_LIGHT = 0.3
_LOW_SIDE_SHADE = 0.34
_FULLY_RED = 0.92  # of the way down to the table
_WALL_SHADE = 0.45


class _Slice(NamedTuple):
    """A short stretch of one ring."""

    inside: tuple[Point, Point]
    outside: tuple[Point, Point]
    colour: str

    @property
    def north(self) -> float:
        return self.inside[0].north + self.outside[1].north


class _Layer:
    def __init__(self, image: Image.Image, scale: float) -> None:
        self.image = image
        self.scale = scale
        self._pen = ImageDraw.Draw(image)

    def face(self, corners: Iterable[Point], colour: str) -> None:
        self._pen.polygon([self._pixel(corner.seen) for corner in corners], colour)

    def rod(self, start: Point, end: Point, width: float, colour: str) -> None:
        ends = [self._pixel(start.seen), self._pixel(end.seen)]
        self._pen.line(ends, colour, round(width * self.scale))
        for tip in ends:
            self._pen.circle(tip, width * self.scale / 2, colour)

    def _pixel(self, at: XY) -> XY:
        return at[0] * self.scale, at[1] * self.scale


def paint(canvas: Canvas, rings: list[Plane], grounded: int | None) -> None:
    layer = _Layer(_table(canvas.image.width), canvas.scale * _FINE)
    for plane in reversed(rings):
        layer.face(_circle_on_table(plane.rim), palette.SHADOW)
        layer.face(_circle_on_table(plane.track - HALF_WIDTH), palette.TABLE)
    _stand(layer)
    slices = []
    for ring, plane in enumerate(rings, 1):
        slices += _slices(plane, palette.RINGS[ring - 1], is_grounded=ring == grounded)
    far_to_near = sorted(slices, key=lambda piece: -piece.north)
    half = len(far_to_near) // 2
    for piece in far_to_near[:half]:
        _paint_slice(layer, piece)
    spheres.paste(layer.image, layer.scale, spheres.planet(round(_PLANET_RADIUS * layer.scale)), CENTRE)
    for piece in far_to_near[half:]:
        _paint_slice(layer, piece)
    _pins(layer, rings)
    canvas.image.paste(layer.image.reduce(_FINE))


def _table(pixels: int) -> Image.Image:
    """Drawn afresh each time, as a kept copy would take more memory than any other picture."""
    sky = Canvas(BOTTOM, pixels)
    image = sky.image.resize((sky.image.width * _FINE, sky.image.height * _FINE), Image.Resampling.NEAREST)
    layer = _Layer(image, sky.scale * _FINE)
    top = [Point(east, north, TABLE) for east, north in _TABLE_CORNERS]
    layer.face([point.lowered(_TABLE_THICKNESS) for point in top], palette.TABLE_EDGE)
    layer.face(top, palette.TABLE)
    return image


def _circle_on_table(radius: float) -> list[Point]:
    level = Plane(radius, 0, 0)
    return [level.around(bearing, radius).on_table for bearing in _BEARINGS]


def _stand(layer: _Layer) -> None:
    centre = Point(0, 0, 0)
    layer.face(_circle_on_table(_PLANET_RADIUS), palette.SHADOW)
    layer.rod(centre, centre.on_table, _STAND_RADIUS, mixed(palette.PLANET, palette.BLACK, _WALL_SHADE))


def _slices(plane: Plane, colour: str, is_grounded: bool) -> list[_Slice]:
    inside = [plane.around(bearing, plane.track - HALF_WIDTH) for bearing in _BEARINGS]
    outside = [plane.around(bearing, plane.rim) for bearing in _BEARINGS]
    colours = [_lit(plane, bearing, colour, is_grounded) for bearing in _BEARINGS]
    return list(map(_Slice, pairwise(inside), pairwise(outside), colours))


def _lit(plane: Plane, bearing: float, colour: str, is_grounded: bool) -> str:
    """The high side is light and the low side dark, which shows a tilt toward or away from the camera."""
    depth = round(plane.dip * cos(bearing - plane.downhill), 2)
    if depth <= 0:
        return mixed(colour, palette.WHITE, -depth * _HIGH_SIDE_LIGHT)
    if is_grounded:
        return mixed(colour, palette.GROUNDED, min(depth / _FULLY_RED, 1) ** 2)
    return mixed(colour, palette.BLACK, depth * _LOW_SIDE_SHADE)


def _paint_slice(layer: _Layer, piece: _Slice) -> None:
    start, end = piece.inside if piece.north > 0 else piece.outside  # the wall that faces the camera
    wall = (start, end, end.lowered(THICKNESS), start.lowered(THICKNESS))
    layer.face(wall, mixed(piece.colour, palette.BLACK, _WALL_SHADE))
    layer.face((*piece.inside, *reversed(piece.outside)), piece.colour)


def _pins(layer: _Layer, rings: list[Plane]) -> None:
    """Each ring swings on two pins set in the ring inside it, or in the planet."""
    planet = Plane(_PLANET_RADIUS - HALF_WIDTH, 0, 0)
    for holder, plane, bearings in zip([planet, *rings], rings, _PIN_BEARINGS, strict=False):
        for bearing in bearings:
            start = holder.around(bearing, holder.rim - _PIN_GRIP)
            end = plane.around(bearing, plane.track - HALF_WIDTH + _PIN_GRIP)
            layer.rod(start.lowered(_PIN_WIDTH / 2), end.lowered(_PIN_WIDTH / 2), _PIN_WIDTH, palette.SHADOW)
            layer.rod(start, end, _PIN_WIDTH, palette.PIN)
