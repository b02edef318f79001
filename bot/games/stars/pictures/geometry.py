"""The shapes of stars and links. Angles are in degrees, clockwise from the top, and y runs down."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal

from bot.canvas import XY
from bot.games.stars.rules.ownership import Owners
from bot.games.stars.rules.star_map import Link

SLOT_WIDTH = 15
"""A slot that is filled. It lies just inside the star's radius."""
EMPTY_SLOT_WIDTH = 7
LINK_WIDTH = 4
STRAND_WIDTH = 7.5
STRAND_PITCH = 10
"""From the middle of one strand to the middle of the next."""
_SMALLEST_RADIUS = 42
_RADIUS_PER_SIZE = 2
_SLOT_GAP = 20
_FULL_TURN = 360
_SIGN_ANGLES = (*range(30, 360, 15), 0, 15)
_SIGN_CLEARANCE = 42


def radius(size: int) -> float:
    """To the outside of the star's slots."""
    return _SMALLEST_RADIUS + _RADIUS_PER_SIZE * size


def slot_arcs(size: int) -> list[tuple[float, float]]:
    """The angles at which each slot starts and ends. Together they ring the star."""
    if size == 1:
        return [(0, _FULL_TURN)]
    share = _FULL_TURN / size
    return [(slot * share + _SLOT_GAP / 2, (slot + 1) * share - _SLOT_GAP / 2) for slot in range(size)]


def around(centre: XY, distance: float, angle: float) -> XY:
    x, y = centre
    turn = math.radians(angle)
    return x + distance * math.sin(turn), y - distance * math.cos(turn)


def bearing(start: XY, end: XY) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % _FULL_TURN


def link_owners(owners: Owners, link: Link) -> list[int]:
    """The seats that own both of its stars."""
    a, b = link
    return [seat for seat in owners.get(a, ()) if seat in owners.get(b, ())]


def strands(start: XY, end: XY, count: int, pitch: float = STRAND_PITCH) -> list[tuple[XY, XY]]:
    """A link as lines side by side, one for each of its owners."""
    sideways = bearing(start, end) + 90
    offsets = [(strand - (count - 1) / 2) * pitch for strand in range(count)]
    return [(around(start, offset, sideways), around(end, offset, sideways)) for offset in offsets]


def sign_spots(centre: XY, distance: float, in_the_way: Sequence[float]) -> Iterator[XY]:
    """Where a star's signs go. Each takes the first angle that is clear, or else the one that comes nearest to that."""
    taken = list(in_the_way)

    def clearance(angle: int) -> float:
        turns = [abs(math.remainder(angle - other, _FULL_TURN)) for other in taken]
        return min([_SIGN_CLEARANCE, *turns])

    while True:
        taken.append(max(_SIGN_ANGLES, key=clearance))
        yield around(centre, distance, taken[-1])


def round_step(least: float) -> Decimal:
    """The smallest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least this."""
    power = math.floor(math.log10(least))
    steps = [Decimal(number).scaleb(power) for number in (1, 2, 5, 10, 20)]
    return min(step for step in steps if float(step) >= least)
