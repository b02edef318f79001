"""One stars stand-in against six random players, and six of the release's: python -m benchmarks.stand_ins [MATCHES]"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.stand_ins_rivals import SEATS, as_released, at_random, one_against_six
from bot.games.stars import stand_in
from bot.games.stars.sheets.map_file import standard_map


class Outcome(NamedTuple):
    token: bool
    candidate: bool
    rivals_tokens: int
    slowest: float


def match(rival, seed):
    times = []

    def timed(view, seed):
        started = time.perf_counter()
        slip = stand_in.choose_slip(view, seed)
        times.append(time.perf_counter() - started)
        return slip

    seat, result = one_against_six(standard_map(), timed, rival, seed)
    return Outcome(seat in result.tokens, seat in result.candidates, len(set(result.tokens) - {seat}), max(times))


def report(heading, outcomes):
    matches = len(outcomes)
    rivals_share = sum(each.rivals_tokens for each in outcomes) / matches / (SEATS - 1)
    print(heading)
    print(f"  Token in {sum(each.token for each in outcomes)} of {matches}. Each rival: {rivals_share:.0%}")
    print(f"  Candidate, or tied for it, in {sum(each.candidate for each in outcomes)} of {matches}")
    print(f"  Slowest decision: {max(each.slowest for each in outcomes):.2f} s")


def main(matches):
    with ProcessPoolExecutor() as pool:
        for heading, rival in (
            ("Against random players (targets: a token in 80%, the candidate in 2% at most)", at_random),
            ("Against the release's stand-ins (target: a token in 60%)", as_released),
        ):
            report(heading, list(pool.map(partial(match, rival), range(matches))))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
