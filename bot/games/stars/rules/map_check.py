"""What makes a map unplayable, and what merely starts arguments."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise

import networkx as nx

from bot.game import Refusal
from bot.games.stars.rules.enclosure import SearchTooLong, best_loop
from bot.games.stars.rules.slow_sets import SLOW_STEPS, slow_set
from bot.games.stars.rules.star_map import SIZES, Link, StarMap
from bot.text import clean, count, listed

MAX_STEPS = 20_000
_FEWEST_STARS = 3
_MOST_STARS = 26  # one for each letter
_NAMED = 5  # how many faults of a kind are spelled out
_WORST_LINKS = 3
_LONGEST_COMPARED = 6
_QUOTED_LENGTH = 10
# These three are shares of the map's longest distance.
_NEAR_LINK = 0.015
_NEAR_STAR = 0.06
_NEAR_EQUAL = 0.002


def check(sky: StarMap) -> None:
    """Refuse a map that can't be played, naming the stars."""
    if not _FEWEST_STARS <= len(sky.stars) <= _MOST_STARS:
        raise Refusal(f"A map has {_FEWEST_STARS} to {_MOST_STARS} stars, and this has {len(sky.stars)}.")
    _refuse_any(list(_star_faults(sky)))
    _refuse_any(list(_place_faults(sky)))
    try:
        best_loop(sky, sky.links, sky.sizes(), MAX_STEPS)
    except SearchTooLong:
        one, other = sky.crossings[0]
        raise Refusal(
            f"The links are too tangled to score: finding the best loop takes over {MAX_STEPS} steps. "
            f"Remove some of the links that cross, such as {_name(one)} and {_name(other)}."
        ) from None


def warnings(sky: StarMap) -> Iterator[str]:
    squares = sorted(((sky.square(*pair), pair) for pair in combinations(sky.stars, 2)), reverse=True)
    longest, _ = squares[0]
    if sky.crossings:
        places = count(len(sky.crossings), "place")
        pairs = _few([f"{_name(one)} with {_name(other)}" for one, other in sky.crossings])
        yield f"Links cross in {places}: {pairs}. They don't join there, and no loop may use both."
    if slow := slow_set(sky):
        yield _slow_to_score(sky, slow)
    if grazed := _grazed(sky, longest):
        yield f"{_few(grazed)}, so players may misjudge which side of a loop it is on."
    if crowded := _crowded(squares, longest):
        yield f"Some stars will overlap in proofs, and other pictures move them apart: {_few(crowded)}."
    if close := _nearly_equal(sky, squares, longest):
        yield f"A ruler can't tell some of the longest distances apart: {_few(close)}."
    if apart := _cut_off(sky):
        yield f"{listed(apart)} can't be reached from the rest of the sky."
    if not best_loop(sky, sky.links, sky.sizes()).total:
        yield "No loop can enclose a star, so nobody can win the enclosed condition."


def _slow_to_score(sky: StarMap, stars: list[str]) -> str:
    links = set(sky.links_among(set(stars)))
    crossed = Counter(link for pair in sky.crossings if links.issuperset(pair) for link in pair)
    worst = listed(_name(link) for link, _ in crossed.most_common(_WORST_LINKS))
    owned = " ".join(stars)
    return (
        f"Some sets of stars are slow to score: the best loop of {owned} can take over {SLOW_STEPS} steps to find, "
        "where most take a few. Reveals may be slower, and a what-if may be refused. "
        f"Remove some of the links that cross most, such as {worst}."
    )


def _grazed(sky: StarMap, longest: int) -> list[str]:
    return [
        f"{star} is almost on the link {_name(link)}"
        for link in sky.links
        for star in sky.stars
        if sky.beside(link, star) and sky.side(link, star) ** 2 < _NEAR_LINK**2 * longest * sky.square(*link)
    ]


def _crowded(squares: list[tuple[int, Link]], longest: int) -> list[str]:
    return [f"{a} and {b}" for square, (a, b) in squares if square < _NEAR_STAR**2 * longest]


def _nearly_equal(sky: StarMap, squares: list[tuple[int, Link]], longest: int) -> list[str]:
    return [
        f"{_name(one)} ({sky.length(a):.3f}) and {_name(other)} ({sky.length(b):.3f})"
        for (a, one), (b, other) in pairwise(squares[:_LONGEST_COMPARED])
        if a**0.5 - b**0.5 < _NEAR_EQUAL * longest**0.5
    ]


def _cut_off(sky: StarMap) -> list[str]:
    graph = nx.Graph(sky.links)
    graph.add_nodes_from(sky.stars)
    mainland = max(nx.connected_components(graph), key=len)
    return sorted(sky.stars.keys() - mainland)


def _refuse_any(faults: list[str]) -> None:
    named = faults[:_NAMED]
    if len(faults) > _NAMED:
        named.append(f"There are {len(faults) - _NAMED} more like these.")
    if named:
        raise Refusal(" ".join(named))


def _star_faults(sky: StarMap) -> Iterator[str]:
    for letter, star in sky.stars.items():
        if star.size not in SIZES:
            yield f"Star {letter}'s size is {star.size}, and must be 1 to 5."
        for other in star.reach:
            if other == letter:
                yield f"Star {letter} reaches itself: take it out of its own reach."
            elif other not in sky.stars:
                yield f"Star {letter} reaches {clean(other)[:_QUOTED_LENGTH]}, which is not on the map."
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


def _name(link: Link) -> str:
    return "-".join(link)


def _few(items: list[str]) -> str:
    named = items[:_NAMED]
    if len(items) > _NAMED:
        named.append(f"and {len(items) - _NAMED} more")
    return "; ".join(named)
