"""What everyone at the table can see, worked out from the moves so far."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from bot.game import Player
from bot.games.saturn.rules.board import OUTER, Ball, Board, Hand
from bot.games.saturn.rules.events import Moved

STRIKES = 3
"""How many turns without placing make a player sit out."""


class Takeover(NamedTuple):
    """A person's seat went to a stand-in, just before this turn."""

    turn: int
    seat: int
    leaver: Player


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

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.seats if not self.resigned(seat)]

    def in_turn_after(self, last: int) -> list[int]:
        return [seat for seat in self.playing if seat > last] + [seat for seat in self.playing if seat <= last]

    def after(self, move: Moved) -> "Position":
        return replace(self, moves=(*self.moves, move))

    def moves_by(self, seat: int) -> list[Moved]:
        return [move for move in self.moves if move.seat == seat]

    def balls(self, seat: int) -> list[Ball]:
        return [ball for ball, owner in self.placed.items() if owner == seat]

    def hand(self, seat: int) -> Hand:
        small, medium, large = self.board.hands[self.players]
        used = [ball.weight for ball in self.balls(seat)]
        return small - used.count(1), medium - used.count(2), large - used.count(3)

    def score(self, seat: int) -> int:
        return sum(move.points for move in self.moves_by(seat))

    def outer_score(self, seat: int) -> int:
        return sum(move.points for move in self.moves_by(seat) if move.ball and move.ball.ring == OUTER)

    def rank(self, seat: int) -> tuple[bool, int, int]:
        """Of those who have not resigned, the highest total wins, and points on the outer ring break a tie."""
        return not self.resigned(seat), self.score(seat), self.outer_score(seat)

    def resigned(self, seat: int) -> bool:
        return any(move.outcome == "resigned" for move in self.moves_by(seat))

    def failures(self, seat: int) -> list[Moved]:
        """The seat's misses, passes and time-outs since the board last changed, oldest first."""
        on_this_board = takewhile(lambda move: move.outcome != "placed", reversed(self.moves))
        return [move for move in on_this_board if move.seat == seat][::-1]

    def strikes(self, seat: int) -> int:
        return len(self.failures(seat))

    def sits_out(self, seat: int) -> bool:
        return self.strikes(seat) >= STRIKES

    def options(self, seat: int) -> list[Ball]:
        """Every move that the seat may try, whether or not it would hold."""
        return self.board.moves(self.placed, self.hand(seat))
