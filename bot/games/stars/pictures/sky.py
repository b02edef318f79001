"""The large sky: its links, its stars and what is pinned to them."""

import math

from bot.canvas import INK, MUTED, NIGHT, WIDTH, Canvas
from bot.games.stars.pictures import geometry, marks, palette, proofs
from bot.games.stars.pictures.geometry import EMPTY_SLOT_WIDTH, SLOT_WIDTH, STRAND_PITCH, STRAND_WIDTH
from bot.games.stars.pictures.layout import Layout
from bot.games.stars.pictures.scene import Scene
from bot.games.stars.rules.ownership import Owners

_LETTER_SIZE = 42
_SMALLEST_LETTER = 32
_FACE_GAP = 4
_LIT_FACE_INSET = 13
_LIT_LINK_WIDTH = 9
_BARE_SLOT_WIDTH = 12
_BARE_SLOT = "#c3cdfa"
_GAINED_RIM = 7
_RIM_GAP = 2
_HALO = 14
_HALO_WIDTH = 8
_NEAR = 150
"""A star this close is in the way of a sign, even without a link."""
_SIZE_ANGLE = 0
_CLEAR_OF_PRICES = 305
"""Where a size goes instead, if the star above may have a price hanging under it."""
_SIZE_LIFT = 4
_TAG_GAP = 6
_TAG_GROUND = "#36438a"


