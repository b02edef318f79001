"""What makes a map unplayable, and what merely starts arguments."""

from collections.abc import Iterator
from itertools import combinations, pairwise

import networkx as nx

from bot.game import Refusal
from bot.games.stars.rules.enclosure import SearchTooLong, best_loop
from bot.games.stars.rules.star_map import SIZES, Link, StarMap
from bot.text import clean, count, listed

MAX_STEPS = 1000
_NAMED = 5
_NEAR_LINK, _NEAR_STAR, _NEAR_EQUAL = 0.015, 0.06, 0.002  # as shares of the map's longest distance


def check(sky: StarMap) -> None:
    """Refuse a map that can't be played, naming the stars."""
    if not 3 <= len(sky.stars) <= 26:
        raise Refusal(f"A map has 3 to 26 stars, and this has {len(sky.stars)}.")
    for find in (_star_faults, _place_faults):
        if faults := list(find(sky)):
            more = f" There are {len(faults) - _NAMED} more like these." * (len(faults) > _NAMED)
            raise Refusal(" ".join(faults[:_NAMED]) + more)
    try:
        best_loop(sky, sky.links, _sizes(sky), MAX_STEPS)
    except SearchTooLong:
        raise Refusal(
            f"The links are too tangled to score: finding the best loop takes over {MAX_STEPS} steps. "
            "Remove some of the links that cross, "
            f"such as {_name(sky.crossings[0][0])} and {_name(sky.crossings[0][1])}."
        ) from None


def warnings(sky: StarMap) -> Iterator[str]:
    squares = sorted(((sky.square(*pair), pair) for pair in combinations(sky.stars, 2)), reverse=True)
    longest = squares[0][0]
    if sky.crossings:
        pairs = _few([f"{_name(one)} with {_name(other)}" for one, other in sky.crossings])
        yield (
            f"Links cross in {count(len(sky.crossings), 'place')}: {pairs}. They don't join there, "
            "and no loop may use both."
        )
    grazed = [
        f"{star} is almost on the link {_name(link)}"
        for link in sky.links
        for star in sky.stars
        if sky.beside(link, star) and sky.side(link, star) ** 2 < _NEAR_LINK**2 * longest * sky.square(*link)
    ]
    if grazed:
        yield f"{_few(grazed)}, so players may misjudge which side of a loop it is on."
    if crowded := [f"{a} and {b}" for square, (a, b) in squares if square < _NEAR_STAR**2 * longest]:
        yield f"Some stars will overlap in pictures: {_few(crowded)}."
    close = [
        f"{_name(one)} ({sky.length(a):.3f}) and {_name(other)} ({sky.length(b):.3f})"
        for (a, one), (b, other) in pairwise(squares[:6])
        if a**0.5 - b**0.5 < _NEAR_EQUAL * longest**0.5
    ]
    if close:
        yield f"A ruler can't tell some of the longest distances apart: {_few(close)}."
    graph = nx.Graph(sky.links)
    graph.add_nodes_from(sky.stars)
    mainland = max(nx.connected_components(graph), key=len)
    if apart := sorted(sky.stars.keys() - mainland):
        yield f"{listed(apart)} can't be reached from the rest of the sky."
    if not best_loop(sky, sky.links, _sizes(sky)).total:
        yield "No loop can enclose a star, so nobody can win the enclosed condition."


def _star_faults(sky: StarMap) -> Iterator[str]:
    for letter, star in sky.stars.items():
        if star.size not in SIZES:
            yield f"Star {letter}'s size is {star.size}, and must be 1 to 5."
        for other in star.reach:
            if other == letter:
                yield f"Star {letter} reaches itself: take it out of its own reach."
            elif other not in sky.stars:
                yield f"Star {letter} reaches {clean(other)[:10]}, which is not on the map."
            elif letter not in sky.stars[other].reach:
                yield (
                    f"Star {letter} reaches {other}, but {other} does not reach {letter}: list it for both or neither."
                )


def _place_faults(sky: StarMap) -> Iterator[str]:
    for a, b in combinations(sky.stars, 2):
        if not sky.square(a, b):
            yield f"Stars {a} and {b} are on the same spot: move one."
    for link in sky.links:
        for star in sky.stars:
            if sky.side(link, star) == 0 and sky.beside(link, star):
                yield f"The link {_name(link)} runs through the centre of {star}: move {star}, or remove the link."


def _sizes(sky: StarMap) -> dict[str, int]:
    return {letter: star.size for letter, star in sky.stars.items()}


def _name(link: Link) -> str:
    return "-".join(link)


def _few(items: list[str]) -> str:
    return "; ".join(items[:_NAMED]) + f"; and {len(items) - _NAMED} more" * (len(items) > _NAMED)
