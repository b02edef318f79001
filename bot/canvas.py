"""Smooth shapes and text on a night sky.

A picture is mostly the pasting of masks that are kept, which is quick enough for hundreds of matches to close at once.
"""

import math
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot import masks
from bot.files import DATA
from bot.game import Player

WIDTH = 1200
"""In the units that callers draw in. A phone shows about 375 pixels, so text needs about 36 units."""
NIGHT = "#0b1026"
INK = "#f4f6ff"
MUTED = "#a9b4dd"
FAINT = "#36416f"
GOLD = "#ffd76a"
COLOURS = (
    "#ff8a80",
    "#6ec6ff",
    "#ffe066",
    "#7be0a3",
    "#d9a7ff",
    "#ffb066",
    "#ff8fd0",
    "#5fe3e0",
    "#c3d96b",
    "#a9b0ff",
    "#d8b98a",
)
XY = tuple[float, float]
_BADGE_OUTLINE = 2.5
_LONGEST_TEXT = 120
_MEASURING_SIZE = 100
_SPARE_MARKS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_RIGHT_TO_LEFT = ("R", "AL")
_NO_CHARACTER = "\uffff"  # drawn as the font's box
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class _Shape(NamedTuple):
    corners: int
    turn: int
    reach: float


_SHAPES = (
    _Shape(corners=48, turn=0, reach=1.0),  # a circle
    _Shape(corners=4, turn=45, reach=1.25),  # a square
    _Shape(corners=4, turn=0, reach=1.28),  # a diamond
    _Shape(corners=6, turn=0, reach=1.1),
    _Shape(corners=5, turn=-90, reach=1.14),
)


class Canvas:
    def __init__(self, height: float, pixels: int = WIDTH) -> None:
        self.scale = pixels / WIDTH
        self.image = _night(pixels, round(height * self.scale)).copy()
        self._pen = ImageDraw.Draw(self.image)

    def disc(self, centre: XY, radius: float, colour: str, opacity: float = 1) -> None:
        self.stamp(masks.disc(round(radius * self.scale, 1), 0, opacity), centre, colour)

    def ring(self, centre: XY, radius: float, width: float, colour: str) -> None:
        self.stamp(masks.disc(round(radius * self.scale, 1), round(width * self.scale, 1), 1), centre, colour)

    def line(self, start: XY, end: XY, width: float, colour: str, dash: float = 0) -> None:
        ax, ay = start
        bx, by = end
        dx = round((bx - ax) * self.scale)
        dy = round((by - ay) * self.scale)
        x = round((ax + bx) / 2 * self.scale)
        y = round((ay + by) / 2 * self.scale)
        for left, top, mask in masks.line(dx, dy, width * self.scale, dash * self.scale):
            self._pen.bitmap((x + left, y + top), mask, colour)

    def arcs(
        self, centre: XY, radius: float, width: float, angles: Sequence[XY], colour: str, *, dotted: bool = False
    ) -> None:
        """Parts of a ring, each between two angles in degrees clockwise from the top."""
        left, top, mask = masks.arcs(round(radius * self.scale, 1), round(width * self.scale, 1), tuple(angles), dotted)
        self._pen.bitmap((round(centre[0] * self.scale) + left, round(centre[1] * self.scale) + top), mask, colour)

    def box(self, centre: XY, size: XY, rounding: float, colour: str) -> None:
        width, height = size
        mask = masks.box(round(width * self.scale), round(height * self.scale), round(rounding * self.scale))
        self.stamp(mask, centre, colour)

    def shade(self, corners: Sequence[XY], colour: str, opacity: float) -> None:
        mask = Image.new("L", self.image.size)
        ImageDraw.Draw(mask).polygon([(x * self.scale, y * self.scale) for x, y in corners], round(255 * opacity))
        self.image.paste(colour, mask=mask)

    def badge(self, centre: XY, radius: float, seat: int, mark: str, size: float | None = None) -> None:
        """A player's sign. Its shape and mark tell players apart where colour does not."""
        for grow, colour in ((_BADGE_OUTLINE, NIGHT), (0, colour_of(seat))):
            mask = masks.polygon(tuple(shape_of(seat)), round((radius + grow) * self.scale, 1))
            self.stamp(mask, centre, colour)
        self.text(centre, mark, size or radius * 1.55, NIGHT, align=0.5)

    def text(self, at: XY, text: str, size: float, colour: str = INK, *, align: float = 0, room: float = WIDTH) -> None:
        """One line, centred on `at` from top to bottom. `align` runs from 0 (starts there) to 1 (ends there)."""
        mask = _text(text, round(size * self.scale), round(room * self.scale))
        self.stamp(mask, (at[0] + (0.5 - align) * mask.width / self.scale, at[1]), colour)

    def png(self) -> bytes:
        """Pillow tries filters on every row. On flat colours, none at all is smaller and twice as fast."""
        width, height = self.image.size
        # Each row starts with a zero, for no filter. Padding the end of the row before puts it there.
        rows = b"\0" + self.image.tobytes("raw", "RGB", 3 * width + 1)[:-1]
        header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8 bits each of red, green and blue
        chunks = [_chunk(b"IHDR", header), _chunk(b"IDAT", zlib.compress(rows, level=2)), _chunk(b"IEND", b"")]
        return _PNG_SIGNATURE + b"".join(chunks)

    def stamp(self, mask: Image.Image, centre: XY, colour: str) -> None:
        corner = round(centre[0] * self.scale - mask.width / 2), round(centre[1] * self.scale - mask.height / 2)
        self._pen.bitmap(corner, mask, colour)


