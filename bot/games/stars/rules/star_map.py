"""The sky: stars, their sizes and their links, with exact geometry."""

from collections.abc import Container
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from weakref import WeakValueDictionary

from bot.audience import SIZES as SIZES
from bot.game import Model

Point = tuple[int, int]
Link = tuple[str, str]
"""Two stars within reach of each other, in alphabetical order."""
_DIGITS = 15  # what a float holds exactly, so shapely sees the same points as we do


class Star(Model):
    size: int
    x: float
    y: float
    reach: tuple[str, ...]


class StarMap(Model):
    name: str
    unit: str
    stars: dict[str, Star]

    def __hash__(self) -> int:
        return hash(self.links)  # so that a map can key a cache, which its dict would prevent

    @cached_property
    def _written(self) -> list[Decimal]:
        return [Decimal(repr(value)).normalize() for star in self.stars.values() for value in (star.x, star.y)]

    @cached_property
    def places(self) -> int:
        """How many decimal places the coordinates are scaled by."""
        needed = max(-int(value.as_tuple().exponent) for value in self._written)
        whole_digits = 1 + max((value.adjusted() for value in self._written if value), default=0)
        return max(0, min(needed, _DIGITS - whole_digits))

    @cached_property
    def points(self) -> dict[str, Point]:
        """Whole-number coordinates. With decimals, a star on a line can fall on either side of it."""
        scaled = [round(value.scaleb(self.places)) for value in self._written]
        points = zip(scaled[::2], scaled[1::2], strict=True)
        return dict(zip(self.stars, points, strict=True))

    @cached_property
    def links(self) -> tuple[Link, ...]:
        return tuple(sorted((a, b) for a, star in self.stars.items() for b in star.reach if a < b))

    @cached_property
    def crossings(self) -> tuple[tuple[Link, Link], ...]:
        return tuple((one, other) for one, other in combinations(self.links, 2) if self.cross(one, other))

    def links_among(self, stars: set[str] | frozenset[str]) -> list[Link]:
        return [(a, b) for a, b in self.links if a in stars and b in stars]

    def sizes(self, without: Container[str] = ()) -> dict[str, int]:
        return {letter: star.size for letter, star in self.stars.items() if letter not in without}

    def of_size(self, size: int) -> list[str]:
        return [letter for letter, star in self.stars.items() if star.size == size]

    def square(self, a: str, b: str) -> int:
        """The exact square of the distance between two stars, in scaled units."""
        ax, ay = self.points[a]
        bx, by = self.points[b]
        return (ax - bx) ** 2 + (ay - by) ** 2

    def length(self, square: int) -> Decimal:
        """A squared distance as a length in the map's unit."""
        return Decimal(square).sqrt().scaleb(-self.places)

    def side(self, link: Link, star: str) -> int:
        """Positive on one side of the link's line, negative on the other, and 0 on it."""
        ax, ay = self.points[link[0]]
        bx, by = self.points[link[1]]
        x, y = self.points[star]
        return (bx - ax) * (y - ay) - (by - ay) * (x - ax)

    def beside(self, link: Link, star: str) -> bool:
        """Whether the star is level with some part of the link between its ends."""
        return abs(self.square(link[0], star) - self.square(link[1], star)) < self.square(*link)

    def cross(self, one: Link, other: Link) -> bool:
        return self._separates(one, other) and self._separates(other, one)

    def _separates(self, link: Link, stars: Link) -> bool:
        """Whether the two stars lie on opposite sides of the link's line."""
        return self.side(link, stars[0]) * self.side(link, stars[1]) < 0


_in_use = WeakValueDictionary[str, StarMap]()


def shared(sky: StarMap) -> StarMap:
    """One copy for all the matches on a map, which is otherwise half of each one's memory."""
    return _in_use.setdefault(sky.model_dump_json(), sky)
