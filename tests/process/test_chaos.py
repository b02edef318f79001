import asyncio
import tempfile
from collections import Counter

import pytest

from bot.games.stars.rules.bids import Slip
from tests.rig import chaos, twin
from tests.rig.audit import RESTORED, audit, false_alarms
from tests.rig.evidence import kept_on_failure
from tests.rig.players import BUY_ROUND, Script
from tests.rig.queued import keep_copies
from tests.rig.rig import Rig
from tests.rig.storm import Weather
from tests.rig.table import Table, offline

SMALL = chaos.Size(
    players=3,
    sparks=20,
    spies=(True,),
    saturn_turns=4,
    round_seconds=2,
    timed_collections=1,
    short_life=1,
    lifelike=False,
)


async def test_a_short_chaos_run(forker):
    weather = Weather(kills_wanted=6, faults_wanted=20)
    with kept_on_failure() as folder:
        findings, totals = await chaos.run(folder, forker, 1, weather, SMALL)
        assert findings == []
        assert weather.kills > 0 < weather.faults.total()
        assert all(totals[each] for each in ("timed closes", "closes by hand", "purchases", "votes", "Saturn moves"))
        assert all(totals[each] for each in ("submissions", "timed collections", "publications", "champions"))
        assert all(totals[each] for each in ("messages in own channels", "posts in own channels"))
        assert all(totals[each] for each in ("retreats from a rival", "reserve slips placed"))
        assert totals["reads refused with 50001"] > 0 < totals["reads refused with 10003"]
        assert totals["files refused with 20009"] > 0 < totals["files refused with 400001"]


async def test_only_a_failed_run_keeps_its_files_and_it_says_where(tmp_path, forker, monkeypatch, capsys):
    async def failing_run():
        with kept_on_failure() as folder:
            async with Rig(folder, forker) as rig:
                table = Table(rig)
                async with offline(rig) as hosting:
                    await table.begin(hosting)
                await rig.start()
                rig.world.write(table.players[0], "bid A5")
                await table.sees("Alpha", "Placed")
                raise TimeoutError

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with kept_on_failure() as folder:
        (folder / "bot.log").touch()
    with pytest.raises(TimeoutError):
        await failing_run()
    (kept,) = tmp_path.iterdir()
    assert str(kept) in capsys.readouterr().err
    assert {"stars.db", "bot.log"} <= {path.name for path in kept.iterdir()}
    assert "Placed" in (kept / "requests.jsonl").read_text()
    assert "bid A5" in (kept / "messages.jsonl").read_text()


async def test_the_audit_notices_what_it_is_for(tmp_path, forker):
    async def played(rig):
        table = Table(rig, players=2)
        async with offline(rig, posted=False) as hosting:
            keep_copies(rig)
            await table.tie(hosting, [1])
            await table.begin(hosting, starting_sparks=10, buy_rounds=(BUY_ROUND,))
        await rig.start()
        script = Script(table, 1)
        await script.play()
        await rig.delivered()
        return script

    def kinds(findings):
        return Counter(kind for kind, _ in findings)

    async with Rig(tmp_path / "one", forker) as one, Rig(tmp_path / "other", forker) as other:
        one.world.refusals.begin()
        script, calm = await asyncio.gather(played(one), played(other))
    table = script.table
    assert [*audit(script), *twin.compare(table, calm.table)] == []

    posted = one.world.ever_posted
    posted[table.places["size-1"]].pop()
    posted[table.places["size-2"]].append(posted[table.places["size-2"]][0])
    posted[table.places["size-3"]].reverse()
    assert (
        kinds(audit(script)) == kinds(twin.compare(table, calm.table)) == {"lost": 1, "doubled": 1, "out of order": 1}
    )

    word, *_ = calm.diaries
    other.world.answer("POST", f"/channels/{calm.table.general}/messages", {}, {"content": word}, [])
    assert kinds(audit(calm)) == {"leaked": 1}
    assert list(false_alarms(other)) == []
    other.world.answer("POST", f"/channels/{calm.table.general}/messages", {}, {"content": RESTORED}, [])
    assert kinds(false_alarms(other)) == {"false alarm": 1}
    calm.diaries.clear()
    channel = calm.table.own_channels["Bravo"]
    other.world.let_read(channel, calm.table.players[0])
    other.world.answer("POST", f"/channels/{channel}/messages", {}, {"content": "Placed"}, [])
    assert kinds(audit(calm)) == {"leaked": 1, "doubled": 1}
    calm.votes.append((0, 1))
    calm.said["Alpha"].append("Hello?")
    calm.slips[1, 0].append(Slip(bids={"R": 1}))
    lost = {what.partition(":")[0] for kind, what in audit(calm) if kind == "lost"}
    assert lost == {"the votes", "what Alpha said", "the slips of seat 0 in round 1", "the reveal of seat 0 in round 1"}
