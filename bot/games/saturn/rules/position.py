"""What everyone at the table can see, worked out from the moves so far."""

from dataclasses import dataclass
from functools import cached_property

from bot.games.saturn.rules.board import Ball, Board, Hand
from bot.games.saturn.rules.events import Moved

STRIKES = 3


@dataclass(frozen=True)
class Position:
    board: Board
    players: int
    moves: tuple[Moved, ...] = ()

    @cached_property
    def placed(self) -> dict[Ball, int]:
        """Each ball on the rings, with its seat, in the order played."""
        return {move.ball: move.seat for move in self.moves if move.outcome == "placed" and move.ball}

    @property
    def seats(self) -> range:
        return range(self.players)

    def balls(self, seat: int) -> list[Ball]:
        return [ball for ball, owner in self.placed.items() if owner == seat]

    def hand(self, seat: int) -> Hand:
        (small, medium, large), used = self.board.hands[self.players], [ball.weight for ball in self.balls(seat)]
        return small - used.count(1), medium - used.count(2), large - used.count(3)

    def score(self, seat: int) -> int:
        return sum(move.points for move in self.moves if move.seat == seat)

    def outer_score(self, seat: int) -> int:
        return sum(move.points for move in self.moves if move.seat == seat and move.ball and move.ball.ring == 3)

    def resigned(self, seat: int) -> bool:
        return any(move.seat == seat and move.outcome == "resigned" for move in self.moves)

    def strikes(self, seat: int) -> int:
        """Misses, passes and time-outs since the board last changed."""
        changed = max((number for number, move in enumerate(self.moves, 1) if move.outcome == "placed"), default=0)
        return sum(move.seat == seat for move in self.moves[changed:])

    def sits_out(self, seat: int) -> bool:
        return self.strikes(seat) >= STRIKES

    def options(self, seat: int) -> list[Ball]:
        """Every move that the seat may try, whether or not it would hold."""
        return self.board.moves(self.placed, self.hand(seat))
