"""One stars stand-in against six players who bid at random: python -m benchmarks.stand_ins [MATCHES]"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random

from bot.games.stars import simulation, stand_in
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.map_file import standard_map


def at_random(view, seed):
    """Between the minimum and the maximum, on stars that it has staked on or that reach those."""
    chance, sky = Random(f"{seed} {view.seat} {view.public.round}"), view.public.sky
    known = set(view.public.last.stakes[view.seat]) or {chance.choice(list(sky.stars))}
    bids, budget = {}, chance.randint(10, 20)
    while budget:
        room = view.allowance.plus(Slip(bids=bids))
        near = sorted(
            star for star in known.union(*(sky.stars[star].reach for star in known)) if room.room_on(star) > 0
        )
        if not near:
            break
        star = chance.choice(near)
        amount = chance.randint(1, min(budget, room.room_on(star)))
        bids[star], budget = bids.get(star, 0) + amount, budget - amount
        known.add(star)
    return Slip(bids=bids, buy=view.allowance.can_buy and chance.random() < 0.5)


def match(seed):
    times, seat = [], seed % 7

    def timed(view, seed):
        started = time.perf_counter()
        slip = stand_in.choose_slip(view, seed)
        times.append(time.perf_counter() - started)
        return slip

    _, result = simulation.play(
        standard_map(), Settings(), [timed if each == seat else at_random for each in range(7)], seed
    )
    others = (len(result.tokens) - (seat in result.tokens)) / 6
    return seat in result.tokens, seat in result.candidates, others, max(times)


def main(matches):
    with ProcessPoolExecutor() as pool:
        tokens, candidate, others, times = zip(*pool.map(match, range(matches)), strict=True)
    print(f"Token in {sum(tokens)} of {matches} (target: 80%). A random player: {sum(others) / matches:.0%}")
    print(f"Candidate, or tied for it, in {sum(candidate)} of {matches} (target: 2% at most)")
    print(f"Slowest decision: {max(times):.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
