"""From a bid or a submission to its receipt, beside a bare bot: python -m benchmarks.receipts [BIDS]"""

import asyncio
import sys
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.rig.hosted import HostedTable
from tests.rig.rig import Rig
from tests.rig.table import Table, offline, slip, written

PAUSE = 0.15
"""Between messages, so that their requests, with those for the host log, stay under the rate limit."""


async def receipt_time(rig, account, text, pause=PAUSE, receipt="Placed", channel=None):
    """Seconds from the gateway's event to the receipt's arrival at the front."""
    path, seen = f"/channels/{channel or rig.world.confessional(account)}/messages", len(rig.front.requests)
    rig.world.write(account, text, channel)
    sent = time.monotonic()
    await asyncio.sleep(pause)
    answers = await rig.until(
        lambda: [each for each in rig.front.requests[seen:] if each.path == path and receipt in each.text]
    )
    return answers[0].at - sent


async def measure(folder, bids):
    """The times for bids, for submissions and for the bare bot."""
    async with Rig(folder / "real") as real, Rig(folder / "bare") as bare:
        servers = range(-(-bids // 7))
        tables = [Table(real, f"Server {number}", 7) for number in servers]
        hosted = [HostedTable(real, f"Hosted {number}", 7) for number in servers]
        async with offline(real) as hosting:
            for table, by_hand in zip(tables, hosted, strict=True):
                await table.begin(hosting)
                await by_hand.begin(hosting, seed=1)
        bidders = [account for table in tables for account in table.players]
        submitters = [account for table in hosted for account in table.players]
        stranger = Table(bare).players[0]
        await asyncio.gather(real.start(), bare.start(module="tests.rig.bare_bot"))
        await real.caught_up(len(bidders) + len(submitters))
        await asyncio.sleep(1)
        chance = Random(1)
        placed, submitted, theirs = [], [], []
        for bidder, submitter in zip(bidders[:bids], submitters, strict=False):
            text = written(slip(chance))
            placed.append(await receipt_time(real, bidder, f"bid {text}"))
            theirs.append(await receipt_time(bare, stranger, f"bid {text}"))
            submitted.append(await receipt_time(real, submitter, f"submit {text}", receipt="Submitted"))
            theirs.append(await receipt_time(bare, stranger, f"submit {text}"))
        return placed, submitted, theirs


def main(bids=280):
    with TemporaryDirectory() as folder:
        placed, submitted, theirs = asyncio.run(measure(Path(folder), bids))
    for name, times in (("A bid", placed), ("A submission", submitted), ("A bare bot", theirs)):
        print(
            f"{name}: median {median(times) * 1000:.2f} ms, 95th percentile {quantiles(times, n=20)[-1] * 1000:.2f} ms"
        )
    print(f"A bid takes {median(placed) / median(theirs):.2f} times the bare bot's median, over {bids} (target: 2)")
    print(f"A submission takes {median(submitted) / median(placed):.2f} times a bid's median (target: 1)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
