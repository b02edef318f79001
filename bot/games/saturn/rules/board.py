"""The rings, their holes and the balls. A game stores its board, so these numbers can change without harming it."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bot.files import DATA
from bot.game import Model, Refusal

SIZES = ("small", "medium", "large")
RINGS = ("inner", "middle", "outer")
Loads = tuple[int, int, int]
"""Torque in units of 5 g·cm: northward on the inner hinge, eastward on the middle one, northward on the outer."""
Hand = tuple[int, int, int]
"""How many small, medium and large balls."""


class Ball(NamedTuple):
    """A ball in a hole. All three count from 1."""

    weight: int
    ring: int
    hole: int

    @property
    def points(self) -> int:
        return self.weight * self.ring

    def __str__(self) -> str:
        return f"{SIZES[self.weight - 1]} {RINGS[self.ring - 1]} {self.hole}"


class Ring(Model):
    stiffness: int
    rim: float
    """In mm."""
    limit: float
    """About the greatest load that this ring's hinge bears. Gauges show shares of it."""
    holes: tuple[tuple[int, int], ...]
    """In cm east and north of the centre, clockwise from north."""


class Board(Model):
    rings: tuple[Ring, Ring, Ring]
    underside: float
    table: float
    greatest_lean: int
    hands: dict[int, Hand]
    """By the number of players."""

    def load(self, ball: Ball) -> Loads:
        x, y = self.rings[ball.ring - 1].holes[ball.hole - 1]
        return ball.weight * y * (ball.ring < 3), ball.weight * x * (ball.ring > 1), ball.weight * y * (ball.ring == 3)

    def loads(self, balls: Iterable[Ball], lean: Loads = (0, 0, 0)) -> Loads:
        for ball in balls:
            lean = plus(lean, self.load(ball))
        return lean

    def moves(self, placed: Iterable[Ball], hand: Hand) -> list[Ball]:
        """Every ball in the hand, in every free hole."""
        taken = {ball[1:] for ball in placed}
        holes = [(ring, hole) for ring in (1, 2, 3) for hole in range(1, len(self.rings[ring - 1].holes) + 1)]
        return [Ball(weight, *hole) for weight in (1, 2, 3) if hand[weight - 1] for hole in holes if hole not in taken]

    def read_ball(self, text: str) -> Ball:
        found = re.fullmatch(rf"({'|'.join(SIZES)}) ({'|'.join(RINGS)}) ([0-9]{{1,3}})", " ".join(text.lower().split()))
        if not found:
            raise Refusal(
                "Name a size (small, medium or large), a ring (inner, middle or outer) and a hole, "
                "like `large outer 5`."
            )
        ball = Ball(SIZES.index(found[1]) + 1, RINGS.index(found[2]) + 1, int(found[3]))
        if not 1 <= ball.hole <= (holes := len(self.rings[ball.ring - 1].holes)):
            raise Refusal(f"The {found[2]} ring's holes are numbered 1 to {holes}.")
        return ball


def plus(one: Loads, other: Loads) -> Loads:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]


@cache
def standard_board() -> Board:
    return Board.model_validate_json((DATA / "saturn_board.json").read_bytes())
