"""How fast a turn is judged, and how well the strong stand-in plays: python -m benchmarks.saturn [GAMES]"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from functools import partial
from random import Random
from statistics import median
from timeit import repeat

from bot.game import Moment, Player
from bot.games.saturn import stand_in, visibility
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import play, seating
from bot.games.saturn.rules.balance import holds
from bot.games.saturn.rules.board import plus, standard_board
from bot.games.saturn.rules.events import Options

BOARD, NOW = standard_board(), datetime(2027, 1, 1, tzinfo=UTC)


def valid_moves(loads, moves):
    return [ball for ball in moves if holds(BOARD, plus(loads, BOARD.load(ball)))]


def game(level, seed):
    """An open two-player game. The greedy player takes the most points that hold, and draws between equals."""
    moment, chance, own, slowest = Moment(NOW, NOW, 1), Random(seed), seed % 2, 0
    seats = (Player(account=None, name="A"), Player(account=None, name="B"))
    table = SATURN.fold(
        seating.open_table(
            moment, id=1, channel=1, board=BOARD, options=Options(mode="open"), seats=seats, first=0, seed=seed
        )
    )
    while (seat := table.on_turn) is not None:
        if seat == own:
            started = time.perf_counter()
            ball = stand_in.choose(visibility.public(table), level, seed)
            slowest = max(slowest, time.perf_counter() - started)
        else:
            ball = max(
                valid_moves(table.loads, table.position.options(seat)), key=lambda ball: (ball.points, chance.random())
            )
        table = SATURN.apply(table, play.move(table, moment, seat, ball))
    return table.next.winners == (own,), slowest


def main(games):
    moves = BOARD.moves([], (1, 1, 1))
    turn = median(repeat(lambda: valid_moves((4, -4, 4), moves), number=1, repeat=200))
    one = median(repeat(lambda: holds(BOARD, (4, -4, 4)), number=1, repeat=200))
    print(
        f"Judging all {len(moves)} moves: {turn * 1000:.2f} ms, "
        f"or {turn / one:.0f} times one position (target: under 5 ms)"
    )
    for level in ("easy", "strong"):
        with ProcessPoolExecutor() as pool:
            wins, times = zip(*pool.map(partial(game, level), range(games)), strict=True)
        print(f"{level}: beat the greedy player in {sum(wins)} of {games} games; slowest decision {max(times):.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
