"""A map's links in bit masks, so that the outline of any set of them is quick to trace, and exact.

Stars are numbered from left to right, and links in the map's order. A set of either is an integer with those bits set.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from bot.games.stars.rules.star_map import Point, StarMap

SHORTEST_LOOP = 3
_MAPS_KEPT = 8
_FROM_ABOVE = (0, -1)


class Outline(NamedTuple):
    stars: list[int]
    """Those that it passes through, in order."""
    inside: int
    cut_links: list[int]
    """The links that it leaves part of the way along, at a crossing. With none, the outline is a loop."""


class _Turn(NamedTuple):
    """A place where a way is crossed by a link, and the way to the right along that link."""

    link_bit: int
    way: tuple[int, int]
    stars_before: int
    """The stars to the left of the place."""


class _Way(NamedTuple):
    """A link, walked in one direction."""

    link: int
    stars_below: int
    turns: list[_Turn]
    turns_after: dict[int, int]
    """For each crossing link, how many of the turns are behind whoever joins from it."""
    exits: list[tuple[int, int]]
    """At its end, each link's bit and far star, from the sharpest right turn to the sharpest left."""


class Web:
    def __init__(self, sky: StarMap) -> None:
        self._sky = sky
        self.letters = sorted(sky.stars, key=lambda letter: sky.points[letter])
        self.points = [sky.points[letter] for letter in self.letters]
        self.link_bits = {link: 1 << number for number, link in enumerate(sky.links)}
        self.ends = [(self.letters.index(a), self.letters.index(b)) for a, b in sky.links]
        self.crossers = [0] * len(sky.links)
        for one, other in sky.crossings:
            self.crossers[sky.links.index(one)] |= self.link_bits[other]
            self.crossers[sky.links.index(other)] |= self.link_bits[one]
        self.neighbours: list[list[tuple[int, int]]] = [[] for _ in self.points]
        for link, (a, b) in enumerate(self.ends):
            self.neighbours[a].append((1 << link, b))
            self.neighbours[b].append((1 << link, a))
        self.links_at = [sum(bit for bit, _ in around) for around in self.neighbours]
        self._way = cache(self._survey)
        self._exits = cache(self._sort_exits)

    def blocks(self, links: int) -> list[int]:
        """The biconnected groups of the links, by Tarjan's method. Every loop lies within one of them."""
        blocks = []
        depths = [0] * len(self.points)

        def explore(star: int, depth: int) -> tuple[int, int]:
            """The least depth that is linked to this star or those below it, and their links not yet in a block."""
            depths[star] = highest = depth
            loose = 0
            for bit, other in self.neighbours[star]:
                if not links & bit:
                    continue
                reached = depths[other]
                if not reached:
                    reached, below = explore(other, depth + 1)
                    if reached >= depth:
                        blocks.append(below)
                    else:
                        loose |= below
                elif reached < depth:
                    loose |= bit
                if reached < highest:
                    highest = reached
            return highest, loose

        for star, around in enumerate(self.links_at):
            if links & around and not depths[star]:
                explore(star, 1)
        return [block for block in blocks if block.bit_count() >= SHORTEST_LOOP]

    def outline(self, block: int) -> Outline:
        """Walk around a block from its leftmost star, always turning as far right as it allows.

        A star is inside if the walk passes over it an odd number of times.
        """
        first = min(star for star, around in enumerate(self.links_at) if block & around)
        here = first
        onward = _first_exit(self._exits(first, _FROM_ABOVE), block)
        stars = []
        cut_links = []
        inside = 0
        while True:
            stars.append(here)
            way = self._way(here, onward)
            stars_before = (1 << here) - 1
            passed = 0
            while turn := _next_turn(way, passed, block):
                inside ^= way.stars_below & (stars_before ^ turn.stars_before)
                cut_links.append(way.link)
                joined = self._way(*turn.way)
                passed = joined.turns_after[way.link]
                way = joined
                stars_before = turn.stars_before
                _, onward = turn.way
            here = onward
            inside ^= way.stars_below & (stars_before ^ ((1 << here) - 1))
            if here == first:
                return Outline(stars, inside & ~mask(stars), cut_links)
            onward = _first_exit(way.exits, block)

    def _survey(self, start: int, end: int) -> _Way:
        link = (self.links_at[start] & self.links_at[end]).bit_length() - 1
        left, right = sorted((start, end))
        below = mask(star for star in range(left, right) if self._side(left, right, star) < 0)
        crossings = sorted(self._crossing(start, end, other) for other in members(self.crossers[link]))
        passed_at = {share: passed for passed, (share, _, _) in enumerate(crossings, 1)}
        return _Way(
            link=link,
            stars_below=below,
            turns=[turn for _, _, turn in crossings],
            turns_after={turn.link_bit.bit_length() - 1: passed_at[share] for share, _, turn in crossings},
            exits=self._exits(end, self._heading(start, end)),
        )

    def _crossing(self, start: int, end: int, link: int) -> tuple[Fraction, tuple[int, Fraction], _Turn]:
        """The share of the way at which the link crosses, then its angle, in case others cross there too."""
        left, right = self.ends[link]
        if self._side(start, end, right) > 0:
            left, right = right, left
        before = self._side(left, right, start)
        share = Fraction(before, before - self._side(left, right, end))
        x, y = self.points[start]
        dx, dy = heading = self._heading(start, end)
        stars_before = bisect_left(self.points, (x + share * dx, y + share * dy))
        turn = _Turn(1 << link, (left, right), (1 << stars_before) - 1)
        return share, _leftness(heading, self._heading(left, right)), turn

    def _sort_exits(self, star: int, heading: Point) -> list[tuple[int, int]]:
        return sorted(self.neighbours[star], key=lambda exit: _leftness(heading, self._heading(star, exit[1])))

    def _heading(self, start: int, end: int) -> Point:
        ax, ay = self.points[start]
        bx, by = self.points[end]
        return bx - ax, by - ay

    def _side(self, start: int, end: int, star: int) -> int:
        """Positive on the left of the way from start to end."""
        return self._sky.side((self.letters[start], self.letters[end]), self.letters[star])


def _leftness(heading: Point, onward: Point) -> tuple[int, Fraction]:
    """Sorts turns exactly: right turns from the sharpest, straight on, left turns, and last of all going back."""
    across = heading[0] * onward[1] - heading[1] * onward[0]
    along = heading[0] * onward[0] + heading[1] * onward[1]
    if across < 0:
        return 0, Fraction(-along, across)
    if across > 0:
        return 2, Fraction(-along, across)
    return (1 if along > 0 else 3), Fraction(0)


def _next_turn(way: _Way, passed: int, block: int) -> _Turn | None:
    for turn in way.turns[passed:]:
        if block & turn.link_bit:
            return turn
    return None


def _first_exit(exits: list[tuple[int, int]], block: int) -> int:
    for bit, star in exits:
        if block & bit:
            return star
    raise AssertionError("every star of a block has two links")


def mask(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


web_of = lru_cache(maxsize=_MAPS_KEPT)(Web)
