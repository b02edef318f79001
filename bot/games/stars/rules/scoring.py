"""The four conditions with their proofs, and the tokens, candidates and garnets that follow."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Literal, get_args

import networkx as nx

from bot.game import Model
from bot.games.stars.rules.enclosure import Budget, Enclosure, LoopSearch
from bot.games.stars.rules.outlines import SHORTEST_LOOP
from bot.games.stars.rules.ownership import Owners, stars_of
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap

Condition = Literal["largest", "path", "distance", "enclosed"]
Measure = Condition | Literal["connections"]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
MEASURES: tuple[Measure, ...] = (*CONDITIONS, "connections")
_MEASURES_KEPT = 1024  # about 4 MB


class Measures(Model):
    """One player's stars, measured. `distance` is an exact square: see `StarMap.length`."""

    stars: tuple[str, ...]
    largest: int
    path: int
    distance: int
    enclosed: int
    connections: int
    constellation: tuple[str, ...]
    route: tuple[str, ...]
    ends: tuple[str, ...]
    loop: tuple[str, ...]
    inside: tuple[str, ...]

    def of(self, measure: Measure) -> int:
        value: int = getattr(self, measure)
        return value


class Result(Model):
    owners: Owners
    measures: tuple[Measures, ...]
    sparks: tuple[int | None, ...]
    leaders: dict[Condition, tuple[int, ...]]
    tokens: tuple[int, ...]
    candidates: tuple[int, ...]
    """Everyone tied for elimination, before any vote."""
    garnets: tuple[int, ...]

    def winner(self, condition: Condition) -> int | None:
        return _sole(self.leaders[condition])

    def rank(self, seat: int, measure: Measure) -> tuple[int, bool]:
        """The seat's place, and whether it is shared."""
        values = [each.of(measure) for each in self.measures]
        own = values[seat]
        ahead = sum(value > own for value in values)
        return ahead + 1, values.count(own) > 1


def measure(sky: StarMap, stars: Collection[str], settings: Settings, budget: Budget | None = None) -> Measures:
    owned = frozenset(stars)
    links = sky.links_among(owned)
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(sorted(owned))
    graph.add_edges_from(links)
    constellations = [sorted(group) for group in nx.connected_components(graph)]
    constellation = max(constellations, key=len, default=[])
    route = _longest_shortest_route(graph)
    ends = _farthest_pair(sky, constellations)
    enclosure = LoopSearch(sky, _worth_when_enclosed(sky, owned, settings), budget or Budget()).run(links)
    return Measures(
        stars=tuple(sorted(owned)),
        largest=len(constellation),
        path=max(0, len(route) - 1),
        distance=sky.square(*ends) if ends else 0,
        enclosed=enclosure.total,
        connections=len(links),
        constellation=tuple(constellation),
        route=tuple(route),
        ends=ends or (),
        loop=enclosure.loop,
        inside=enclosure.inside,
    )


def _longest_shortest_route(graph: "nx.Graph[str]") -> list[str]:
    routes = (route for _, found in nx.all_pairs_shortest_path(graph) for route in found.values() if len(route) > 1)
    return max(routes, key=len, default=[])


def _farthest_pair(sky: StarMap, constellations: list[list[str]]) -> tuple[str, str] | None:
    """The two stars of one constellation that are farthest apart."""
    pairs = (pair for group in constellations for pair in combinations(group, 2))
    return max(pairs, key=lambda pair: sky.square(*pair), default=None)


def _worth_when_enclosed(sky: StarMap, owned: frozenset[str], settings: Settings) -> dict[str, int]:
    return sky.sizes(without=owned if settings.own_stars_excluded else ())


def loop_is_proof(sky: StarMap, settings: Settings, own: Measures) -> bool:
    """Whether the loop is one of these stars' own, and encloses just what is claimed.

    shapely does the geometry here, so the search is checked by code that it has no part in.
    """
    import shapely  # with numpy it takes 14 MB, and a running bot never needs it

    if len(set(own.loop)) < SHORTEST_LOOP:
        return Enclosure(own.enclosed, own.loop, own.inside) == Enclosure()
    owned = frozenset(own.stars)
    links = {(min(pair), max(pair)) for pair in pairwise(own.loop + own.loop[:1])}
    if not links <= set(sky.links_among(owned)):
        return False
    area = shapely.Polygon([sky.points[star] for star in own.loop])
    worth = _worth_when_enclosed(sky, owned, settings)
    inside = tuple(star for star in worth if shapely.contains_xy(area, *sky.points[star]))
    return area.is_valid and inside == own.inside and sum(worth[star] for star in inside) == own.enclosed


