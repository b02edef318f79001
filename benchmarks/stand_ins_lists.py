"""The best fixed list of stars against six stand-ins: python -m benchmarks.stand_ins_lists [MAP ...]

A map is `standard`, or the seed of a generated one. The lists are narrowed down in heats, and the best is then
measured on seeds that played no part in choosing it.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations, count, islice
from random import Random

from benchmarks.stand_ins_rivals import FixedList, as_released, one_against_six
from bot.games.stars import stand_in
from bot.games.stars.map_maker import generate
from bot.games.stars.sheets.map_file import standard_map
from bot.games.stars.stand_in.chart import chart_of
from bot.games.stars.stand_in.masks import stars_in

MAPS = ("standard", "101", "102")
KNOWN_LOOP = FixedList("CDHIKOQRWX")
"""It beats the release's stand-ins on the standard map."""

LOOP_SIZES = range(4, 17)
LOOPS_OF_A_SIZE = 4
CHAIN_SIZES = range(8, 16)
CHAINS_OF_A_SIZE = 2
ROUTE_SIZES = range(7, 14)
ROUTES_OF_A_SIZE = 2
FURTHEST_PAIRS = 3
CLUMP_SIZES = range(10, 18)
CLUMPS_OF_A_SIZE = 2
DRAWS = 5000
PACES = (0, 0, 10, 12)

HEATS = ((4, 20), (8, 6), (16, 3), (24, 1))
"""The matches that each list plays, and how many lists go on."""
FRESH_SEEDS = range(1_000_000, 1_000_200)
KNOWN_LOOP_SEEDS = FRESH_SEEDS[:48]


@cache
def sky_of(name):
    return standard_map() if name == "standard" else generate(int(name))


def loops(sky):
    chart = chart_of(sky, own_excluded=False)
    return [[chart.letters[star] for star in stars_in(ring.stars)] for ring in chart.rings]


def chains(sky, chance):
    """Walks that never come next to an earlier star, so that each is its own shortest path."""
    for _ in range(DRAWS):
        chain = [chance.choice(list(sky.stars))]
        passed = set(chain)
        while onward := sorted(set(sky.stars[chain[-1]].reach) - passed):
            passed.update(onward)
            chain.append(roomy_star(sky, onward, chance))
            yield list(chain)


def routes(sky, chance):
    """Chains between two of the stars that are furthest apart."""
    furthest_first = sorted(combinations(sky.stars, 2), key=lambda pair: -sky.square(*pair))
    furthest = [set(pair) for pair in furthest_first[:FURTHEST_PAIRS]]
    return [chain for chain in chains(sky, chance) if {chain[0], chain[-1]} in furthest]


def clumps(sky, chance):
    for _ in range(DRAWS // 100):
        clump = [chance.choice(list(sky.stars))]
        while near := sorted({other for star in clump for other in sky.stars[star].reach} - set(clump)):
            clump.append(roomy_star(sky, near, chance))
            yield list(clump)


def roomy_star(sky, stars, chance):
    return chance.choices(stars, [sky.stars[star].size ** 2 for star in stars])[0]


def easiest_to_hold(sky, shapes, sizes, each):
    """Of each size, those with the fewest small stars."""
    distinct = sorted({"".join(sorted(shape)) for shape in shapes})
    distinct.sort(key=lambda stars: sum(60 // sky.stars[star].size for star in stars))
    for size in sizes:
        yield from [stars for stars in distinct if len(stars) == size][:each]


def family(name):
    sky = sky_of(name)
    chance = Random(name)
    shapes = [
        *easiest_to_hold(sky, loops(sky), LOOP_SIZES, LOOPS_OF_A_SIZE),
        *easiest_to_hold(sky, chains(sky, chance), CHAIN_SIZES, CHAINS_OF_A_SIZE),
        *easiest_to_hold(sky, routes(sky, chance), ROUTE_SIZES, ROUTES_OF_A_SIZE),
        *easiest_to_hold(sky, clumps(sky, chance), CLUMP_SIZES, CLUMPS_OF_A_SIZE),
    ]
    lists = {FixedList(stars, chance.choice(PACES)) for stars in shapes}
    if name == "standard":
        lists.add(KNOWN_LOOP)
    return sorted(lists)


def wins_token(name, player, six, seed):
    seat, result = one_against_six(sky_of(name), player, six, seed)
    return seat in result.tokens


def tokens(pool, name, players, seeds, six=stand_in.choose_slip):
    playing = [(player, pool.submit(wins_token, name, player, six, seed)) for player in players for seed in seeds]
    return Counter(player for player, match in playing if match.result())


def best_list(pool, name, players):
    won = Counter()
    seeds = count()
    for matches, going_on in HEATS:
        won += tokens(pool, name, players, list(islice(seeds, matches)))
        players = sorted(players, key=lambda player: -won[player])[:going_on]
    return players[0]


def report(pool, name, player, seeds, six=stand_in.choose_slip):
    won = tokens(pool, name, [player], seeds, six)[player]
    print(f"  {player}: a token in {won} of {len(seeds)}, or {won / len(seeds):.1%}", flush=True)


def main(names):
    with ProcessPoolExecutor() as pool:
        for name in names:
            players = family(name)
            print(f"{sky_of(name).name}: the best of {len(players)} lists (target: 40% at most)", flush=True)
            report(pool, name, best_list(pool, name, players), FRESH_SEEDS)
        if "standard" in names:
            print("The known loop, against today's stand-ins and then the release's")
            report(pool, "standard", KNOWN_LOOP, KNOWN_LOOP_SEEDS)
            report(pool, "standard", KNOWN_LOOP, KNOWN_LOOP_SEEDS, as_released)


if __name__ == "__main__":
    main(sys.argv[1:] or MAPS)