def paint(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    proofs.shade(canvas, scene, layout)
    _links(canvas, scene, layout)
    proofs.trace(canvas, scene, layout)
    # Where stars overlap, those that matter go on top.
    for star in sorted(layout.spots, key=lambda star: (star in scene.ringed, star in scene.lit)):
        _star(canvas, scene, layout, star)
    for star in layout.spots:
        _changes(canvas, scene, layout, star)
        _price(canvas, scene, layout, star)
    for star in layout.spots:
        _size(canvas, scene, layout, star)


def _links(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    owners: Owners = scene.owners if scene.seat is None else dict.fromkeys(scene.lit, (scene.seat,))
    by_link = {link: geometry.link_owners(owners, link) for link in scene.sky.links}
    is_proof = bool(scene.trail or scene.loop or scene.ruler or scene.joined)
    unowned = palette.QUIET_LINK if is_proof else palette.LINK
    for (a, b), seats in by_link.items():
        if not seats:
            canvas.line(layout.spots[a], layout.spots[b], geometry.LINK_WIDTH, unowned)
    width = STRAND_WIDTH if scene.seat is None else _LIT_LINK_WIDTH
    for (a, b), seats in by_link.items():
        lines = geometry.strands(layout.spots[a], layout.spots[b], len(seats), STRAND_PITCH * layout.zoom)
        for seat, (start, end) in zip(seats, lines, strict=True):
            marks.strand(canvas, start, end, width * layout.zoom, seat)


def _star(canvas: Canvas, scene: Scene, layout: Layout, star: str) -> None:
    spot = layout.spots[star]
    radius = layout.radii[star]
    if star in scene.ringed:
        halo = radius + _HALO * layout.zoom
        canvas.disc(spot, halo, palette.HIGHLIGHT)
        canvas.disc(spot, halo - _HALO_WIDTH * layout.zoom, NIGHT)
    else:
        canvas.disc(spot, radius + _FACE_GAP * layout.zoom, NIGHT)
    if scene.owners:
        _owned_slots(canvas, scene, layout, star)
        ink = INK
    else:
        ink = _face(canvas, scene, layout, star)
    canvas.text(spot, star, max(_LETTER_SIZE * layout.zoom, _SMALLEST_LETTER), ink, align=0.5)


def _owned_slots(canvas: Canvas, scene: Scene, layout: Layout, star: str) -> None:
    spot = layout.spots[star]
    radius = layout.radii[star]
    seats = scene.owners.get(star, ())
    gained = scene.gained(star)
    arcs = geometry.slot_arcs(scene.sky.stars[star].size)
    for seat, arc in zip(seats, arcs, strict=False):
        colour = palette.colour_of(seat)
        canvas.arcs(spot, radius, SLOT_WIDTH * layout.zoom, [arc], colour, dotted=palette.is_dotted(seat))
        if seat in gained:
            rim = _GAINED_RIM * layout.zoom
            canvas.arcs(spot, radius + rim + _RIM_GAP, rim, [arc], palette.HIGHLIGHT)
    inset = (SLOT_WIDTH - EMPTY_SLOT_WIDTH) / 2 * layout.zoom
    canvas.arcs(spot, radius - inset, EMPTY_SLOT_WIDTH * layout.zoom, arcs[len(seats) :], palette.LINK)


def _face(canvas: Canvas, scene: Scene, layout: Layout, star: str) -> str:
    """A star without its owners, where the slots only show its size. Returns the ink for its letter."""
    spot = layout.spots[star]
    radius = layout.radii[star]
    if scene.seat is not None and star in scene.lit:
        colour = palette.colour_of(scene.seat)
        _size_slots(canvas, scene, layout, star, EMPTY_SLOT_WIDTH, colour)
        canvas.disc(spot, radius - _LIT_FACE_INSET * layout.zoom, colour)
        return NIGHT
    if scene.seat is None or star in scene.ringed:
        _size_slots(canvas, scene, layout, star, _BARE_SLOT_WIDTH, _BARE_SLOT)
        return INK
    _size_slots(canvas, scene, layout, star, EMPTY_SLOT_WIDTH, palette.EMPTY_SLOT)
    return MUTED if scene.costs is None else INK


def _size_slots(canvas: Canvas, scene: Scene, layout: Layout, star: str, width: float, colour: str) -> None:
    arcs = geometry.slot_arcs(scene.sky.stars[star].size)
    canvas.arcs(layout.spots[star], layout.radii[star], width * layout.zoom, arcs, colour)


def _size(canvas: Canvas, scene: Scene, layout: Layout, star: str) -> None:
    """On top, in the gap between two slots. Beside its letter, a size would read as a bid."""
    angle = _SIZE_ANGLE if scene.costs is None else _CLEAR_OF_PRICES
    spot = geometry.around(layout.spots[star], layout.radii[star] + _SIZE_LIFT, angle)
    marks.size(canvas, spot, scene.sky.stars[star].size)


def _changes(canvas: Canvas, scene: Scene, layout: Layout, star: str) -> None:
    losers = scene.lost(star)
    is_tied = star in scene.new_ties
    if not losers and not is_tied:
        return
    reach = layout.radii[star] + marks.SIGN_RADIUS
    if scene.gained(star):
        reach += _GAINED_RIM + _RIM_GAP
    free_spots = geometry.sign_spots(layout.spots[star], reach, _in_the_way(scene, layout, star))
    for seat in losers:
        marks.lost(canvas, next(free_spots), palette.colour_of(seat))
    if is_tied:
        marks.tie(canvas, next(free_spots))


def _price(canvas: Canvas, scene: Scene, layout: Layout, star: str) -> None:
    """A draft's bid and the cost hang under the star. Beside its letter, a cost would read as a bid."""
    tags = []
    if star in scene.draft:
        tags.append(marks.Tag(str(scene.draft[star]), ink=NIGHT, ground=palette.HIGHLIGHT))
    if scene.costs and star in scene.costs:
        tags.append(marks.Tag(f"+{scene.costs[star]}", ink=INK, ground=_TAG_GROUND))
    x, y = layout.spots[star]
    marks.tags(canvas, (x, y + layout.radii[star] + _TAG_GAP), tags)


def _in_the_way(scene: Scene, layout: Layout, star: str) -> list[float]:
    """The directions of the star's digit and links, of its near neighbours, and of the picture's edge if it is near."""
    here = layout.spots[star]
    reach = scene.sky.stars[star].reach
    angles = [
        geometry.bearing(here, there)
        for other, there in layout.spots.items()
        if other != star and (other in reach or math.dist(here, there) < _NEAR)
    ]
    angles.append(_SIZE_ANGLE)
    needed = layout.radii[star] + 2 * marks.SIGN_RADIUS + _GAINED_RIM
    if here[0] < needed:
        angles.append(270)
    if WIDTH - here[0] < needed:
        angles.append(90)
    return angles
