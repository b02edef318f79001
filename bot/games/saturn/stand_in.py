"""A computer player. It gets the same view as anyone, so in a classic game it has to work the lean out."""

from collections.abc import Sequence
from itertools import product
from random import Random

from bot.games.saturn.rules.balance import gauge, holds, rest
from bot.games.saturn.rules.board import Ball, Board, Loads, plus
from bot.games.saturn.rules.events import Level
from bot.games.saturn.views import View

_PLAYOUTS = 240
_BASE = 1 << 12
_Move = tuple[int, int, int, int]
"""A ball's size from 0, its hole as a bit, its packed load, and its points."""


class _Holds(dict[int, bool]):
    """Whether packed loads hold. A search asks about the same few thousand again and again."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def __missing__(self, packed: int) -> bool:
        shifted = packed + _pack((_BASE // 2,) * 3)
        north, east, outer = (shifted // _BASE**place % _BASE - _BASE // 2 for place in range(3))
        self[packed] = holds(self.board, (north, east, outer))
        return self[packed]


def _pack(loads: Loads) -> int:
    """Three loads in one number, so that adding a ball is one addition."""
    return loads[0] + loads[1] * _BASE + loads[2] * _BASE**2


def choose(view: View, level: Level, seed: int) -> Ball:
    assert view.next and view.next.seat is not None
    chance, board, seat = Random(f"{seed} {view.turn}"), view.position.board, view.next.seat
    leans, known = possible_leans(view), _Holds(board)
    weight = _pack(board.loads(view.position.placed))
    starts = [weight + _pack(lean) for lean in chance.sample(leans, min(len(leans), 60))]
    odds = {
        ball: sum(known[start + _pack(board.load(ball))] for start in starts) / len(starts)
        for ball in view.position.options(seat)
    }
    hopeful = sorted(
        (ball for ball in odds if odds[ball] >= max(odds.values()) / 2), key=lambda ball: -odds[ball] * ball.points
    )
    return chance.choice(hopeful[:8]) if level == "easy" else _search(view, seat, hopeful, starts, known, chance)


def possible_leans(view: View) -> list[Loads]:
    """The leans that agree with every gauge, miss and placed ball so far."""
    if view.lean:
        return [view.lean]
    assert view.next
    board, weight = view.position.board, (0, 0, 0)
    readings, trials = [(weight, view.first_gauges)], []
    for move in view.position.moves:
        if move.ball:
            trials.append((plus(weight, board.load(move.ball)), move.grounded))
        if move.outcome == "placed":
            weight = trials[-1][0]
            readings.append((weight, move.next.gauges))
    span = range(-board.greatest_lean, board.greatest_lean + 1)
    fitting = [
        [
            lean
            for lean in span
            if all(gauge(board, hinge, load[hinge] + lean) == shown[hinge] for load, shown in readings)
        ]
        for hinge in range(3)
    ]
    leans = [(north, east, outer) for north, east, outer in product(*fitting)]
    return [
        lean for lean in leans if all(rest(board, plus(loads, lean)).grounded == grounded for loads, grounded in trials)
    ] or leans


def _search(view: View, seat: int, balls: list[Ball], starts: list[int], known: _Holds, chance: Random) -> Ball:
    """Play each move out many times, drop the worse half, and repeat."""
    position, board = view.position, view.position.board
    every = {
        ball: (ball.weight - 1, 1 << (ball.ring * 32 + ball.hole), _pack(board.load(ball)), ball.points)
        for ball in board.moves(position.placed, (1, 1, 1))
    }
    # Playouts are greedy with a little noise: each takes the first move that holds, from one of these orders.
    orders = [sorted(every.values(), key=lambda move: -move[3] + chance.uniform(0, 3)) for _ in range(32)]
    playing = [
        each % position.players
        for each in range(seat, seat + position.players)
        if not position.resigned(each % position.players)
    ]
    hands, scores = [position.hand(each) for each in playing], [position.score(each) for each in playing]
    totals, stages = dict.fromkeys(balls, 0.0), max(1, (len(balls) - 1).bit_length())
    while len(balls) > 1:
        for _ in range(max(1, _PLAYOUTS // stages // len(balls))):
            start, picks = chance.choice(starts), chance.choices(orders, k=7)
            for ball in balls:
                totals[ball] += _play_out(every[ball], start, [list(hand) for hand in hands], scores[:], picks, known)
        balls = sorted(balls, key=lambda ball: -totals[ball])[: (len(balls) + 1) // 2]
    return balls[0]


def _play_out(
    first: _Move,
    loads: int,
    hands: list[list[int]],
    scores: list[int],
    orders: Sequence[Sequence[_Move]],
    known: _Holds,
) -> float:
    """How well the game ends for the first of these players."""
    taken = turn = stuck = 0
    while stuck < len(hands) + (turn <= len(hands)):
        hand, stuck = hands[turn % len(hands)], stuck + 1
        for size, hole, load, points in orders[turn % len(orders)] if turn else (first,):
            if hand[size] and not taken & hole and known[loads + load]:
                hand[size] -= 1
                scores[turn % len(hands)] += points
                taken, loads, stuck = taken | hole, loads + load, 0
                break
        if not any(hand):
            break
        turn += 1
    lead = scores[0] - max(scores[1:])
    return lead / (abs(lead) + 6)
