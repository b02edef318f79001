"""All that a picture shows. Scenes wait in the outbox, so add fields with defaults."""

from functools import cached_property
from math import ceil

from bot.canvas import marks as distinct_signs
from bot.game import Model
from bot.games.saturn.rules.balance import Gauges, gauge
from bot.games.saturn.rules.board import RINGS, SIZES, Ball, Board, Hand, Loads
from bot.games.saturn.rules.marks import Mark, Range, Ranges, past_limits
from bot.text import count

HINGES = (("Inner", "south", "north"), ("Middle", "west", "east"), ("Outer", "south", "north"))
BANDS = ("level", "slight", "strong", "critical")
_SPARE_INITIALS = "XYZW"


class Miss(Model):
    ball: Ball
    seat: int
    grounded: int


class Scene(Model):
    board: Board
    title: str
    names: tuple[str, ...]
    balls: tuple[tuple[Ball, int], ...]
    hands: tuple[Hand, ...]
    scores: tuple[int, ...]
    gauges: Gauges
    on_turn: int | None
    ringed: Ball | None
    """The ball that has just been placed."""
    colours: tuple[int, ...] = ()
    """By seat. With none, they go by the order of play."""
    ranges: Ranges | None = None
    """Where each load may be. With none, it is anywhere in its gauge's band."""
    trying: Ball | None = None
    marks: tuple[tuple[Ball, Mark], ...] = ()
    miss: Miss | None = None
    winners: tuple[int, ...] = ()

    @property
    def extra(self) -> Ball | None:
        """The ball that is shown on the rings without being placed."""
        return self.miss.ball if self.miss else self.trying

    @property
    def push(self) -> Loads:
        return self.board.load(self.extra) if self.extra else (0, 0, 0)

    @property
    def verdict(self) -> Mark | None:
        """What became of the extra ball, or would."""
        if self.miss:
            return "falls"
        return dict(self.marks).get(self.trying) if self.trying else None

    @cached_property
    def initials(self) -> list[str]:
        """Never a digit, which would look like a hole's number."""
        letters = ["".join(filter(str.isalpha, name)) for name in self.names]
        return distinct_signs([name + _SPARE_INITIALS for name in letters])

    def colour(self, seat: int) -> int:
        return self.colours[seat] if self.colours else seat

    def load(self, hinge: int) -> Range:
        if self.ranges:
            return self.ranges[hinge]
        most = ceil(self.board.rings[hinge].limit)
        band = [load for load in range(-most, most + 1) if gauge(self.board, hinge, load) == self.gauges[hinge]]
        return Range(band[0], band[-1])

    def pushed_load(self, hinge: int) -> Range:
        low, high = self.load(hinge)
        return Range(low + self.push[hinge], high + self.push[hinge])


def caption(scene: Scene) -> str:
    is_by_two_tilts = scene.verdict == "falls" and not past_limits(scene.board, map(scene.pushed_load, range(3)))
    if scene.miss:
        cause = "two tilts together" if is_by_two_tilts else scene.miss.ball
        return f"Miss: {cause} put the {RINGS[scene.miss.grounded - 1]} ring on the table"
    if scene.trying:
        verdict = f": {scene.verdict}" if scene.verdict else ""
        reason = ", as two tilts add up" if is_by_two_tilts else ""
        return f"Trying {scene.trying}{verdict}{reason}"
    if scene.marks:
        ball, _ = scene.marks[0]
        return f"Where a {SIZES[ball.weight - 1]} ball can go"
    if scene.ringed and scene.ringed in dict(scene.balls):
        return f"Just placed: {scene.ringed}, for {count(scene.ringed.points, 'point')}"
    return ""


def reading(hinge: int, gauge: int) -> str:
    if gauge == 0:
        return BANDS[0]
    return f"{BANDS[abs(gauge)]} {side(hinge, gauge)}"


def side(hinge: int, load: int) -> str:
    _, low, high = HINGES[hinge]
    return high if load > 0 else low


def push_in_words(hinge: int, push: int) -> str:
    return f"{abs(push)} {side(hinge, push)}"


def range_in_words(load: Range) -> str:
    if load.low == load.high:
        return signed(load.low)
    return f"{signed(load.low)} to {signed(load.high)}"


def signed(load: float) -> str:
    return f"{load:+g}".replace("-", "−") if load else "0"
