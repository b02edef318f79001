"""Fresh maps: a shaken grid of stars, joined by short links that never cross."""

from itertools import combinations, count
from random import Random
from string import ascii_uppercase

from bot.games.stars.rules.map_check import warnings
from bot.games.stars.rules.star_map import SIZES, Link, Star, StarMap

_ROWS = (7, 6, 7, 6)
_LINKS = 50


def generate(seed: int) -> StarMap:
    """The seed's first map that draws no warning."""
    maps = (_attempt(Random(f"{seed} {attempt}"), f"Sky {seed}") for attempt in count())
    return next(sky for sky in maps if not any(warnings(sky)))


def _attempt(chance: Random, name: str) -> StarMap:
    spots = [
        (
            round(1.5 + 3.8 * (column + row % 2 / 2) + chance.uniform(-0.45, 0.45), 2),
            round(1.5 + 4 * row + chance.uniform(-0.55, 0.55), 2),
        )
        for row, length in enumerate(_ROWS)
        for column in range(length)
    ]
    sizes = chance.sample([*SIZES] * 5 + [3], 26)
    stars = {
        letter: Star(size=size, x=x, y=y, reach=())
        for letter, size, (x, y) in zip(ascii_uppercase, sizes, spots, strict=True)
    }
    bare = StarMap(name=name, unit="cm", stars=stars)
    links: list[Link] = []
    for link in sorted(combinations(stars, 2), key=lambda pair: bare.square(*pair) * chance.uniform(0.8, 1.25)):
        if len(links) < _LINKS and not any(bare.cross(link, other) for other in links):
            links.append(link)
    reach = {letter: tuple(sorted(a if b == letter else b for a, b in links if letter in (a, b))) for letter in stars}
    return StarMap(
        name=name,
        unit="cm",
        stars={letter: star.model_copy(update={"reach": reach[letter]}) for letter, star in stars.items()},
    )
