import asyncio

from tests.rig import chaos
from tests.rig.audit import audit
from tests.rig.players import Script
from tests.rig.rig import Rig
from tests.rig.table import Table, offline


async def test_a_short_chaos_run(tmp_path, forker):
    findings, faults, totals = await chaos.run(tmp_path, forker, 1, players=3, longest_life=1.5, starting_sparks=20)
    assert findings == []
    assert totals["kills"] > 0 < faults.total()


async def test_the_audit_notices_what_it_is_for(tmp_path, forker):
    async def played(rig):
        table = Table(rig, players=2)
        async with offline(rig) as hosting:
            await table.begin(hosting, starting_sparks=10)
        await rig.start()
        await (script := Script(table, 1)).play()
        await rig.delivered()
        return script

    async with Rig(tmp_path / "one", forker) as one, Rig(tmp_path / "other", forker) as other:
        script, calm = await asyncio.gather(played(one), played(other))
    assert list(audit(script, calm)) == []

    backend, places = one.world.backend, script.table.places
    backend.messages[places["size-1"]].popitem()
    backend.create_message(places["size-2"], one.world.bot, script.table.texts("size-2")[0])
    backend.messages[places["size-3"]] = dict(reversed(backend.messages[places["size-3"]].items()))
    backend.create_message(script.table.general, one.world.bot, next(iter(script.diaries)))
    assert sorted(kind for kind, _ in audit(script, calm)) == ["doubled", "leaked", "lost", "out of order"]
