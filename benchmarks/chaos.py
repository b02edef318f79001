"""Whole matches under kills and faults, against the same undisturbed: python -m benchmarks.chaos [SEED]"""

import asyncio
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rig import chaos
from tests.rig.processes import Forker

KILLS, FAULTS = 200, 1000
KINDS = ("lost", "doubled", "leaked", "out of order", "different", "logged error")
_AT_ONCE, _MOST_RUNS = 2, 20


async def measure(folder, spawn, first_seed):
    findings, faults, totals = [], Counter(), Counter()
    for start in range(first_seed, first_seed + _MOST_RUNS, _AT_ONCE):
        runs = (chaos.run(folder, spawn, seed) for seed in range(start, start + _AT_ONCE))
        for found, injected, counted in await asyncio.gather(*runs):
            findings, faults, totals = findings + found, faults + injected, totals + counted
        print(", ".join(f"{number} {name}" for name, number in totals.items()), flush=True)
        if totals["kills"] >= KILLS and faults.total() >= FAULTS:
            break
    return findings, faults


def main(seed=1):
    with TemporaryDirectory() as folder, Forker() as spawn:
        findings, faults = asyncio.run(measure(Path(folder), spawn, seed))
    print(f"{faults.total()} faults:", ", ".join(f"{number} {name}" for name, number in faults.most_common()))
    for kind, what in findings[:50]:
        print(f"{kind}: {what}")
    found = Counter(kind for kind, _ in findings)
    print(", ".join(f"{found[kind]} {kind}" for kind in KINDS), "(target: 0 of each)")
    return bool(findings)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
