"""A map in bit masks, so that a stand-in can measure hundreds of plans quickly."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bot.games.stars.rules import outlines
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.stand_in.masks import Subsets, Unions, lowest, stars_in
from bot.games.stars.stand_in.rings import rings_of

_CHARTS_KEPT = 8
_SHAPES_KEPT = 4096
_STARS_OF_A_LINK = 2


class Shape(NamedTuple):
    """What a set of stars measures, in the order of `MEASURES`."""

    largest: int
    path: int
    distance: float
    """Only its place among the map's distances matters. This is minus the root of that place, so -1 at best."""
    enclosed: int
    connections: int


class Pair(NamedTuple):
    stars: int
    distance: float


class Chart:
    def __init__(self, sky: StarMap, *, own_excluded: bool) -> None:
        web = outlines.web_of(sky)
        self.letters = web.letters
        self.stars = range(len(self.letters))
        self.sizes = [sky.stars[letter].size for letter in self.letters]
        self.reach = [self.mask(sky.stars[letter].reach) for letter in self.letters]
        self.around = Unions(self.reach).of
        self._all_rings = list(rings_of(web, self.reach, self.sizes))
        self.rings = [ring for ring in self._all_rings if ring.enclosed]
        self.pairs = self._furthest_first(sky)
        self.shape = lru_cache(maxsize=_SHAPES_KEPT)(self._shape)
        self._pairs_within = Subsets([pair.stars for pair in self.pairs], self.stars).within
        self._rings_within = Subsets([ring.stars for ring in self._all_rings], self.stars).within
        self._own_excluded = own_excluded
        self._no_distance = -math.sqrt(len(self.pairs) + 1)

    def mask(self, letters: Iterable[str]) -> int:
        return outlines.mask(self.letters.index(letter) for letter in letters)

    def _furthest_first(self, sky: StarMap) -> list[Pair]:
        squares = {self.mask(pair): sky.square(*pair) for pair in combinations(self.letters, 2)}
        longest_first = sorted(set(squares.values()), reverse=True)
        places = {square: place for place, square in enumerate(longest_first, 1)}
        pairs = [Pair(stars, -math.sqrt(places[square])) for stars, square in squares.items()]
        return sorted(pairs, key=lambda pair: -pair.distance)

    def _shape(self, stars: int) -> Shape:
        largest = min(1, stars.bit_count())
        path = 0
        distance = self._no_distance
        enclosed = 0
        connections = 0
        linked = stars & self.around(stars)
        while linked:
            constellation, far_ends, _ = self._spread(lowest(linked), linked)
            linked &= ~constellation
            size = constellation.bit_count()
            links = self._links(constellation)
            has_a_loop = links >= size
            if has_a_loop:
                path = max(path, self._longest_way(constellation, starts=constellation))
                enclosed = max(enclosed, self._enclosed(constellation, owned=stars))
            else:  # in a tree, the star furthest from any other ends the longest path
                path = max(path, self._longest_way(constellation, starts=lowest(far_ends)))
            largest = max(largest, size)
            distance = max(distance, self._distance(constellation))
            connections += links
        return Shape(largest, path, distance, enclosed, connections)

    def _links(self, stars: int) -> int:
        link_ends = [(self.reach[star] & stars).bit_count() for star in stars_in(stars)]
        return sum(link_ends) // _STARS_OF_A_LINK

    def _longest_way(self, constellation: int, starts: int) -> int:
        longest = 0
        for star in stars_in(starts):
            _, _, steps = self._spread(1 << star, constellation)
            longest = max(longest, steps)
        return longest

    def _spread(self, start: int, within: int) -> tuple[int, int, int]:
        """The constellation of the start, its stars that are most links away, and how many links that is."""
        around = self.around
        unseen = within & ~start
        edge = start
        steps = 0
        while onward := around(edge) & unseen:
            edge = onward
            unseen ^= onward
            steps += 1
        return within ^ unseen, edge, steps

    def _distance(self, constellation: int) -> float:
        furthest = next(self._pairs_within(constellation))
        return self.pairs[furthest].distance

    def _enclosed(self, constellation: int, owned: int) -> int:
        """Rings that share a side make one loop. Where links cross, that is only an estimate."""
        counted = ~owned if self._own_excluded else ~0
        rings = [self._all_rings[place] for place in self._rings_within(constellation)]
        best = 0
        while any(ring.inside for ring in rings):
            _, loop, inside = rings.pop()
            while joined := [ring for ring in rings if _share_a_side(ring.stars, loop)]:
                rings = [ring for ring in rings if not _share_a_side(ring.stars, loop)]
                for ring in joined:
                    loop |= ring.stars
                    inside |= ring.inside
            best = max(best, sum(self.sizes[star] for star in stars_in(inside & counted)))
        return best


def _share_a_side(one: int, other: int) -> bool:
    return (one & other).bit_count() >= _STARS_OF_A_LINK


chart_of = lru_cache(maxsize=_CHARTS_KEPT)(Chart)
