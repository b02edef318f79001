"""Looking for stars that would be slow to score if one player owned them.

The whole sky is no guide: a good loop, such as a frame around the rest, ends the search before it meets a tangle.
There are too many sets to try them all, so this can miss one. It always tries the same ones.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from random import Random

from bot.games.stars.rules.enclosure import Budget, LoopSearch, SearchTooLong
from bot.games.stars.rules.star_map import StarMap

SLOW_STEPS = 150
_STEPS_IN_ALL = 6000
_STEPS_TO_SET_UP = 4
"""What a search costs before its first step."""
_VARIATIONS = 40
_MOST_STARS_VARIED = 3


def slow_set(sky: StarMap) -> list[str]:
    """Stars whose best loop takes over `SLOW_STEPS` to find, under either house ruling. Empty if none are found."""
    if not sky.crossings:  # Every outline is then a loop.
        return []
    spent = 0
    for stars, steps in _trials(sky, Random(0)):
        if steps > SLOW_STEPS:
            return sorted(stars)
        spent += steps + _STEPS_TO_SET_UP
        if spent > _STEPS_IN_ALL:
            break
    return []


def _trials(sky: StarMap, chance: Random) -> Iterator[tuple[frozenset[str], int]]:
    """Sets with their steps, without end: first the sky peeled, and then variations on the slowest."""
    for own_excluded in cycle((False, True)):
        tried: dict[frozenset[str], int] = {}
        stars = frozenset(sky.stars)
        while stars:  # Break the best loop, again and again, to uncover whatever it hides.
            loop, tried[stars] = _search(sky, stars, own_excluded)
            yield stars, tried[stars]
            stars -= {chance.choice(loop or sorted(stars))}
        for _ in range(_VARIATIONS):
            slowest = max(tried, key=lambda each: tried[each])
            varied = chance.sample(sorted(sky.stars), chance.randint(1, _MOST_STARS_VARIED))
            stars = slowest.symmetric_difference(varied)
            _, tried[stars] = _search(sky, stars, own_excluded)
            yield stars, tried[stars]


def _search(sky: StarMap, stars: frozenset[str], own_excluded: bool) -> tuple[tuple[str, ...], int]:
    budget = Budget(SLOW_STEPS)
    search = LoopSearch(sky, sky.sizes(without=stars if own_excluded else ()), budget)
    with suppress(SearchTooLong):  # the steps then show that the set is slow
        search.run(sky.links_among(stars))
    return search.best.loop, budget.spent
