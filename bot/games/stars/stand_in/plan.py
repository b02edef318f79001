"""A stand-in's search for its plan. It starts from what it holds, the best ring and the best route across the sky."""

from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random

from bot.games.stars.stand_in.masks import stars_in
from bot.games.stars.stand_in.worth import Judge

_RINGS_WEIGHED = 4
_ROUTES_WEIGHED = 6
_RING_WHIM = 0.4

_TRIES_FROM_EACH_START = 30
_TRIES_FROM_THE_BEST = 60
_SETBACK = 0.1
"""How much worse a plan may be and still be followed up. This falls to nothing by the last try."""
_CHANCE_TO_DROP = 0.5
_CHANCE_TO_BLOCK = 0.1
_STARS_TO_ADD = (0, 1, 1, 2)
_CHANCE_TO_TRIM = 0.6


def choose_plan(judge: Judge, chance: Random) -> int:
    search = _Search(judge, chance)
    plans = [search.improve(start, _TRIES_FROM_EACH_START) for start in _starts(judge)]
    return search.improve(max(plans, key=judge.worth), _TRIES_FROM_THE_BEST)


def _starts(judge: Judge) -> Iterator[int]:
    """Small steps would never find a ring or a route, since half of one is worth nothing."""
    hoped = judge.field.contenders[judge.position.seat].hoped
    held = (hoped & judge.within_reach) | judge.kept_anyway
    yield held
    for figures in (_best_rings(judge), _cheapest_routes(judge)):
        plans = [figure | rest for figure in figures for rest in (judge.kept_anyway, held)]
        if plans:
            yield max(plans, key=judge.worth)


def _best_rings(judge: Judge) -> list[int]:
    appeal = {}
    for ring, whim in zip(judge.chart.rings, judge.temperament.ring_whims, strict=True):
        if ring.stars & judge.within_reach == ring.stars:
            win, _ = judge.standing("enclosed", ring.enclosed)
            dislike = _RING_WHIM * judge.position.unplayed * whim
            appeal[ring.stars] = win * judge.firmness(ring.stars) - judge.burden(ring.stars) - dislike
    return sorted(appeal, key=lambda stars: -appeal[stars])[:_RINGS_WEIGHED]


def _cheapest_routes(judge: Judge) -> list[int]:
    """Between the stars that are furthest apart."""
    tolls = [price.prudent + 1 for price in judge.prices]  # so that of two free routes, it takes the shorter
    routes = [_cheapest_route(judge, pair.stars, tolls) for pair in judge.chart.pairs[:_ROUTES_WEIGHED]]
    return [route for route in routes if route]


def _cheapest_route(judge: Judge, ends: int, tolls: list[int]) -> int:
    """Dijkstra's method. With no route, it gives no stars."""
    if ends & judge.within_reach != ends:
        return 0
    start, end = stars_in(ends)
    unseen = judge.within_reach & ~(1 << start)
    waiting = [(0, start, 1 << start)]
    while waiting:
        cost, star, route = heappop(waiting)
        if star == end:
            return route
        onward = judge.chart.reach[star] & unseen
        unseen &= ~onward
        for other in stars_in(onward):
            heappush(waiting, (cost + tolls[other], other, route | 1 << other))
    return 0


class _Search:
    """Simulated annealing: small random changes, of which ever fewer may be for the worse."""

    def __init__(self, judge: Judge, chance: Random) -> None:
        self._judge = judge
        self._random = chance.random
        self._prices = [price.prudent for price in judge.prices]

    def improve(self, plan: int, tries: int) -> int:
        worth = self._judge.worth
        best = plan
        for attempt in range(tries):
            other = self._vary(plan)
            setback = _SETBACK * (1 - attempt / tries) * self._random()
            if worth(other) > worth(plan) - setback:
                plan = other
                best = max(best, plan, key=worth)
        return best

    def _vary(self, plan: int) -> int:
        judge = self._judge
        if self._random() < _CHANCE_TO_DROP:
            plan = self._without_a_dear_star(plan)
        if judge.best_blocks and self._random() < _CHANCE_TO_BLOCK:
            star, _ = judge.best_blocks[0]
            plan |= 1 << star
        for _ in range(self._one_of(_STARS_TO_ADD)):
            plan = self._with_a_cheap_star(plan)
        while judge.cost(plan) > judge.position.budget and self._random() < _CHANCE_TO_TRIM:
            plan = self._without_a_dear_star(plan)
        return plan

    def _with_a_cheap_star(self, plan: int) -> int:
        unplanned = self._judge.within_reach & ~plan
        if not unplanned:
            return plan
        neighbours = self._judge.chart.around(plan) & unplanned
        cheaper, _ = self._two_by_price(neighbours or unplanned)
        return plan | 1 << cheaper

    def _without_a_dear_star(self, plan: int) -> int:
        optional = plan & ~self._judge.kept_anyway
        if not optional:
            return plan
        _, dearer = self._two_by_price(optional)
        return plan & ~(1 << dearer)

    def _two_by_price(self, stars: int) -> tuple[int, int]:
        """Two at random, the cheaper first."""
        members = stars_in(stars)
        one = self._one_of(members)
        other = self._one_of(members)
        if self._prices[one] <= self._prices[other]:
            return one, other
        return other, one

    def _one_of(self, numbers: tuple[int, ...]) -> int:
        return numbers[int(self._random() * len(numbers))]  # three times as quick as `choice`
