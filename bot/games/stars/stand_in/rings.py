"""A map's rings: the loops that have no shortcut. Every other loop is made of rings that share sides."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from bot.games.stars.rules.outlines import Web, mask
from bot.games.stars.stand_in.masks import has, stars_in

# On a tangled map, a stand-in knows only the shortest loops.
_MOST_CHAINS = 20_000
_MOST_LOOPS = 400


class Ring(NamedTuple):
    enclosed: int
    stars: int
    inside: int


def rings_of(web: Web, reach: Sequence[int], sizes: Sequence[int]) -> Iterator[Ring]:
    for loop in islice(_loops(reach), _MOST_LOOPS):
        sides = [web.links_at[a] & web.links_at[b] for a, b in pairwise((*loop, loop[0]))]
        outline = web.outline(sum(sides))
        if not outline.cut_links:  # or else it crosses itself
            enclosed = sum(sizes[star] for star in stars_in(outline.inside))
            yield Ring(enclosed, mask(loop), outline.inside)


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