@lru_cache(maxsize=_MEASURES_KEPT)
def _kept(sky: str, stars: tuple[str, ...], own_excluded: bool) -> list[tuple[Measures, int]]:
    """A place for the stars' measures and the steps that they took. A close scores the same stars several times."""
    return []


def _measure_each(sky: StarMap, holdings: list[tuple[str, ...]], settings: Settings, budget: Budget) -> list[Measures]:
    written = sky.model_dump_json()  # a map can't be hashed, but its JSON can
    measures = []
    for stars in holdings:
        kept = _kept(written, stars, settings.own_stars_excluded)
        if kept:
            own, steps = kept[0]
            budget.spend(steps)  # so that a refusal never depends on what was asked before
        else:
            spent_before = budget.spent
            own = measure(sky, stars, settings, budget)
            kept.append((own, budget.spent - spent_before))
        measures.append(own)
    return measures


def score(
    sky: StarMap, settings: Settings, owners: Owners, sparks: Sequence[int | None], steps: int | None = None
) -> Result:
    """Always exact. With `steps`, it raises `SearchTooLong` if all the seats' loops together take more."""
    holdings = [stars_of(owners, seat) for seat in range(len(sparks))]
    measures = _measure_each(sky, holdings, settings, Budget(steps))
    leaders = {condition: highest([each.of(condition) for each in measures]) for condition in CONDITIONS}
    tokens = _token_holders(leaders)
    return Result(
        owners=owners,
        measures=tuple(measures),
        sparks=tuple(sparks),
        leaders=leaders,
        tokens=tokens,
        candidates=_candidates(measures, tokens),
        garnets=tuple(_payout(settings, leaders, seat, left) for seat, left in enumerate(sparks)),
    )


def _sole(leaders: tuple[int, ...]) -> int | None:
    """A condition is won only outright."""
    return leaders[0] if len(leaders) == 1 else None


def _token_holders(leaders: dict[Condition, tuple[int, ...]]) -> tuple[int, ...]:
    winners = {_sole(best) for best in leaders.values()}
    return tuple(sorted(seat for seat in winners if seat is not None))


def _candidates(measures: list[Measures], tokens: tuple[int, ...]) -> tuple[int, ...]:
    """Of those without a token, whoever has the fewest connections."""
    exposed = {seat: each.connections for seat, each in enumerate(measures) if seat not in tokens}
    fewest = min(exposed.values(), default=0)
    return tuple(seat for seat, connections in exposed.items() if connections == fewest)


def _payout(settings: Settings, leaders: dict[Condition, tuple[int, ...]], seat: int, sparks: int | None) -> int:
    garnets = (sparks or 0) // settings.sparks_per_garnet
    for best in leaders.values():
        if seat == _sole(best) or (settings.ties_earn_garnets and seat in best):
            garnets += settings.condition_garnets
    return garnets


def highest(values: Sequence[int]) -> tuple[int, ...]:
    """The places of the greatest value, if it is above 0."""
    greatest = max(values, default=0)
    if greatest <= 0:
        return ()
    return tuple(place for place, value in enumerate(values) if value == greatest)


def under_other_rulings(sky: StarMap, settings: Settings, result: Result) -> dict[str, Result]:
    """Each house ruling that, set the other way, would change a token, the candidate or a payout."""
    others = {}
    for ruling in ("own_stars_excluded", "ties_earn_garnets"):
        flipped = settings.model_copy(update={ruling: not getattr(settings, ruling)})
        other = score(sky, flipped, result.owners, result.sparks)
        if (other.tokens, other.candidates, other.garnets) != (result.tokens, result.candidates, result.garnets):
            others[ruling] = other
    return others
