"""A receipt in a confessional channel, beside a private one: python -m benchmarks.channel_receipts [BIDS [LIFELIKE]]

With LIFELIKE as 1, requests take 150 ms. With 0 they take none, which leaves the bot's own work.
"""

import asyncio
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.receipts import receipt_time
from tests.rig.rig import Rig
from tests.rig.table import Table, offline, slip, written

SEATS = 7
PAUSE = 0.75
"""Between bids, so that the last one's requests are over and the rate limit plays no part."""


async def measure(folder, bids, lifelike):
    """The times in private and in channels. The two take turns, and no server has two bids running."""
    async with Rig(folder, lifelike=lifelike) as rig:
        servers = range(-(-bids // SEATS))
        pairs = [(Table(rig, f"Private {each}", SEATS), Table(rig, f"Tied {each}", SEATS)) for each in servers]
        async with offline(rig) as hosting:
            for private, tied in pairs:
                await tied.tie(hosting, range(SEATS))
                await tied.begin(hosting)
                await private.begin(hosting)
        await rig.start()
        await rig.caught_up(3 * SEATS * len(pairs))
        await asyncio.sleep(1)
        chance = Random(1)
        in_private, in_channels = [], []
        turns = [(seat, *pair) for seat in range(SEATS) for pair in pairs]
        for seat, private, tied in turns[:bids]:
            text = f"bid {written(slip(chance))}"
            channel = tied.own_channels[tied.names[seat]]
            in_private.append(await receipt_time(rig, private.players[seat], text, PAUSE))
            in_channels.append(await receipt_time(rig, tied.players[seat], text, PAUSE, channel=channel))
        return in_private, in_channels


def main(bids=140, lifelike=1):
    with TemporaryDirectory() as folder:
        in_private, in_channels = map(median, asyncio.run(measure(Path(folder), bids, bool(lifelike))))
    print(
        f"Medians of {bids} bids each: {in_private * 1000:.2f} ms in private, {in_channels * 1000:.2f} ms in channels"
    )
    print(f"A receipt in a channel takes {in_channels / in_private:.2f} times a private one (target: 1.1)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
