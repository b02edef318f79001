"""Scoring a player who owns the whole sky, against listing every cycle: python -m benchmarks.scoring"""

import time
from statistics import median
from timeit import repeat

from bot.games.stars.rules.scoring import measure
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.map_file import standard_map
from tests.brute_force import enclosed


def main():
    sky, settings = standard_map(), Settings()
    ours = median(repeat(lambda: measure(sky, sky.stars, settings), number=1, repeat=200))
    started = time.perf_counter()
    slow_answer = enclosed(sky, set(sky.stars))
    slow = time.perf_counter() - started
    print(f"All five measures: {ours * 1000:.2f} ms, enclosing {measure(sky, sky.stars, settings).enclosed}")
    print(f"simple_cycles with a shapely test on each: {slow:.1f} s, enclosing {slow_answer}")
    print(f"{slow / ours:.0f} times faster (target: 1000)")


if __name__ == "__main__":
    main()
