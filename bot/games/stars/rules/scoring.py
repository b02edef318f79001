"""The four conditions with their proofs, and the tokens, candidates and garnets that follow."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Literal, get_args

import networkx as nx

from bot.game import Model
from bot.games.stars.rules.enclosure import best_loop
from bot.games.stars.rules.ownership import Owners, stars_of
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap

Condition = Literal["largest", "path", "distance", "enclosed"]
Measure = Condition | Literal["connections"]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
MEASURES: tuple[Measure, ...] = (*CONDITIONS, "connections")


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
        leaders = self.leaders[condition]
        return leaders[0] if len(leaders) == 1 else None

    def rank(self, seat: int, measure: Measure) -> tuple[int, bool]:
        """The seat's place, and whether it is shared."""
        values, own = [each.of(measure) for each in self.measures], self.measures[seat].of(measure)
        return 1 + sum(value > own for value in values), values.count(own) > 1


def measure(sky: StarMap, stars: Collection[str], settings: Settings) -> Measures:
    owned = frozenset(stars)
    links = sky.links_among(owned)
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(sorted(owned))
    graph.add_edges_from(links)
    constellations = [sorted(group) for group in nx.connected_components(graph)]
    constellation = max(constellations, key=len, default=[])
    routes = (route for _, found in nx.all_pairs_shortest_path(graph) for route in found.values() if len(route) > 1)
    route = max(routes, key=len, default=[])
    pairs = (pair for group in constellations for pair in combinations(group, 2))
    ends = max(pairs, key=lambda pair: sky.square(*pair), default=None)
    worth = {
        letter: star.size for letter, star in sky.stars.items() if not (settings.own_stars_excluded and letter in owned)
    }
    enclosure = best_loop(sky, links, worth)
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


def score(sky: StarMap, settings: Settings, owners: Owners, sparks: Sequence[int | None]) -> Result:
    seats = range(len(sparks))
    measures = [measure(sky, stars_of(owners, seat), settings) for seat in seats]
    leaders = {condition: highest([each.of(condition) for each in measures]) for condition in CONDITIONS}
    tokens = sorted({best[0] for best in leaders.values() if len(best) == 1})
    exposed = [seat for seat in seats if seat not in tokens]
    fewest = min((measures[seat].connections for seat in exposed), default=0)
    paying = [best for best in leaders.values() if len(best) == 1 or settings.ties_earn_garnets]
    return Result(
        owners=owners,
        measures=tuple(measures),
        sparks=tuple(sparks),
        leaders=leaders,
        tokens=tuple(tokens),
        candidates=tuple(seat for seat in exposed if measures[seat].connections == fewest),
        garnets=tuple(
            settings.condition_garnets * sum(seat in best for best in paying)
            + (left or 0) // settings.sparks_per_garnet
            for seat, left in enumerate(sparks)
        ),
    )


def highest(values: Sequence[int]) -> tuple[int, ...]:
    """The places of the greatest value, if it is above 0."""
    return tuple(place for place, value in enumerate(values) if 0 < value == max(values))


def under_other_rulings(sky: StarMap, settings: Settings, result: Result) -> dict[str, Result]:
    """Each house ruling that, set the other way, would change a token, the candidate or a payout."""
    others = {}
    for ruling in ("own_stars_excluded", "ties_earn_garnets"):
        flipped = settings.model_copy(update={ruling: not getattr(settings, ruling)})
        other = score(sky, flipped, result.owners, result.sparks)
        if (other.tokens, other.candidates, other.garnets) != (result.tokens, result.candidates, result.garnets):
            others[ruling] = other
    return others
