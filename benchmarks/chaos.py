"""Whole matches under kills and faults: python -m benchmarks.chaos [SEED [KILLS [FAULTS [STORMS]]]]

STORMS run at once, each with its own bot. When there have been enough KILLS and other FAULTS, the storms clear and the
matches under way are played to their end. A run that fails keeps its files, and says where.
"""

import asyncio
import sys
import time
from collections import Counter
from itertools import count

from tests.rig import chaos
from tests.rig.evidence import kept_on_failure
from tests.rig.processes import Forker
from tests.rig.storm import Weather

KILLS, FAULTS, STORMS = 1000, 5000, 12
KINDS = ("lost", "doubled", "leaked", "out of order", "different", "false alarm", "logged error")
_MOST_SHOWN = 50


async def measure(folder, spawn, first_seed, weather, storms):
    findings = []
    totals = Counter()
    seeds = count(first_seed)

    async def storm_after_storm():
        while not weather.is_clear:
            seed = next(seeds)
            found, played = await chaos.run(folder, spawn, seed, weather, chaos.Size())
            findings.extend((kind, f"seed {seed}, {what}") for kind, what in found)
            totals.update(played)
            so_far = f"{weather.kills} kills and {weather.faults.total()} faults so far"
            print(f"Seed {seed}: {len(found)} findings. {so_far}", flush=True)

    async with asyncio.TaskGroup() as group:
        for _ in range(storms):
            group.create_task(storm_after_storm())
    return findings, totals


def _listed(counts):
    return ", ".join(f"{number} {name}" for name, number in counts.most_common())


def _report(findings, totals, weather, seconds):
    print(f"Played in {seconds:.0f} s: {_listed(totals)}")
    print(f"{weather.kills} kills, and {weather.faults.total()} other faults: {_listed(weather.faults)}")
    for kind, what in findings[:_MOST_SHOWN]:
        print(f"{kind}: {what}")
    found = Counter(kind for kind, _ in findings)
    print(", ".join(f"{found[kind]} {kind}" for kind in KINDS), "(target: 0 of each)")


def main(seed=1, kills=KILLS, faults=FAULTS, storms=STORMS):
    weather = Weather(kills, faults)
    start = time.monotonic()
    with kept_on_failure() as folder, Forker() as spawn:
        findings, totals = asyncio.run(measure(folder, spawn, seed, weather, storms))
        _report(findings, totals, weather, time.monotonic() - start)
        if findings:
            sys.exit(1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
