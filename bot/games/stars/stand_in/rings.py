"""A map's rings: the loops that have no shortcut. Every other loop is made of rings that share sides."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from bot.games.stars.rules.outlines import mask
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.stand_in.masks import has, stars_in

# On a tangled map, a stand-in knows only the shortest loops.
_MOST_CHAINS = 20_000
_MOST_LOOPS = 400


class Ring(NamedTuple):
    enclosed: int
    stars: int
    inside: int


def rings_of(sky: StarMap, letters: Sequence[str], reach: Sequence[int]) -> list[Ring]:
    """The letters must run from left to right."""
    rings = []
    for loop in islice(_loops(reach), _MOST_LOOPS):
        sides = list(pairwise((*loop, loop[0])))
        links = [(letters[a], letters[b]) for a, b in sides]
        if any(sky.cross(one, other) for one, other in combinations(links, 2)):
            continue
        inside = 0
        for side in sides:  # a star is inside if the loop passes over it an odd number of times
            inside ^= _stars_below(sky, letters, left=min(side), right=max(side))
        inside &= ~mask(loop)
        enclosed = sum(sky.stars[letters[star]].size for star in stars_in(inside))
        rings.append(Ring(enclosed, mask(loop), inside))
    return rings


def _stars_below(sky: StarMap, letters: Sequence[str], left: int, right: int) -> int:
    link = (letters[left], letters[right])
    return mask(star for star in range(left, right) if sky.side(link, letters[star]) < 0)


def _loops(reach: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Those with no shortcut, shortest first. Each grows as a chain from its lowest star."""
    chains: deque[tuple[tuple[int, ...], int]] = deque()
    for first, near in enumerate(reach):
        up_to_first = (2 << first) - 1
        chains += [((first, second), up_to_first) for second in stars_in(near & ~up_to_first)]
    for _ in range(_MOST_CHAINS):
        if not chains:
            return
        chain, barred = chains.popleft()
        first, second = chain[:2]
        last = chain[-1]
        for star in stars_in(reach[last] & ~barred):
            if not has(reach[first], star):
                chains.append(((*chain, star), barred | reach[last] | 1 << last))
            elif star > second:  # the other way round is the same loop
                yield (*chain, star)
