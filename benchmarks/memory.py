"""The real process's peak memory through a whole episode: python -m benchmarks.memory [PLAYERS]"""

import asyncio
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.games.stars.rules.phase import Phase
from tests.rig.episode import open_season
from tests.rig.processes import peak_megabytes
from tests.rig.rig import Rig
from tests.rig.table import Table, offline, slip, written
from tests.rig.world import buttons

TARGET = 160


async def confirmed(table, name, label="Confirm", account=None, **options):
    answer = await table.rig.reply(table.command(name, account, **options))
    if label in buttons(answer):
        await table.rig.reply(table.world.click(account or table.host, answer, buttons(answer)[label]))
    await table.rig.delivered()


async def play_the_main_match(table):
    chance = random.Random(1)
    while (match := table.state()).phase is Phase.BIDDING:
        for account, sparks in zip(table.players, match.last.sparks, strict=True):
            if sparks:
                await table.rig.reply(table.command("bid", account, bids=written(slip(chance, min(sparks, 15)))))
        await confirmed(table, "host close")
    if match.phase is Phase.VOTING:
        for voter in match.result.tokens:
            await confirmed(table, "vote", account=table.players[voter], player=table.names[match.candidates[0]])
    assert table.state().phase.is_over


async def play_the_death_match(table):
    candidate = table.state().ended.candidate
    await confirmed(table, "season challenge")
    picks = buttons(table.world.posts(table.channels[table.names[candidate]])[-1])
    rival = next(seat for seat, name in enumerate(table.names) if name in picks)
    await confirmed(table, "season challenge", opponent=table.names[rival])
    (question,) = [each for each in table.world.posts(table.channels[table.names[rival]]) if "I begin" in buttons(each)]
    table.world.click(table.players[rival], question, buttons(question)["I begin"])
    await table.rig.until(lambda: table.world.posts(table.general))
    await confirmed(table, "saturn resign", "Resign", table.players[candidate])
    await table.sees("announcements", "leaves the season")


async def main(players=7):
    with TemporaryDirectory() as folder:
        async with Rig(Path(folder)) as rig:
            table = Table(rig, players=players)
            async with offline(rig) as hosting:
                await open_season(table, hosting, seed=1)
                await table.begin(hosting)
            await rig.start()
            print(f"Connected: {peak_megabytes(rig.process):.0f} MB")
            await play_the_main_match(table)
            print(f"After {table.state().last.round} rounds and the finale: {peak_megabytes(rig.process):.0f} MB")
            await play_the_death_match(table)
            print(f"After the Death Match: {peak_megabytes(rig.process):.0f} MB")
            for name in ("stars report", "host export"):
                assert (await rig.reply(table.command(name))).attachments
                print(f"After /{name}: {peak_megabytes(rig.process):.0f} MB (target: {TARGET})")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
