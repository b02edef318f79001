"""Where the stars go, in the canvas's units."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from bot.canvas import WIDTH, XY
from bot.games.stars.pictures.geometry import radius
from bot.games.stars.rules.star_map import Star, StarMap

Spots = dict[str, XY]

MARGIN = 80
_WIDEST = WIDTH - 2 * MARGIN
_TALLEST = 1250
# These are distances between the two closest stars.
_AIRY = 420
"""A map of a few stars is not blown up past this."""
_ROOMY = 128
"""Stars of the usual size need this much."""
_TIGHT = 84
"""Below this, stars would have to shrink until their letters can't be read."""
_SPREAD = 104
"""Once distances can't be true, stars may as well have room."""
_LARGEST_ZOOM = 1.3
_PANEL_ZOOM = 0.75
"""Small, to leave the links in sight."""
_EVENING_STEPS = 10
_MOST_NUDGES = 60


@dataclass(frozen=True)
class Layout:
    spots: Spots
    height: float
    zoom: float
    """What to multiply the sizes of stars and links by."""
    radii: dict[str, float]
    scale: float | None
    """The length of one of the map's units, or None if crowded stars had to be moved apart."""


def lay_out(sky: StarMap, *, exactly: bool = False) -> Layout:
    """Both axes share one scale. Stars that would hide each other are moved apart, unless it must be exact."""
    return _lay_out(tuple(sky.stars.items()), exactly)


@lru_cache(16)
def _lay_out(stars: tuple[tuple[str, Star], ...], exactly: bool) -> Layout:
    true = {letter: (star.x, star.y) for letter, star in stars}
    scale = min(_scale_to_fit(true, _WIDEST, _TALLEST), _AIRY / _closest(true))
    spots = _scaled(true, scale)
    is_moved = not exactly and _closest(spots) < _TIGHT
    if is_moved:
        spots = _nudged(_evened(spots))
    zoom = round(min(max(_closest(spots), _TIGHT) / _ROOMY, _LARGEST_ZOOM), 2)
    return _centred(dict(stars), spots, WIDTH, zoom, None if is_moved else scale)


def in_a_panel(sky: StarMap, width: float) -> Layout:
    """To scale, in about a square of this width."""
    true = {letter: (star.x, star.y) for letter, star in sky.stars.items()}
    scale = min(_scale_to_fit(true, width - 2 * MARGIN, width), _AIRY / _closest(true))
    return _centred(sky.stars, _scaled(true, scale), width, _PANEL_ZOOM, scale)


def is_crowded(layout: Layout) -> bool:
    return _closest(layout.spots) < _TIGHT


def _centred(stars: dict[str, Star], spots: Spots, width: float, zoom: float, scale: float | None) -> Layout:
    wide, tall = _extent(spots)
    return Layout(
        spots=moved(_scaled(spots, 1), (width - wide) / 2, MARGIN),
        height=tall + 2 * MARGIN,
        zoom=zoom,
        radii={letter: radius(star.size) * zoom for letter, star in stars.items()},
        scale=scale,
    )


def moved(spots: Spots, right: float, down: float) -> Spots:
    return {letter: (x + right, y + down) for letter, (x, y) in spots.items()}


def shrunk(spots: Spots, width: float, most_height: float) -> tuple[Spots, float]:
    """The same sky in the middle of a small box, and the height that it takes."""
    small = _scaled(spots, _scale_to_fit(spots, width, most_height))
    wide, tall = _extent(small)
    return moved(small, (width - wide) / 2, 0), tall


def _extent(spots: Spots) -> XY:
    xs, ys = zip(*spots.values(), strict=True)
    return max(xs) - min(xs), max(ys) - min(ys)


def _scale_to_fit(spots: Spots, width: float, height: float) -> float:
    wide, tall = _extent(spots)
    return 1 / max(wide / width, tall / height)


def _scaled(spots: Spots, scale: float) -> Spots:
    """With the top left corner at the origin."""
    left = min(x for x, _ in spots.values())
    top = min(y for _, y in spots.values())
    return {letter: ((x - left) * scale, (y - top) * scale) for letter, (x, y) in spots.items()}


def _closest(spots: Spots) -> float:
    return min(math.dist(one, other) for one, other in combinations(spots.values(), 2))


def _evened(spots: Spots) -> Spots:
    """Opens up clusters no more than it must, and keeps the stars' order from left to right and top to bottom."""
    across = _even_places([x for x, _ in spots.values()], _WIDEST)
    down = _even_places([y for _, y in spots.values()], _TALLEST)
    for step in range(_EVENING_STEPS + 1):
        share = step / _EVENING_STEPS
        evened = {letter: (x + share * (across[x] - x), y + share * (down[y] - y)) for letter, (x, y) in spots.items()}
        if _typical_gap(evened) >= _TIGHT:
            break
    return evened


def _even_places(values: list[float], length: float) -> dict[float, float]:
    ordered = sorted(set(values))
    gap = length / max(1, len(ordered) - 1)
    return {value: place * gap for place, value in enumerate(ordered)}


def _typical_gap(spots: Spots) -> float:
    """The median distance from a star to its nearest."""
    places = list(spots.values())
    gaps = sorted(min(math.dist(one, other) for other in places if other is not one) for one in places)
    return gaps[len(gaps) // 2]


def _nudged(spots: Spots) -> Spots:
    """Pushes apart the pairs that are still too close."""
    spots = dict(spots)
    for _ in range(_MOST_NUDGES):
        close = [(a, b) for a, b in combinations(spots, 2) if math.dist(spots[a], spots[b]) < _SPREAD]
        if not close:
            break
        for a, b in close:
            spots[a] = _away(spots[a], spots[b])
            spots[b] = _away(spots[b], spots[a])
    return spots


def _away(spot: XY, other: XY) -> XY:
    turn = math.atan2(spot[1] - other[1], spot[0] - other[0])
    push = max(0, _SPREAD - math.dist(spot, other)) / 2 + 1
    x = spot[0] + push * math.cos(turn)
    y = spot[1] + push * math.sin(turn)
    return min(max(x, 0), _WIDEST), min(max(y, 0), _TALLEST)
