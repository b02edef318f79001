"""Every bid counts once and every post arrives once, whenever the process dies or a request fails."""

import sqlite3
import sys
from contextlib import closing

import pytest

from tests.rig.front import Fault


def is_receipt(request):
    return "**Placed in round" in request.text


async def test_a_receipted_bid_survives_sigkill(rig, table):
    rig.world.write(table.players[0], "bid A5 K3")
    await table.sees("Alpha", "Placed")
    rig.kill()
    await rig.start()
    await rig.reply(table.command("host close"))
    await rig.delivered()
    assert table.revealed() == [{"A": 5, "K": 3}, {}, {}]
    assert len(table.texts("Alpha", "Placed")) == len(table.texts("host-log", "placed")) == 1


@pytest.mark.parametrize("sent", [False, True], ids=["before sending", "between sending and recording"])
async def test_a_crash_and_an_outage_past_the_nonce_window(rig, table, sent):
    rig.front.fail_once(Fault("kill", after=sent), is_receipt)
    rig.world.write(table.players[0], "bid A5 K3")
    await rig.exit_code()
    assert len(table.texts("Alpha")) == sent
    rig.world.age_nonces()
    await rig.start()
    await rig.delivered()
    assert len(table.texts("Alpha")) == len(table.events("placed")) == 1


async def test_the_nonce_covers_a_post_that_lands_after_the_history_was_read(rig, table):
    rig.front.fail_once(Fault("kill"), is_receipt)
    rig.world.write(table.players[0], "bid A5 K3")
    await rig.exit_code()
    slow = next(filter(is_receipt, rig.front.requests))
    rig.front.fail_once(
        None, lambda again: is_receipt(again) and rig.world.answer("POST", slow.path, {}, slow.body, [])
    )
    await rig.start()
    await rig.delivered()
    assert sum(map(is_receipt, rig.front.requests)) == 2
    assert len(table.texts("Alpha")) == 1


@pytest.mark.parametrize("fault", [Fault(503, True), Fault("drop", True), Fault(500, True), Fault(429)], ids=str)
async def test_a_failed_request_neither_doubles_nor_reorders(rig, table, fault):
    rig.front.fail_once(fault, is_receipt)
    for text in ("bid A5", "bid B4"):
        rig.world.write(table.players[0], text)
    await table.sees("Alpha", "B4")
    await rig.delivered()
    assert rig.front.injected == [fault]
    assert [text.splitlines()[0][-4:] for text in table.texts("Alpha")] == ["`A5`", "`B4`"]


async def test_a_post_is_not_mistaken_for_its_twin_in_the_history(rig, table):
    rig.world.write(table.players[0], "bid A99")
    await table.sees("Alpha", "Not placed")
    rig.front.fail_once(Fault(503), lambda request: "**Not placed" in request.text)
    rig.world.write(table.players[0], "bid A99")
    await rig.until(lambda: rig.front.injected)
    await rig.delivered()
    first, second = table.texts("Alpha")
    assert first == second


async def test_a_post_is_found_under_pages_of_later_talk(rig, table):
    rig.front.fail_once(Fault("kill", after=True), lambda request: "Round 1 revealed" in request.text)
    table.command("host close")
    await rig.exit_code()
    for _ in range(150):
        rig.world.backend.create_message(table.places["announcements"], table.host, "Well!")
    rig.world.age_nonces()
    await rig.start()
    await rig.delivered()
    assert [len(table.texts(where, "ound 1")) for where in table.channels] == [1] * 10


async def test_more_than_a_page_of_missed_messages_is_read_in_order(rig, table):
    rig.kill()
    for text in ("bid A5", *(f"dear diary {'!' * number}" for number in range(98)), "bid B4"):
        rig.world.write(table.players[0], text)
    for _ in range(20):
        rig.world.write(table.players[0], "and now it is a flood")
    await rig.start()
    await table.sees("Alpha", "over 100 messages")
    assert [event.slip.bids for event in table.events("placed")] == [{"A": 5}, {"B": 4}]
    assert ["Placed" in text for text in table.texts("Alpha")] == [True, True, False]


async def test_a_repeated_event_acts_once(rig, table):
    rig.gateway.copies = lambda event: 2
    rig.world.write(table.players[0], "bid A2")
    await rig.reply(table.command("bid", table.players[1], bids="B3"))
    await rig.reply(table.command("host close"))
    await rig.delivered()
    assert table.revealed() == [{"A": 2}, {"B": 3}, {}]
    assert len(table.events("closed")) == 1
    assert [len(table.texts(name)) for name in ("Alpha", "Bravo", "Charlie")] == [2, 2, 1]


async def test_a_bid_refused_by_a_locked_database_stays_unplaced_after_a_restart(rig, table):
    rig.expected = ("database is locked",)
    with closing(sqlite3.connect(rig.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        rig.world.write(table.players[0], "bid A5")
        await table.sees("Alpha", "Not placed")
    rig.kill()
    await rig.start()
    rig.world.write(table.players[0], "bid B4")
    await table.sees("Alpha", "B4")
    assert [event.slip.bids for event in table.events("placed")] == [{"B": 4}]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files")
async def test_a_disk_that_takes_no_more_gives_no_receipt_and_then_recovers(rig, table):
    import resource

    rig.expected = ("was not saved",)
    rig.world.write(table.players[0], "bid A5")
    await table.sees("Alpha", "A5")
    await rig.delivered()
    usual = resource.prlimit(rig.process.pid, resource.RLIMIT_FSIZE)
    full = rig.database.with_name("stars.db-wal").stat().st_size + 5000  # room for part of a transaction
    resource.prlimit(rig.process.pid, resource.RLIMIT_FSIZE, (full, usual[1]))
    rig.world.write(table.players[0], "bid B4")
    await table.sees("Alpha", "Not placed")
    resource.prlimit(rig.process.pid, resource.RLIMIT_FSIZE, usual)
    rig.world.write(table.players[0], "bid C3")
    await rig.reply(table.command("host close"))
    assert table.revealed() == [{"A": 5, "C": 3}, {}, {}]
    assert table.texts("Alpha", "B4") == []
