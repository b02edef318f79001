"""A round closes once, and never on messages that the bot has not read."""

import asyncio
from datetime import timedelta

from discord.utils import utcnow

from bot.game import GRACE
from tests.rig.front import Fault
from tests.rig.table import Table, offline

HOUR = timedelta(hours=1)


async def near_a_deadline(rig, tables=1):
    """Matches whose deadline is just ahead of a bot that is ready. A slow machine gets another try."""
    for seconds in (1.5, 5, 20):
        rig.kill()
        seated, deadline = [Table(rig) for _ in range(tables)], utcnow() + timedelta(seconds=seconds)
        async with offline(rig) as hosting:
            for table in seated:
                await table.begin(hosting, deadline, reminders=False)
        await rig.start()
        await rig.caught_up(len(rig.world.backend.dm_channels))
        if deadline - utcnow() > timedelta(seconds=0.3):
            return seated, deadline
    raise TimeoutError("The bot never started in time")


async def reach(time):
    await asyncio.sleep((time - utcnow()).total_seconds())


async def test_a_hosts_close_racing_the_deadline(rig):
    tables, deadline = await near_a_deadline(rig, 4)
    for table in tables:
        rig.world.write(table.players[0], "bid A5 B5")
    commands = []
    for table, early in zip(tables, (0.2, 0.02, 0.005, 0), strict=True):
        await reach(deadline + GRACE - timedelta(seconds=early))
        commands.append(table.command("host close"))
    for table, command in zip(tables, commands, strict=True):
        await rig.reply(command)
        await table.sees("announcements", "Round 1 revealed")
        assert table.revealed() == [{"A": 5, "B": 5}, {}, {}]
        # Only a command sent after the first reveal may close round 2.
        first, *later = table.events("revealed")
        assert all(event.at >= first.at and event.by for event in later)


async def test_a_hosts_close_racing_bids(rig, table):
    rig.world.write(table.players[0], "bid A5")
    await asyncio.sleep(0.002)  # Discord's timestamps count milliseconds
    close = table.command("host close")
    rig.world.write(table.players[1], "bid B4")
    await rig.reply(close)
    (receipt,) = await table.sees("Bravo", "Placed")
    await rig.reply(table.command("host close"))
    first, second = table.revealed(1), table.revealed(2)
    assert first[0] == {"A": 5}
    assert [first[1], second[1]] == ([{"B": 4}, {}] if "round 1:" in receipt else [{}, {"B": 4}])


async def test_a_close_finds_a_bid_whose_event_never_came(rig, table):
    rig.gateway.copies = lambda event: int(event != "MESSAGE_CREATE")
    rig.world.write(table.players[0], "bid A5")
    await rig.reply(table.command("host close"))
    assert table.revealed() == [{"A": 5}, {}, {}]


async def test_a_close_waits_out_a_gateway_drop_and_a_failed_read(rig):
    (table,), deadline = await near_a_deadline(rig)
    rig.gateway.answering.clear()
    rig.gateway.drop()
    rig.gateway.copies = lambda event: 0
    rig.world.write(table.players[0], "bid A5")
    await reach(deadline + GRACE * 1.1)
    assert table.events("closed") == []
    rig.front.fail_once(Fault(503), lambda request: request.reads_history)
    rig.gateway.answering.set()
    await table.sees("announcements", "Round 1 revealed")
    assert table.revealed() == [{"A": 5}, {}, {}]
    assert rig.gateway.resumes == len(rig.front.injected) == 1


async def test_a_deadline_missed_while_down_is_extended(rig):
    table, deadline = Table(rig), utcnow() + timedelta(seconds=0.2)
    async with offline(rig) as hosting:
        await table.begin(hosting, deadline)
    await reach(deadline)
    await rig.start()
    for where in ("announcements", "Alpha", "Bravo", "Charlie"):
        await table.sees(where, "I was offline at the deadline")
    (moved,) = table.events("deadline_moved")
    assert moved.deadline - moved.at == HOUR / 4
    assert table.events("closed") == []


async def test_the_clock_acts_only_after_missed_messages_are_read(rig):
    table = Table(rig)
    async with offline(rig) as hosting:
        await table.begin(hosting, utcnow() + HOUR / 6, began=utcnow() - HOUR)
    rig.world.write(table.players[0], "bid A5 B5")
    path = f"/channels/{table.channels['Alpha']}/messages"
    rig.front.fail_once(Fault(503), lambda request: request.path == path)
    await rig.start()
    await table.sees("Bravo", "Reminder")
    assert [event.seats for event in table.events("reminded")] == [(1, 2)]