def colour_of(seat: int) -> str:
    return COLOURS[seat % len(COLOURS)]


def shape_of(seat: int) -> list[XY]:
    """The corners of a player's sign, for a radius of 1."""
    corners, turn, reach = _SHAPES[seat % len(_SHAPES)]
    angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
    return [(round(reach * math.cos(angle), 3), round(reach * math.sin(angle), 3)) for angle in angles]


def drawn_name(player: Player) -> str:
    """The player's name, or their username if the font would show boxes or run it the wrong way."""
    if all(_drawable(character) for character in player.name):
        return player.short_name
    return player.username or player.short_name


def legible(text: str) -> str:
    """On one line, and without the characters that the font can't draw."""
    kept = (character for character in text if character.isspace() or _drawable(character))
    return " ".join("".join(kept).split())


@lru_cache(512)
def text_width(text: str, size: float) -> float:
    return _font(_MEASURING_SIZE).getlength(legible(text)) * size / _MEASURING_SIZE


def shortened(text: str, size: float, room: float) -> str:
    """Cut from the middle to fit, because long names often differ only at the end."""
    text = legible(text)[:_LONGEST_TEXT]
    font = _font(round(size))
    while len(text) > 2 and font.getlength(text) > room:
        cut = len(text) * 2 // 3
        text = text.replace("…", "")
        text = f"{text[: cut - 1]}…{text[cut:]}"
    return text


def marks(names: Sequence[str]) -> list[str]:
    """One character for each player, no two alike: the initial where it is free."""
    chosen: list[str] = []
    for name in names:
        letters = [letter for letter in name.upper() if letter.isascii() and letter.isalnum()]
        free = [mark for mark in [*letters, *_SPARE_MARKS] if mark not in chosen]
        chosen.append(free[0] if free else "?")
    return chosen


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))


@lru_cache(64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(DATA / "fonts" / "DejaVuSans-Bold.ttf", size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(4096)
def _drawable(character: str) -> bool:
    if unicodedata.bidirectional(character) in _RIGHT_TO_LEFT:
        return False
    return _written(character, 20).tobytes() != _written(_NO_CHARACTER, 20).tobytes()


@lru_cache(512)
def _text(text: str, size: int, room: int) -> Image.Image:
    return _written(shortened(text, size, room), size)


def _written(text: str, size: int) -> Image.Image:
    font = _font(size)
    mask = Image.new("L", (math.ceil(font.getlength(text)) + 2, size * 3 // 2))
    baseline = mask.height / 2 + size * 0.365  # half a capital's height below the middle
    ImageDraw.Draw(mask).text((1, baseline), text, 255, font, anchor="ls")
    return mask


@lru_cache(3)
def _night(width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (width, height), NIGHT)
    chance = Random(0)
    pen = ImageDraw.Draw(image)
    for row in range(height):
        dawn = (9 + 12 * row // height, 13 + 12 * row // height, 34 + 24 * row // height)
        pen.line((0, row, width, row), dawn)
    stars = 220 * height // width
    for _ in range(stars):
        glow = chance.randint(50, 110)
        centre = chance.randrange(width), chance.randrange(height)
        radius = chance.choice((0.5, 0.5, 1))
        pen.circle(centre, radius, (glow, glow, glow + 35))
    return image
