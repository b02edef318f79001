"""A computer player. It gets the same view as anyone, so in a classic game it has to work the lean out."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from random import Random

from bot.games.saturn.rules.balance import holds
from bot.games.saturn.rules.board import Ball, Board, Loads
from bot.games.saturn.rules.events import Level
from bot.games.saturn.rules.position import Position
from bot.games.saturn.views import View

_LEANS_TRIED = 60
_EASY_CHOICES = 8  # an easy stand-in plays any of this many best moves
_PLAYOUTS = 240
_ORDERS = 32
_ORDERS_IN_A_PLAYOUT = 7
_NOISE = 3  # in points
_CLEAR_LEAD = 6  # a lead of this many points is worth half as much as the greatest
_BITS_FOR_A_RING = 32
_BASE = 1 << 12
_HALF = _BASE // 2
_Move = tuple[int, int, int, int]
"""A ball's size from 0, its hole as a bit, its packed load, and its points."""
_Holds = Callable[[int], bool]
"""Whether packed loads hold. A search asks about the same few thousand again and again."""


def _pack(loads: Loads) -> int:
    """Three loads in one number, so that adding a ball is one addition."""
    return loads[0] + loads[1] * _BASE + loads[2] * _BASE**2


def _unpack(packed: int) -> Loads:
    shifted = packed + _pack((_HALF, _HALF, _HALF))  # so that no digit is negative
    north, east, outer = (shifted // _BASE**place % _BASE - _HALF for place in range(3))
    return north, east, outer


def choose(view: View, level: Level, seed: int) -> Ball:
    assert view.next and view.next.seat is not None
    seat = view.next.seat
    chance = Random(f"{seed} {view.turn}")
    known = cache(lambda packed: holds(view.position.board, _unpack(packed)))
    starts = _likely_loads(view, chance)
    hopeful = _hopeful(view.position, seat, starts, known)
    if level == "easy":
        return chance.choice(hopeful[:_EASY_CHOICES])
    return _search(view.position, seat, hopeful, starts, known, chance)


def possible_leans(view: View) -> list[Loads]:
    """The leans that agree with every gauge, miss and placed ball so far."""
    return view.leans


def _likely_loads(view: View, chance: Random) -> list[int]:
    """A sample of what the loads may be now, packed."""
    leans = possible_leans(view)
    sample = chance.sample(leans, min(len(leans), _LEANS_TRIED))
    balls = _pack(view.position.board.loads(view.position.placed))
    return [balls + _pack(lean) for lean in sample]


def _hopeful(position: Position, seat: int, starts: list[int], known: _Holds) -> list[Ball]:
    """The moves at least half as likely to hold as the safest, with the most expected points first."""
    odds = {}
    for ball in position.options(seat):
        load = _pack(position.board.load(ball))
        odds[ball] = sum(known(start + load) for start in starts) / len(starts)
    safest = max(odds.values())
    balls = [ball for ball in odds if odds[ball] >= safest / 2]
    return sorted(balls, key=lambda ball: -odds[ball] * ball.points)


def _search(position: Position, seat: int, balls: list[Ball], starts: list[int], known: _Holds, chance: Random) -> Ball:
    """Play each move out many times, drop the worse half, and repeat."""
    board = position.board
    moves = {ball: _as_move(board, ball) for ball in board.moves(position.placed, hand=(1, 1, 1))}
    orders = [_greedy_order(moves.values(), chance) for _ in range(_ORDERS)]
    playing = position.in_turn_after(seat - 1)
    hands = [position.hand(each) for each in playing]
    scores = [position.score(each) for each in playing]
    totals = dict.fromkeys(balls, 0.0)
    halvings = max(1, (len(balls) - 1).bit_length())
    while len(balls) > 1:
        playouts_each = max(1, _PLAYOUTS // halvings // len(balls))
        for _ in range(playouts_each):
            # Every move meets the same luck, so that fewer playouts tell them apart.
            start = chance.choice(starts)
            picks = chance.choices(orders, k=_ORDERS_IN_A_PLAYOUT)
            for ball in balls:
                fresh_hands = [list(hand) for hand in hands]
                totals[ball] += _play_out(moves[ball], start, fresh_hands, scores.copy(), picks, known)
        ranked = sorted(balls, key=lambda ball: -totals[ball])
        balls = ranked[: (len(ranked) + 1) // 2]
    return balls[0]


def _as_move(board: Board, ball: Ball) -> _Move:
    hole_bit = 1 << (ball.ring * _BITS_FOR_A_RING + ball.hole)
    return ball.weight - 1, hole_bit, _pack(board.load(ball)), ball.points


def _greedy_order(moves: Iterable[_Move], chance: Random) -> list[_Move]:
    """The most points first, with a little noise. In a playout, each turn takes the first of these that holds."""

    def rank(move: _Move) -> float:
        _, _, _, points = move
        return -points + chance.uniform(0, _NOISE)

    return sorted(moves, key=rank)


def _play_out(
    first: _Move,
    loads: int,
    hands: list[list[int]],
    scores: list[int],
    orders: Sequence[Sequence[_Move]],
    known: _Holds,
) -> float:
    """How well the game ends for the first of these players."""
    players = len(hands)
    taken = 0  # a bit for each hole filled in this playout
    stuck = 0  # turns in a row that placed nothing
    turn = 0
    # The first turn tries only one move, so nobody is stuck for good until that player has had a full turn.
    while stuck < players or (stuck == players and turn <= players):
        player = turn % players
        hand = hands[player]
        choices = orders[turn % len(orders)] if turn else (first,)
        stuck += 1
        for size, hole, load, points in choices:
            if hand[size] and not taken & hole and known(loads + load):
                hand[size] -= 1
                scores[player] += points
                taken |= hole
                loads += load
                stuck = 0
                break
        if not any(hand):
            break
        turn += 1
    lead = scores[0] - max(scores[1:])
    return lead / (abs(lead) + _CLEAR_LEAD)
