"""The sky as a picture: the map, its owners, one player's constellation, or a proof."""

import io
import math
from itertools import pairwise
from typing import Any

from PIL import Image

from bot.canvas import FAINT, GOLD, INK, MUTED, NIGHT, WIDTH, XY, Canvas, colour_of, marks
from bot.game import Model
from bot.games.stars.rules.ownership import Owners
from bot.games.stars.rules.star_map import StarMap
from bot.post import Picture

SMALL = 750
_TOP, _MARGIN, _TALLEST, _ROW = 130, 72, 1300, 52
_LINK = "#56649f"


class Scene(Model):
    sky: StarMap
    title: str
    subtitle: str = "Each star shows its letter and its size"
    pixels: int = WIDTH
    names: tuple[str, ...] = ()
    owners: Owners = {}
    seat: int | None = None
    """Whose colour the `lit` stars take. The rest are dimmed."""
    lit: tuple[str, ...] = ()
    ringed: tuple[str, ...] = ()
    trail: tuple[str, ...] = ()
    ruler: tuple[str, ...] = ()
    loop: tuple[str, ...] = ()
    frames: tuple[tuple[str, Owners], ...] = ()
    """For an animation, each frame's title and owners."""

    def picture(self, name: str, alt: str) -> Picture:
        filename = f"{name}.{'gif' if self.frames else 'png'}"
        return Picture(game="stars", filename=filename, alt=alt, scene=self.model_dump(exclude_defaults=True))


def draw(picture: Picture) -> bytes:
    scene = Scene.model_validate(picture.scene)
    if not scene.frames:
        return _paint(scene).png()
    changes: list[dict[str, Any]] = [{"title": title, "owners": owners} for title, owners in scene.frames]
    palette = _paint(scene.model_copy(update=changes[-1])).image.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (
        _paint(scene.model_copy(update=change)).image.quantize(palette=palette, dither=Image.Dither.NONE)
        for change in changes
    )
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=[1100] * len(rest) + [4000], loop=0)
    return file.getvalue()


def layout(sky: StarMap) -> tuple[dict[str, XY], float]:
    """Where each star goes, and the height that the sky takes. Both axes share one scale, so distances are true."""
    xs, ys = [star.x for star in sky.stars.values()], [star.y for star in sky.stars.values()]
    wide, tall = max(xs) - min(xs), max(ys) - min(ys)
    scale = 1 / max(wide / (WIDTH - 2 * _MARGIN), tall / _TALLEST)
    left = (WIDTH - wide * scale) / 2
    spots = {
        letter: (left + (star.x - min(xs)) * scale, _MARGIN + (star.y - min(ys)) * scale)
        for letter, star in sky.stars.items()
    }
    return spots, tall * scale + 2 * _MARGIN


def radius(size: int) -> float:
    return 33 + 1.75 * size


def slots(spot: XY, size: int) -> list[XY]:
    """One place for each owner, in an arc under the star."""
    reach = radius(size) + 15
    angles = [(slot - (size - 1) / 2) * 41 / reach for slot in range(size)]
    return [(spot[0] + reach * math.sin(angle), spot[1] + reach * math.cos(angle)) for angle in angles]


def _paint(scene: Scene) -> Canvas:
    placed, height = layout(scene.sky)
    spots = {letter: (x, y + _TOP - 20) for letter, (x, y) in placed.items()}
    columns = 3 if max(map(len, scene.names), default=0) <= 13 else 2
    canvas = Canvas(
        _TOP + height - 10 + _ROW * math.ceil(len(scene.names) / columns) + 20 * bool(scene.names), scene.pixels
    )
    canvas.text((36, 46), scene.title, 48, room=WIDTH - 72)
    canvas.text((36, 100), scene.subtitle, 36, MUTED, room=WIDTH - 72)
    _links(canvas, scene, spots)
    for letter, spot in spots.items():
        _star(canvas, scene, letter, spot)
    signs = marks(scene.names)
    for letter, seats in scene.owners.items():
        for place, slot in enumerate(slots(spots[letter], scene.sky.stars[letter].size)):
            if place < len(seats):
                canvas.badge(slot, 18, seats[place], signs[seats[place]])
            else:
                canvas.ring(slot, 8, 2.5, _LINK)
    for seat, name in enumerate(scene.names):
        room = (WIDTH - 48) / columns
        x, y = 56 + seat % columns * room, _TOP + height + 20 + seat // columns * _ROW
        canvas.badge((x, y), 19, seat, signs[seat])
        canvas.text((x + 34, y), name, 36, room=room - 70)
    return canvas


def _links(canvas: Canvas, scene: Scene, spots: dict[str, XY]) -> None:
    if scene.loop:
        canvas.shade([spots[star] for star in scene.loop], GOLD, 0.22)
    for a, b in scene.sky.links:
        canvas.line(spots[a], spots[b], 3 if scene.seat is not None else 4, FAINT if scene.seat is not None else _LINK)
    for a, b in scene.sky.links_among(set(scene.lit)):
        canvas.line(spots[a], spots[b], 7, colour_of(scene.seat or 0))
    for a, b in pairwise(scene.trail or (*scene.loop, *scene.loop[:1])):
        canvas.line(spots[a], spots[b], 26, NIGHT)
        canvas.line(spots[a], spots[b], 18, GOLD)
    for a, b in pairwise(scene.ruler):
        canvas.line(spots[a], spots[b], 12, GOLD, dash=20)


def _star(canvas: Canvas, scene: Scene, letter: str, spot: XY) -> None:
    size = scene.sky.stars[letter].size
    if scene.seat is None:
        face, ink, digit = INK, NIGHT, "#8a4b00"
    elif letter in scene.lit:
        face, ink, digit = colour_of(scene.seat), NIGHT, NIGHT
    else:
        face, ink, digit = "#232b52", MUTED, MUTED
    if face != "#232b52" and not scene.owners:
        canvas.disc(spot, radius(size) + 10, face, 0.16)
    if letter in scene.ringed:
        canvas.disc(spot, radius(size) + 15, GOLD)
        canvas.disc(spot, radius(size) + 7, NIGHT)
        ink = digit = ink if letter in scene.lit or scene.seat is None else INK
    canvas.disc(spot, radius(size), face)
    split = spot[0] + {"I": -3, "J": -3, "M": 10, "W": 12}.get(letter, 6)
    canvas.text((split, spot[1] - 2), letter, 40, ink, align=1)
    canvas.text((split - 2, spot[1] + 5), str(size), 33, digit)
