"""A round closes once, and never on messages that the bot has not read."""

import asyncio
from datetime import timedelta

import pytest
from discord.utils import snowflake_time, time_snowflake

from bot.game import GRACE
from tests.rig.deadlines import THE_MINIMUM, near_a_deadline, reach
from tests.rig.front import Fault
from tests.rig.table import Table, offline
from tests.rig.world import buttons

HOUR = timedelta(hours=1)
SECOND = timedelta(seconds=1)


async def test_a_hosts_close_racing_the_deadline(rig):
    tables, deadline = await near_a_deadline(rig, 4)
    for table in tables:
        rig.world.write(table.players[0], "bid A5 B5")
    commands = []
    for table, early in zip(tables, (0.2, 0.02, 0.005, 0), strict=True):
        await reach(rig, deadline + GRACE - timedelta(seconds=early))
        commands.append(table.command("host close"))
    for table, command in zip(tables, commands, strict=True):
        await rig.reply(command)
        await table.sees("announcements", "Round 1 revealed")
        assert table.revealed() == [{"A": 5, "B": 5}, {}, {}]
        assert len(table.events("closed")) == 1


async def test_a_hosts_close_racing_bids(rig, table):
    rig.world.write(table.players[0], "bid A5")
    await asyncio.sleep(0.002)  # Discord's timestamps count milliseconds
    close = table.command("host close")
    rig.world.write(table.players[1], "bid B4")
    await rig.reply(close)
    (answer,) = await table.sees("Bravo", "B4")
    preview = await rig.reply(table.command("host close"))
    assert len(table.events("closed")) == 1
    rig.world.click(table.host, preview, buttons(preview)["Confirm"])
    await table.sees("announcements", "Round 2 revealed")
    first = table.revealed(1)
    assert first[0] == {"A": 5}
    if first[1]:
        assert first[1] == {"B": 4}
        assert "Placed in round 1" in answer
    else:
        assert "Not placed yet" in answer
    assert table.revealed(2) == [{}, {}, {}]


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
    await reach(rig, deadline + GRACE * 1.1)
    assert table.events("closed") == []
    rig.front.fail_once(Fault(503), lambda request: request.reads_history)
    rig.gateway.answering.set()
    await table.sees("announcements", "Round 1 revealed")
    assert table.revealed() == [{"A": 5}, {}, {}]
    assert rig.gateway.resumes == len(rig.front.injected) == 1


async def test_a_slip_sent_into_a_silent_connection_counts(rig):
    (table,), deadline = await near_a_deadline(rig, bids=THE_MINIMUM)
    rig.gateway.silence()
    assert rig.world.write(table.players[0], "bid C3").id < time_snowflake(deadline)
    await table.sees("announcements", "Round 1 revealed")
    assert rig.gateway.is_silent
    assert table.revealed() == [{**THE_MINIMUM, "C": 3}, THE_MINIMUM, THE_MINIMUM]

    rig.gateway.drop()
    rig.world.write(table.players[0], "round 2: bid D4")
    await table.sees("Alpha", "D4")
    assert len(table.texts("Alpha", "`C3`\n")) == 1  # its event came with the resume, and did nothing more
    assert table.events("offered") == []


async def test_a_close_waits_while_one_history_cannot_be_read(rig):
    (table,), _ = await near_a_deadline(rig, bids=THE_MINIMUM)
    rig.gateway.silence()
    rig.world.write(table.players[2], "bid C3")
    path = f"/channels/{table.channels['Charlie']}/messages"
    rig.front.fault_for = lambda request: Fault(503) if request.reads_history and request.path == path else None
    await rig.until(lambda: rig.log.count("is held up") >= 2)
    assert table.events("closed") == []
    rig.front.fault_for = lambda request: None
    await table.sees("announcements", "Round 1 revealed")
    assert table.revealed() == [THE_MINIMUM, THE_MINIMUM, {**THE_MINIMUM, "C": 3}]


@pytest.mark.parametrize("seconds", [10, -10], ids=["fast", "slow"])
async def test_a_deadline_goes_by_discords_clock(rig, seconds):
    rig.world.machine_ahead = timedelta(seconds=seconds)
    (table,), deadline = await near_a_deadline(rig)
    reads = []
    rig.front.fault_for = lambda request: reads.append(rig.world.now()) if request.reads_history else None
    assert rig.world.write(table.players[0], "bid A5").id < time_snowflake(deadline)
    await reach(rig, deadline + timedelta(milliseconds=2))
    rig.world.write(table.players[1], "bid B4")
    await table.sees("announcements", "Round 1 revealed")
    assert table.revealed() == [{"A": 5}, {}, {}]
    assert table.events("deadline_moved") == []
    # By the bot's own record it closed between the last read and the reveal, give or take the Date header's second.
    (closed,) = table.events("closed")
    reveal = rig.world.posts(table.places["announcements"])[0]
    assert deadline < reads[-1]
    assert reads[-1] - SECOND < closed.at < snowflake_time(reveal.id) + SECOND


async def test_a_deadline_missed_while_down_is_extended(rig):
    table, deadline = Table(rig), rig.world.now() + timedelta(seconds=0.2)
    async with offline(rig) as hosting:
        await table.begin(hosting, deadline)
    await reach(rig, deadline)
    await rig.start()
    for where in ("announcements", "Alpha", "Bravo", "Charlie"):
        await table.sees(where, "I was offline for at least")
    (moved,) = table.events("deadline_moved")
    assert moved.deadline - moved.at == HOUR / 4
    assert table.events("closed") == []


async def test_the_clock_acts_only_after_missed_messages_are_read(rig):
    table = Table(rig)
    async with offline(rig) as hosting:
        await table.begin(hosting, rig.world.now() + HOUR / 6, began=rig.world.now() - HOUR)
    rig.world.write(table.players[0], "bid A5 B5")
    path = f"/channels/{table.channels['Alpha']}/messages"
    rig.front.fail_once(Fault(503), lambda request: request.path == path)
    await rig.start()
    await table.sees("Bravo", "Reminder")
    assert [event.seats for event in table.events("reminded")] == [(1, 2)]
