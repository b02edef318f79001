"""Fresh maps: a shaken grid of stars, joined by short links that never cross."""

from collections.abc import Iterator
from itertools import combinations, count
from random import Random
from string import ascii_uppercase

from bot.games.stars.rules.map_check import warnings
from bot.games.stars.rules.star_map import SIZES, Link, Star, StarMap

_ROWS = (7, 6, 7, 6)
_LINKS = 50
_SIZES = [*SIZES] * 5 + [3]
"""Five stars of each size, and a middling one for the 26th letter."""
_LENGTH_BLUR = (0.8, 1.25)
"""Links are chosen shortest first, but by a blurred length, so that not every near pair is joined."""

# In centimetres.
_MARGIN = 1.5
_COLUMN_GAP = 3.8
_ROW_GAP = 4
_SHAKE_ACROSS = 0.45
_SHAKE_DOWN = 0.55


def generate(seed: int) -> StarMap:
    """The seed's first map that draws no warning."""
    skies = (_attempt(Random(f"{seed} {attempt}"), f"Sky {seed}") for attempt in count())
    return next(sky for sky in skies if not any(warnings(sky)))


def _attempt(chance: Random, name: str) -> StarMap:
    spots = list(_spots(chance))
    sizes = chance.sample(_SIZES, len(_SIZES))
    stars = {
        letter: Star(size=size, x=x, y=y, reach=())
        for letter, size, (x, y) in zip(ascii_uppercase, sizes, spots, strict=True)
    }
    links = _links(StarMap(name=name, unit="cm", stars=stars), chance)
    linked = {letter: star.model_copy(update={"reach": _reach(letter, links)}) for letter, star in stars.items()}
    return StarMap(name=name, unit="cm", stars=linked)


def _spots(chance: Random) -> Iterator[tuple[float, float]]:
    for row, length in enumerate(_ROWS):
        indent = 0.5 if row % 2 else 0  # odd rows sit between the columns of even ones
        for column in range(length):
            x = _MARGIN + _COLUMN_GAP * (column + indent) + chance.uniform(-_SHAKE_ACROSS, _SHAKE_ACROSS)
            y = _MARGIN + _ROW_GAP * row + chance.uniform(-_SHAKE_DOWN, _SHAKE_DOWN)
            yield round(x, 2), round(y, 2)


def _links(sky: StarMap, chance: Random) -> list[Link]:
    pairs = sorted(combinations(sky.stars, 2), key=lambda pair: sky.square(*pair) * chance.uniform(*_LENGTH_BLUR))
    links: list[Link] = []
    for link in pairs:
        if len(links) < _LINKS and not any(sky.cross(link, other) for other in links):
            links.append(link)
    return links


def _reach(letter: str, links: list[Link]) -> tuple[str, ...]:
    ends = {end for link in links if letter in link for end in link}
    return tuple(sorted(ends - {letter}))
