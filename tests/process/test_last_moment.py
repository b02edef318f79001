"""A slip that the timed script writes at the last moment is judged by Discord's timestamp."""

import time
from datetime import timedelta

from bot.games.stars.rules.bids import Slip
from tests.rig.audit import audit_slips
from tests.rig.deadlines import near_a_deadline
from tests.rig.players import TimedScript

ALPHA_WAITS = 0
"""With this seed, Alpha writes at the last moment."""
JUST = timedelta(milliseconds=5)


async def test_a_slip_that_a_stall_makes_late_is_not_called_lost(rig, monkeypatch):
    (table,), deadline = await near_a_deadline(rig)
    write = rig.world.write
    stalled = []

    def write_after_a_stall(account, text, channel, **options):
        if account == table.players[0]:
            stalled.append(text)
            time.sleep(max(0, (deadline + JUST - rig.world.now()).total_seconds()))
        return write(account, text, channel, **options)

    monkeypatch.setattr(rig.world, "write", write_after_a_stall)
    script = TimedScript(table, ALPHA_WAITS)
    await script.play_round(1)
    assert stalled[0].startswith("round 1: bid")
    assert table.revealed()[0] == {}
    assert list(audit_slips(script)) == []


async def test_a_slip_that_was_in_time_and_did_not_count_is_lost(rig):
    (table,), _ = await near_a_deadline(rig)
    script = TimedScript(table, ALPHA_WAITS)
    script.write(1, 0, "This places nothing", Slip(bids={"R": 1}))
    await script.play_round(1)
    assert ("lost", "the slips of seat 0 in round 1: ('R1',)") in audit_slips(script)
