"""Where a nested gimbal comes to rest. Its potential is strictly convex, so there is just one such place."""

from math import atan, degrees, hypot, sqrt
from typing import NamedTuple

from bot.games.saturn.rules.board import Board, Loads

Gauges = tuple[int, int, int]
"""For each load, 0 (level) to 3 (critical), with the load's sign."""
_BANDS = (0.2, 0.5, 0.8)


class Rest(NamedTuple):
    joint_deg: tuple[float, ...]
    clearance_mm: tuple[float, ...]

    @property
    def grounded(self) -> int | None:
        """The lowest ring, from 1, if it would rest on the table."""
        lowest = min(self.clearance_mm)
        return None if lowest > 0 else self.clearance_mm.index(lowest) + 1


def rest(board: Board, loads: Loads) -> Rest:
    inner, middle, outer = (ring.stiffness for ring in board.rings)
    north, east, outer_north = loads
    # The outer ring swings free, so its hinge carries its whole moment.
    moment = hypot(outer_north, outer)
    a, b, s = 0.0, 0.0, 1.0  # the tangents of the first two joints, and the secant of the second
    for _ in range(200):
        a = north / (inner + middle * s)
        b, before = east / (middle + moment / hypot(1, a * s)), b
        s = hypot(1, b)
        if abs(b - before) < 1e-13:
            break
    first = 1 / hypot(1, a)
    cosines = first, first / s, sqrt(1 - (b * first / s) ** 2) * outer / moment
    return Rest(
        (0.0 - degrees(atan(a)), degrees(atan(b)), degrees(atan(a * s) - atan(outer_north / outer))),
        tuple(
            board.table - ring.rim * sqrt(1 - cosine**2) - board.underside * cosine
            for ring, cosine in zip(board.rings, cosines, strict=True)
        ),
    )


def holds(board: Board, loads: Loads) -> bool:
    return rest(board, loads).grounded is None


def gauge(board: Board, hinge: int, load: int) -> int:
    band = sum(abs(load) / board.rings[hinge].limit >= edge for edge in _BANDS)
    return band if load > 0 else -band


def gauges(board: Board, loads: Loads) -> Gauges:
    return gauge(board, 0, loads[0]), gauge(board, 1, loads[1]), gauge(board, 2, loads[2])
