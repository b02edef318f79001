"""Whole matches under kills and faults, each beside the same match undisturbed."""

import asyncio
from collections import Counter
from random import Random

from tests.rig.audit import audit
from tests.rig.front import Fault
from tests.rig.players import Script
from tests.rig.rig import Rig
from tests.rig.table import Table, offline

_FAULTS = {
    **{Fault(kind, after): 4 for kind in (503, "drop") for after in (False, True)},
    **{Fault(kind, after): 1 for kind in (500, "kill") for after in (False, True)},
    Fault("hang", after=True): 0.5,
    Fault(429): 0.5,
}
_SHARE = 0.08
"""Of requests, that meet a fault."""


class Storm:
    def __init__(self, rig, seed, longest_life):
        self.rig, self.chance, self.counts, self._longest = rig, Random(seed), Counter(), longest_life
        rig.front.fault_for, rig.gateway.copies = self._fault, self._copies

    def _fault(self, request):
        # A bot that can't log in exits for its supervisor to restart, and the process tests cover that.
        if self.rig.gateway.is_connected and self.chance.random() < _SHARE:
            fault = self.chance.choices(list(_FAULTS), list(_FAULTS.values()))[0]
            if fault.kind != "kill":
                self.counts[f"{fault.kind} {'after' if fault.after else 'before'} the effect"] += 1
            return fault
        return None

    def _copies(self, event):
        twice = self.chance.random() < _SHARE
        self.counts["repeated event"] += twice
        return 1 + twice

    async def rage(self):
        rig, chance = self.rig, self.chance
        while True:
            await rig.launch_bot()
            kills = rig.kills
            # Now and then it lives long enough to identify again, which discord.py does only after 5 s.
            for _ in range(round(10 * chance.uniform(0, self._longest) * chance.choice((1, 1, 1, 1, 3)))):
                await asyncio.sleep(0.1)
                if rig.kills > kills:
                    break
                assert rig.process.poll() is None, f"The bot stopped by itself:\n{rig.log[-3000:]}"
                if rig.gateway.is_connected and chance.random() < 0.04:
                    resumable = chance.random() < 0.8
                    self.counts["gateway drop" if resumable else "lost gateway session"] += 1
                    rig.gateway.drop(resumable=resumable)
            rig.kill()
            await asyncio.sleep(chance.uniform(0, 0.3))
            if chance.random() < 0.5:
                self.counts["outage past the nonce window"] += 1
                rig.world.age_nonces()


async def _play(rig, seed, tables, players, rules, keep_running):
    seated = [Table(rig, f"Server {number}", players, spy=number == 1) for number in range(tables)]
    async with offline(rig, posted=False) as hosting:
        for table in seated:
            await table.begin(hosting, **rules)
    scripts = [Script(table, f"{seed} {number}") for number, table in enumerate(seated)]
    async with asyncio.TaskGroup() as group:
        running = group.create_task(keep_running())
        await asyncio.gather(*(group.create_task(script.play()) for script in scripts))
        await rig.delivered(600)
        running.cancel()
    return scripts


async def run(folder, spawn, seed, *, tables=2, players=7, longest_life=3, **rules):
    """The findings, the faults by kind, and other totals. The second server has a player who reads the host log."""
    async with Rig(folder / f"storm-{seed}", spawn) as rig, Rig(folder / f"calm-{seed}", spawn) as calm:
        storm = Storm(rig, seed, longest_life)
        async with asyncio.TaskGroup() as group:
            disturbed = group.create_task(_play(rig, seed, tables, players, rules, storm.rage))
            undisturbed = group.create_task(_play(calm, seed, tables, players, rules, calm.start))
        scripts = disturbed.result()
        findings = [found for pair in zip(scripts, undisturbed.result(), strict=True) for found in audit(*pair)]
        findings += [("logged error", line) for line in (rig.log + calm.log).splitlines() if " ERROR " in line]
        totals = Counter(
            matches=tables,
            rounds=sum(len(script.closed) for script in scripts),
            slips=sum(len(script.table.events("placed")) for script in scripts),
            posts=sum(len(script.table.texts(where)) for script in scripts for where in script.table.channels),
            kills=rig.kills,
        )
        return findings, storm.counts, totals
