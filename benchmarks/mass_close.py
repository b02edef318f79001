"""Matches of 7 that all close in the same second: python -m benchmarks.mass_close [MATCHES [IDLE [TIED]]]

IDLE players in each match have not bid, and TIED have confessional channels.
Requests take 150 ms, and a channel takes 5 posts in 5 s.
"""

import asyncio
import re
import sys
import time
from collections import Counter
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from discord.utils import utcnow

from benchmarks.receipts import receipt_time
from bot.game import GRACE
from tests.rig.front import PER_SECOND
from tests.rig.processes import cpu_seconds, peak_megabytes
from tests.rig.rig import Rig
from tests.rig.table import Table, offline, slip, written

POSTS = 13
"""For each match: five sizes, the announcement and seven briefings. The last eight carry a picture."""
SEATS = 7
"""A close first reads the history of each, and of each confessional channel."""


def is_reveal(request):
    return request.status == 200 and request.text.startswith(("## Round 1 ", "## After round 1 "))


async def keep_bidding(rig, tables, times):
    """Players in other matches type a bid every 4 s."""
    chance = Random(2)
    for table in tables:
        for account in table.players:
            times.append(await receipt_time(rig, account, f"bid {written(slip(chance))}", 4))


async def keep_asking(tables, asked):
    """Players in the closing matches use /status four times a second."""
    chance = Random(3)
    for _ in range(4000):
        table = chance.choice(tables)
        asked[table.command("status", chance.choice(table.players)).id] = time.monotonic()
        await asyncio.sleep(0.25)


async def measure(folder, matches, idle, tied):
    async with Rig(folder, lifelike=True) as rig:
        tables = [Table(rig, f"Server {number}", SEATS) for number in range(matches + 8)]
        closing, others, chance = tables[:matches], tables[matches:], Random(1)
        # Time to fill the database, and for the bot to start and read each player's history.
        deadline = utcnow() + timedelta(seconds=20 + len(tables) * 0.25 + matches * tied / PER_SECOND)
        async with offline(rig) as hosting:
            for table in closing:
                if tied:
                    await table.tie(hosting, range(tied))
                await table.begin(hosting, deadline)
                for account in table.players[idle:]:
                    await table.place(hosting, account, slip(chance))
            for table in others:
                await table.begin(hosting)
        await rig.start()
        await rig.caught_up(len(tables) * SEATS + matches * tied)
        assert utcnow() < deadline, "The bot was not ready in time. Run this on a quieter machine."
        await asyncio.sleep((deadline + GRACE - utcnow()).total_seconds() - 0.01)

        start, seen, cpu, receipts, asked = time.monotonic(), len(rig.front.requests), cpu_seconds(rig.process), [], {}
        meanwhile = asyncio.gather(keep_bidding(rig, others, receipts), keep_asking(closing, asked))
        await rig.until(lambda: sum(map(is_reveal, rig.front.requests[seen:])) >= matches * POSTS, 1800, 1)
        meanwhile.cancel()
        await asyncio.gather(meanwhile, return_exceptions=True)
        await asyncio.sleep(3)

        requests = rig.front.requests[seen:]
        end = max(request.at for request in requests if is_reveal(request))
        limited = [request for request in requests if request.is_limited and request.at <= end]
        acknowledged = {
            int(request.path.split("/")[2]): request.at
            for request in requests
            if request.path.startswith("/interactions") and request.status == 200
        }
        waits = [acknowledged.get(number, float("inf")) - sent for number, sent in asked.items()]
        needed = matches * (POSTS + SEATS + tied)
        took, alone = end - start, needed / PER_SECOND
        print(f"{matches} matches revealed in {took:.1f} s, with {cpu_seconds(rig.process) - cpu:.0f} s of CPU")
        print(f"Their {needed} posts and reads alone need {alone:.1f} s: {took / alone:.3f} times that (target: 1.15)")
        print(
            f"{len(limited)} requests in all, with the other bids; "
            f"{sum(each.status == 429 for each in limited)} met a 429"
        )
        kinds = Counter(f"{each.method} {re.sub('[0-9]+', '#', each.path)}" for each in limited)
        print("For each match:", ", ".join(f"{number / matches:.1f} {kind}" for kind, number in kinds.most_common()))
        print(f"{rig.gateway.roll_calls} roll calls over the gateway")
        print(f"{len(receipts)} receipts meanwhile: median {median(receipts):.3f} s, slowest {max(receipts):.3f} s")
        print(
            f"{len(waits)} commands acknowledged: median {median(waits):.3f} s, slowest {max(waits):.3f} s (target: 1)"
        )
        print(f"Peak memory: {peak_megabytes(rig.process):.0f} MB (target: 250)")
        assert " ERROR " not in rig.log, rig.log


def main(matches=500, idle=0, tied=0):
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), matches, idle, tied))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
