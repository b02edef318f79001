"""What anyone at the table can work out: the leans that fit what has been seen, and so which moves are safe.

Nothing here is given a secret lean, so nothing here can give one away.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple

from bot.games.saturn.rules.balance import Gauges, gauge, holds, rest
from bot.games.saturn.rules.board import INNER, MIDDLE, OUTER, Ball, Board, Loads, plus
from bot.games.saturn.rules.position import Position

Mark = Literal["holds", "risky", "falls"]
BEARING_ON = {INNER: (0,), MIDDLE: (0, 1), OUTER: (1, 2)}
"""The gauges whose loads add up to bring each ring down."""
_Reading = tuple[Loads, Gauges]
"""The loads of the balls alone, and the gauges that were shown with them."""
_Trial = tuple[Loads, int | None]
"""The loads of the balls alone with one more tried, and the ring that came down, if any."""


class Range(NamedTuple):
    """The least and the most that a gauge's load may be."""

    low: int
    high: int


Ranges = tuple[Range, Range, Range]


def possible_leans(position: Position, first_gauges: Gauges) -> list[Loads]:
    """The leans that agree with every gauge, miss and placed ball so far."""
    board = position.board
    readings, trials = _evidence(position, first_gauges)
    by_hinge = [_fitting_gauge(board, hinge, readings) for hinge in range(3)]
    leans = [(north, east, outer) for north, east, outer in product(*by_hinge)]
    fitting = [lean for lean in leans if _fits_trials(board, lean, trials)]
    return fitting or leans


def load_ranges(position: Position, leans: Sequence[Loads], trying: Ball | None = None) -> Ranges:
    """Where each gauge's load may be now, or with one more ball."""
    balls = [*position.placed, trying] if trying else position.placed
    loads = position.board.loads(balls)
    possible = [plus(loads, lean) for lean in leans]
    inner, middle, outer = (Range(min(hinge), max(hinge)) for hinge in zip(*possible, strict=True))
    return inner, middle, outer


def mark_moves(position: Position, leans: Sequence[Loads], balls: Iterable[Ball]) -> dict[Ball, Mark]:
    board = position.board
    loads = board.loads(position.placed)
    return {ball: _mark(board, plus(loads, board.load(ball)), leans) for ball in balls}


def past_limits(board: Board, ranges: Iterable[Range]) -> list[int]:
    """The gauges that are surely at their limits or beyond. With none, it takes two tilts to bring a ring down."""
    limits = [ring.limit for ring in board.rings]
    return [hinge for hinge, (low, high) in enumerate(ranges) if low >= limits[hinge] or high <= -limits[hinge]]


def _mark(board: Board, loads: Loads, leans: Sequence[Loads]) -> Mark:
    """A move is risky if it holds with one lean and falls with another."""
    cases = {_unsigned(plus(loads, lean)) for lean in leans}
    first_holds = holds(board, cases.pop())
    if any(holds(board, case) != first_holds for case in cases):
        return "risky"
    return "holds" if first_holds else "falls"


def _unsigned(loads: Loads) -> Loads:
    """A ring dips as far one way as the other, so mirror images need trying only once."""
    return abs(loads[0]), abs(loads[1]), abs(loads[2])


def _evidence(position: Position, first_gauges: Gauges) -> tuple[list[_Reading], list[_Trial]]:
    loads: Loads = (0, 0, 0)
    readings = [(loads, first_gauges)]
    trials = []
    for move in position.moves:
        if move.ball is None:
            continue
        tried = plus(loads, position.board.load(move.ball))
        trials.append((tried, move.grounded))
        if move.outcome == "placed":
            loads = tried
            readings.append((loads, move.next.gauges))
    return readings, trials


def _fitting_gauge(board: Board, hinge: int, readings: list[_Reading]) -> list[int]:
    """The leans of one hinge that agree with all that its gauge has shown."""
    every = list(range(-board.greatest_lean, board.greatest_lean + 1))
    fitting = [
        lean
        for lean in every
        if all(gauge(board, hinge, loads[hinge] + lean) == shown[hinge] for loads, shown in readings)
    ]
    return fitting or every  # none would fit a game that was stored with other gauges


def _fits_trials(board: Board, lean: Loads, trials: list[_Trial]) -> bool:
    return all(rest(board, plus(loads, lean)).grounded == grounded for loads, grounded in trials)
