"""The best loop, found from outlines. Listing cycles would take seconds on the standard map, and hours on others."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx

from bot.games.stars.rules.outlines import SHORTEST_LOOP, Outline, mask, members, web_of
from bot.games.stars.rules.star_map import Link, StarMap

_LINKS_AT_A_CORNER = 2


class SearchTooLong(Exception):
    """The search passed the number of steps that it was allowed."""


class Enclosure(NamedTuple):
    total: int = 0
    loop: tuple[str, ...] = ()
    inside: tuple[str, ...] = ()


@dataclass
class Budget:
    """The steps that one or more searches may take between them. A step traces one outline."""

    steps: int | None = None
    spent: int = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.steps is not None and self.spent > self.steps:
            raise SearchTooLong


def best_loop(sky: StarMap, links: Iterable[Link], worth: Mapping[str, int], steps: int | None = None) -> Enclosure:
    """The loop of these links that holds the greatest `worth` strictly inside it."""
    return LoopSearch(sky, worth, Budget(steps)).run(links)


class _Branch(NamedTuple):
    """The loops of a block that use all of the `kept` links, and so pass through the `corners`."""

    block: int
    kept: int = 0
    corners: int = 0


class LoopSearch:
    """Branch and bound: no loop of a block can enclose more than the block's outline."""

    def __init__(self, sky: StarMap, worth: Mapping[str, int], budget: Budget) -> None:
        self.best = Enclosure()
        self._web = web_of(sky)
        self._worth = worth
        self._worth_by_number = [worth.get(letter, 0) for letter in self._web.letters]
        self._budget = budget

    def run(self, links: Iterable[Link]) -> Enclosure:
        waiting = self._first_branches(links)
        while waiting and self._worth:
            branch = waiting.pop()
            self._budget.spend(1)
            outline = self._web.outline(branch.block)
            if not outline.cut_links:
                self._consider(outline)
            elif self._total(outline.inside & ~branch.corners) > self.best.total:
                waiting += self._without(branch, outline.cut_links[0])
                waiting += self._with(branch, outline.cut_links[0])
        return self.best

    def _first_branches(self, links: Iterable[Link]) -> list[_Branch]:
        """Of blocks with equally good loops, networkx's order picks the one that is shown."""
        bits = self._web.link_bits
        blocks = nx.biconnected_component_edges(nx.Graph(sorted(links)))
        return [
            _Branch(sum(bits[min(link), max(link)] for link in block))
            for block in blocks
            if len(block) >= SHORTEST_LOOP
        ]

    def _without(self, branch: _Branch, link: int) -> list[_Branch]:
        return self._split(branch.block & ~(1 << link), branch.kept, branch.corners)

    def _with(self, branch: _Branch, link: int) -> list[_Branch]:
        """A loop that uses the link uses none that cross it, and no third link at either of its stars."""
        web = self._web
        kept = branch.kept | (1 << link)
        links = branch.block & ~web.crossers[link]
        for star in web.ends[link]:
            if (web.links_at[star] & kept).bit_count() == _LINKS_AT_A_CORNER:
                links &= kept | ~web.links_at[star]
        return self._split(links, kept, branch.corners | mask(web.ends[link]))

    def _split(self, links: int, kept: int, corners: int) -> list[_Branch]:
        return [_Branch(block, kept, corners) for block in self._web.blocks(links) if block & kept == kept]

    def _consider(self, outline: Outline) -> None:
        total = self._total(outline.inside)
        if total > self.best.total:
            letters = self._web.letters
            held = {letters[star] for star in members(outline.inside)}
            loop = _in_order([letters[star] for star in outline.stars])
            self.best = Enclosure(total, loop, tuple(star for star in self._worth if star in held))

    def _total(self, stars: int) -> int:
        return sum(self._worth_by_number[star] for star in members(stars))


def _in_order(loop: list[str]) -> tuple[str, ...]:
    """From its first letter, toward the earlier of that star's neighbours."""
    start = loop.index(min(loop))
    first, *rest = loop[start:] + loop[:start]
    return (first, *min(rest, rest[::-1]))
