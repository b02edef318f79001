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
    hunt = _Hunt(sky)
    with suppress(SearchTooLong):
        for own_excluded in cycle((False, True)):
            for stars, steps in hunt.trials(own_excluded):
                if steps > SLOW_STEPS:
                    return sorted(stars)
    return []


class _Hunt:
    def __init__(self, sky: StarMap) -> None:
        self.sky = sky
        self.chance = Random(0)
        self.effort = Budget(_STEPS_IN_ALL)

    def trials(self, own_excluded: bool) -> Iterator[tuple[frozenset[str], int]]:
        """Sets with their steps: first the sky peeled, and then variations on the slowest."""
        tried: dict[frozenset[str], int] = {}
        stars = frozenset(self.sky.stars)
        while stars:  # Break the best loop, again and again, to uncover whatever it hides.
            loop, tried[stars] = self._search(stars, own_excluded)
            yield stars, tried[stars]
            stars -= {self.chance.choice(loop or sorted(stars))}
        for _ in range(_VARIATIONS):
            slowest = max(tried, key=lambda each: tried[each])
            varied = self.chance.sample(sorted(self.sky.stars), self.chance.randint(1, _MOST_STARS_VARIED))
            stars = slowest.symmetric_difference(varied)
            _, tried[stars] = self._search(stars, own_excluded)
            yield stars, tried[stars]

    def _search(self, stars: frozenset[str], own_excluded: bool) -> tuple[tuple[str, ...], int]:
        worth = self.sky.sizes(without=stars if own_excluded else ())
        budget = Budget(SLOW_STEPS)
        search = LoopSearch(self.sky, worth, budget)
        with suppress(SearchTooLong):  # the best loop so far will do
            search.run(self.sky.links_among(stars))
        if budget.spent <= SLOW_STEPS:  # A find is never lost for want of steps.
            self.effort.spend(budget.spent + _STEPS_TO_SET_UP)
        return search.best.loop, budget.spent
