"""The small signs that the sky, the players' cards and the key share."""

from typing import NamedTuple

from bot.canvas import INK, NIGHT, WIDTH, XY, Canvas, text_width
from bot.games.stars.pictures.palette import HIGHLIGHT, colour_of, is_dotted

SIGN_RADIUS = 19
_TAG_HEIGHT = 42
_TAG_TEXT = 36
_TAG_PADDING = 9
_TAG_ROUNDING = 14
_OUTLINE = 4
_DIGIT_SIZE = 35
_DIGIT_BOX = 32, 36
_DIGIT_ROUNDING = 10
_DOT_LENGTH = 1.3
"""In widths of its line."""


class Tag(NamedTuple):
    text: str
    ink: str
    ground: str


def strand(canvas: Canvas, start: XY, end: XY, width: float, seat: int) -> None:
    dash = width * _DOT_LENGTH if is_dotted(seat) else 0
    canvas.line(start, end, width, colour_of(seat), dash)


def cross(canvas: Canvas, centre: XY, reach: float, width: float, colour: str) -> None:
    x, y = centre
    canvas.line((x - reach, y - reach), (x + reach, y + reach), width, colour)
    canvas.line((x - reach, y + reach), (x + reach, y - reach), width, colour)


def gained(canvas: Canvas, centre: XY, colour: str) -> None:
    """A slot with its white rim, as a sample for the key."""
    x, y = centre
    star = x - 24, y + 24
    quarter = [(10.0, 80.0)]
    canvas.arcs(star, 39, 15, quarter, colour)
    canvas.arcs(star, 48, 7, quarter, HIGHLIGHT)


def lost(canvas: Canvas, centre: XY, colour: str) -> None:
    _sign(canvas, centre, colour)
    cross(canvas, centre, 8.5, 5.5, NIGHT)


def tie(canvas: Canvas, centre: XY) -> None:
    _sign(canvas, centre, HIGHLIGHT)
    x, y = centre
    for level in (y - 5.5, y + 5.5):
        canvas.line((x - 10, level), (x + 10, level), 5, NIGHT)


def size(canvas: Canvas, centre: XY, slots: int) -> None:
    canvas.box(centre, _DIGIT_BOX, _DIGIT_ROUNDING, NIGHT)
    canvas.text(centre, str(slots), _DIGIT_SIZE, INK, align=0.5)


def _sign(canvas: Canvas, centre: XY, colour: str) -> None:
    canvas.disc(centre, SIGN_RADIUS + _OUTLINE, NIGHT)
    canvas.disc(centre, SIGN_RADIUS, colour)


def tags(canvas: Canvas, centre: XY, row: list[Tag]) -> None:
    widths = [text_width(tag.text, _TAG_TEXT) + 2 * _TAG_PADDING for tag in row]
    x, y = centre
    left = min(max(x - sum(widths) / 2, 0), WIDTH - sum(widths))
    for tag, width in zip(row, widths, strict=True):
        middle = left + width / 2, y
        canvas.box(middle, (width, _TAG_HEIGHT), _TAG_ROUNDING, tag.ground)
        canvas.text(middle, tag.text, _TAG_TEXT, tag.ink, align=0.5)
        left += width
