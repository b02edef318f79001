"""Lit balls, and the planet. Each is drawn large once, shrunk and kept."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from bot.canvas import NIGHT, XY, Canvas
from bot.games.saturn.picture import palette
from bot.games.saturn.picture.palette import mixed
from bot.games.saturn.picture.scene import Scene

_FINE = 3
_STEPS = 40
_GLINT = (-0.36, -0.42)  # from the centre, in radii
_FULL_COLOUR = 0.55  # how far from the dark edge to the glint a ball shows its own colour
_DARKEST = 0.6
_BRIGHTEST = 0.85
_INITIAL = 1.1  # in radii
_BELTS = ((-0.5, 0.1), (-0.12, 0.2), (0.28, 0.09))  # each one's level and width, in radii
_BELT_COLOUR = "#e0c2a4"


def ball(canvas: Canvas, scene: Scene, seat: int, centre: XY, radius: float, *, signed: bool = True) -> None:
    """Its initial tells players apart where colour does not."""
    paste(canvas.image, canvas.scale, sphere(colour_of(scene, seat), round(radius * canvas.scale)), centre)
    if signed:
        canvas.text(centre, scene.initials[seat], radius * _INITIAL, NIGHT, align=0.5)


def colour_of(scene: Scene, seat: int) -> str:
    return palette.PLAYERS[scene.colour(seat) % len(palette.PLAYERS)]


def paste(image: Image.Image, scale: float, sprite: Image.Image, centre: XY) -> None:
    left = round(centre[0] * scale - sprite.width / 2)
    top = round(centre[1] * scale - sprite.height / 2)
    image.paste(sprite, (left, top), sprite)


@lru_cache(64)
def sphere(colour: str, radius: int) -> Image.Image:
    reach = radius * _FINE
    image = Image.new("RGB", (2 * reach, 2 * reach), _lit(colour, 0))
    pen = ImageDraw.Draw(image)
    for step in range(_STEPS):
        light = step / _STEPS
        centre = [reach * (1 + offset * light**0.5) for offset in _GLINT]
        pen.circle(centre, reach * 1.15 * (1 - light), _lit(colour, light))
    outline = Image.new("L", image.size)
    ImageDraw.Draw(outline).ellipse((0, 0, 2 * reach - 1, 2 * reach - 1), 255)
    image.putalpha(outline)
    return image.reduce(_FINE)


@lru_cache(2)
def planet(radius: int) -> Image.Image:
    belts = Image.new("RGBA", (2 * radius, 2 * radius), palette.WHITE)
    pen = ImageDraw.Draw(belts)
    for level, width in _BELTS:
        middle = radius * level
        box = (-0.3 * radius, middle - 0.1 * radius, 2.3 * radius, middle + 1.45 * radius)
        pen.arc(box, 0, 180, _BELT_COLOUR, round(width * radius))
    return ImageChops.multiply(sphere(palette.PLANET, radius), belts)


def _lit(colour: str, light: float) -> str:
    if light < _FULL_COLOUR:
        return mixed(colour, NIGHT, _DARKEST * (1 - light / _FULL_COLOUR) ** 1.5)
    glare = (light - _FULL_COLOUR) / (1 - _FULL_COLOUR)
    return mixed(colour, palette.WHITE, _BRIGHTEST * glare**1.5)
