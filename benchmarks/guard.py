"""What the host log's guard costs when a full cast writes at once: python -m benchmarks.guard [PLAYERS [SECONDS]]

Each player writes one diary message, at even steps over those SECONDS. Then they all do so again.
"""

import asyncio
import re
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.audience import HOST_LOG
from tests.rig.rig import Rig
from tests.rig.table import Table, offline

TARGET = 6
_QUIET = 6
"""Seconds. Longer than a channel's rate limit lasts."""


async def burst(table, seconds, text):
    """Every request that it caused, and the seconds from the first message to the last copy in the host log."""
    rig = table.rig
    seen = len(rig.front.requests)
    start = time.monotonic()
    for account in table.players:
        rig.world.write(account, text)
        await asyncio.sleep(seconds / len(table.players))
    await rig.until(lambda: len(table.texts(HOST_LOG, text)) == len(table.players), 300, 0.1)
    took = time.monotonic() - start
    await _settled(rig)
    return rig.front.requests[seen:], took


async def _settled(rig):
    await rig.delivered(300)
    await rig.until(lambda: time.monotonic() - rig.front.requests[-1].at > _QUIET, 300, 0.1)


async def measure(folder, players, seconds):
    async with Rig(folder, lifelike=True) as rig:
        table = Table(rig, players=players)
        async with offline(rig, posted=False) as hosting:
            await table.begin(hosting)
        await rig.start()
        await rig.caught_up(players)
        await _settled(rig)
        # The bot learns of a host only now, so the first burst pays for adding them to every thread.
        await rig.reply(table.command("host status"))
        return {
            "First": await burst(table, seconds, "Dear diary, I trust nobody"),
            "Second": await burst(table, seconds, "Dear diary, I was right"),
        }


def _route(request):
    return f"{request.method} {re.sub('[0-9]+', 'ID', request.path)}"


def _report(bursts, players):
    for name, (requests, took) in bursts.items():
        each = len(requests) / players
        print(f"{name} burst: {len(requests)} requests, or {each:.2f} a message (target: {TARGET})")
        print(f"  All copied {took:.1f} s after the first message")
        for route, times in Counter(map(_route, requests)).most_common():
            print(f"  {times:4} {route}")


def main(players=20, seconds=10):
    with TemporaryDirectory() as folder:
        _report(asyncio.run(measure(Path(folder), players, seconds)), players)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
