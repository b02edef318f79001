"""The sky of every round as SVG paths. A shape is written once, with the rounds in which it shows."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bot.canvas import WIDTH, XY
from bot.games.stars.pictures import geometry
from bot.games.stars.pictures.layout import Layout, lay_out
from bot.games.stars.pictures.marks import SIGN_RADIUS
from bot.games.stars.posts import story
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.views import PublicView

_GAINED_GAP = 6
_SIZE_ANGLE = 0
"""A star's digit is on top of it."""


class Shape(NamedTuple):
    kind: str
    """Its class in the style sheet."""
    seat: int | None
    path: str


Timeline = dict[Shape, list[list[int]]]
"""For each shape, the first and last round of each spell in which it shows."""


class Star(NamedTuple):
    x: int
    y: int
    radius: int
    slots: str


class Sky(NamedTuple):
    width: int
    height: int
    zoom: float
    stars: dict[str, Star]
    links: str
    dots: str
    strands: Timeline
    marks: Timeline
    constellations: list[Timeline]


def drawn(view: PublicView) -> Sky:
    layout = lay_out(view.sky)
    return Sky(
        width=WIDTH,
        height=round(layout.height),
        zoom=layout.zoom,
        stars={star: _star(view.sky, layout, star) for star in layout.spots},
        links="".join(_line(layout.spots[a], layout.spots[b]) for a, b in view.sky.links),
        dots="".join(map(_dot, layout.spots.values())),
        strands=_timeline(view, partial(_strands, view, layout)),
        marks=_timeline(view, partial(_marks, view, layout)),
        constellations=[_timeline(view, partial(_constellation, view, layout, seat)) for seat in view.seats],
    )


def _timeline(view: PublicView, shapes_after: Callable[[int], Iterable[Shape]]) -> Timeline:
    timeline: Timeline = {}
    for number in range(len(view.reveals)):
        for shape in shapes_after(number):
            spells = timeline.setdefault(shape, [])
            if spells and spells[-1][1] == number - 1:
                spells[-1][1] = number
            else:
                spells.append([number, number])
    return timeline


def _strands(view: PublicView, layout: Layout, number: int) -> Iterator[Shape]:
    for a, b in view.sky.links:
        seats = geometry.link_owners(view.reveals[number].owners, (a, b))
        if not seats:
            yield Shape("link", None, _line(layout.spots[a], layout.spots[b]))
        lines = geometry.strands(layout.spots[a], layout.spots[b], len(seats), geometry.STRAND_PITCH * layout.zoom)
        for seat, (start, end) in zip(seats, lines, strict=True):
            yield Shape("strand", seat, _line(start, end))


def _marks(view: PublicView, layout: Layout, number: int) -> Iterator[Shape]:
    ties = dict(story.new_ties(view, number, view.sky.stars)) if number else {}
    for star in view.sky.stars:
        yield from _filled_slots(view, layout, number, star)
        if number:
            yield from _signs(view, layout, star, story.losers(view, number, star), is_tied=star in ties)


def _filled_slots(view: PublicView, layout: Layout, number: int, star: str) -> Iterator[Shape]:
    spot = layout.spots[star]
    gainers = story.gainers(view, number, star) if number else ()
    arcs = geometry.slot_arcs(view.sky.stars[star].size)
    for seat, arc in zip(view.reveals[number].owners[star], arcs, strict=False):
        yield Shape("face", seat, _dot(spot))
        yield Shape("slot", seat, _arc(spot, _slot_radius(layout, star), arc))
        if seat in gainers:
            yield Shape("gained", seat, _arc(spot, layout.radii[star] + _GAINED_GAP, arc))


def _signs(view: PublicView, layout: Layout, star: str, losers: tuple[int, ...], *, is_tied: bool) -> Iterator[Shape]:
    if not losers and not is_tied:
        return
    spot = layout.spots[star]
    taken = [geometry.bearing(spot, layout.spots[other]) for other in view.sky.stars[star].reach]
    free_spots = geometry.sign_spots(spot, layout.radii[star] + SIGN_RADIUS, [_SIZE_ANGLE, *taken])
    for seat in losers:
        yield Shape("lost", seat, _dot(next(free_spots)))
    if is_tied:
        yield Shape("tie", None, _dot(next(free_spots)))


def _constellation(view: PublicView, layout: Layout, seat: int, number: int) -> Iterator[Shape]:
    owned = [star for star, seats in view.reveals[number].owners.items() if seat in seats]
    for a, b in view.sky.links_among(set(owned)):
        yield Shape("own-link", None, _line(layout.spots[a], layout.spots[b]))
    for star in owned:
        yield Shape("own-star", None, _dot(layout.spots[star]))


def _star(sky: StarMap, layout: Layout, star: str) -> Star:
    spot = layout.spots[star]
    arcs = geometry.slot_arcs(sky.stars[star].size)
    slots = "".join(_arc(spot, _slot_radius(layout, star), arc) for arc in arcs)
    return Star(round(spot[0]), round(spot[1]), round(layout.radii[star]), slots)


def _slot_radius(layout: Layout, star: str) -> float:
    return layout.radii[star] - geometry.SLOT_WIDTH / 2 * layout.zoom


def _point(spot: XY) -> str:
    return f"{spot[0]:.1f} {spot[1]:.1f}"


def _dot(spot: XY) -> str:
    """A line of no length, which a round cap or a marker makes visible."""
    return f"M{spot[0]:.0f} {spot[1]:.0f}h0"


def _line(start: XY, end: XY) -> str:
    return f"M{start[0]:.0f} {start[1]:.0f}L{end[0]:.0f} {end[1]:.0f}"


def _arc(centre: XY, radius: float, angles: tuple[float, float]) -> str:
    """In three parts, because one SVG arc can't be a whole ring, and rounding would bend a half."""
    start, end = angles
    third = (end - start) / 3
    first, *rest = (_point(geometry.around(centre, radius, start + part * third)) for part in range(4))
    return f"M{first}" + "".join(f"A{radius:.1f} {radius:.1f} 0 0 1 {point}" for point in rest)
