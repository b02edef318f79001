"""One refused read of a private chat is no reason to give up on it."""

import pytest

from tests.rig.front import Fault

PASSING = pytest.mark.parametrize("status", [403, 404])


@PASSING
async def test_a_close_finds_a_missed_bid_despite_a_refused_read(rig, table, status):
    rig.gateway.copies = lambda event: int(event != "MESSAGE_CREATE")
    rig.world.write(table.players[0], "bid A5")
    path = f"/channels/{table.channels['Alpha']}/messages"
    rig.front.fail_once(Fault(status), lambda request: request.reads_history and request.path == path)
    await rig.reply(table.command("host close"))
    assert rig.front.injected == [Fault(status)]
    assert table.revealed() == [{"A": 5}, {}, {}]


@PASSING
async def test_a_refused_look_for_an_unsure_post_is_not_taken_for_a_closed_chat(rig, table, status):
    path = f"/channels/{table.channels['Alpha']}/messages"
    faults = {"POST": Fault(503), "GET": Fault(status)}
    rig.front.fault_for = lambda request: faults.pop(request.method, None) if request.path == path else None
    rig.world.write(table.players[0], "bid A5")
    await rig.until(lambda: table.texts("Alpha", "Placed") or table.texts("host-log", "can't post"))
    assert faults == {}
    assert table.texts("host-log", "can't post") == []
