"""Killing a bot again and again, and failing its requests and its gateway in between."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from tests.rig.front import Fault

_FAULTS = {
    **{Fault(kind, after): 4 for kind in (503, "drop") for after in (False, True)},
    **{Fault(kind, after): 1 for kind in (500, "kill") for after in (False, True)},
    Fault("hang", after=True): 0.5,
    Fault(429): 0.5,
}
_SHARE = 0.08
"""Of requests that meet a fault, and of events that come twice."""
_TICK = 0.1
_DROP_CHANCE = 0.02
_SILENCE_CHANCE = 0.015
"""In each tick."""
_LONG_LIFE_CHANCE = 0.3


@dataclass
class Weather:
    """What storms have done so far. They all clear once it is enough."""

    kills_wanted: int
    faults_wanted: int
    kills: int = 0
    faults: Counter = field(default_factory=Counter)

    @property
    def is_clear(self):
        return self.kills >= self.kills_wanted and self.faults.total() >= self.faults_wanted


class Storm:
    def __init__(self, rig, seed, weather, short_life):
        """Most lives last up to `short_life` seconds. The rest last 2 to 4 times that, enough for a timed close."""
        self.rig = rig
        self.chance = Random(seed)
        self.weather = weather
        self.is_over = False
        """Set it to end this storm before the weather clears."""
        self._short_life = short_life

    async def rage(self):
        """Returns with a bot running in peace."""
        rig = self.rig
        rig.front.fault_for = self._fault
        rig.gateway.copies = self._copies
        while not (self.is_over or self.weather.is_clear):
            await rig.launch_bot()
            await self._one_life()
            rig.kill()
            self.weather.kills += 1
            await asyncio.sleep(self.chance.uniform(0, 0.3))
            if self.chance.random() < 0.5:
                self.weather.faults["outage past the nonce window"] += 1
                await rig.long_outage()
        rig.front.fault_for = lambda request: None
        rig.gateway.copies = lambda event: 1
        await rig.start()

    async def _one_life(self):
        rig = self.rig
        kills = rig.kills
        end = time.monotonic() + self._lifetime()
        while time.monotonic() < end:
            await asyncio.sleep(_TICK)
            if rig.kills > kills:
                return
            assert rig.process.poll() is None, f"The bot stopped by itself:\n{rig.log[-3000:]}"
            self._trouble_the_gateway()

    def _lifetime(self):
        if self.chance.random() < _LONG_LIFE_CHANCE:
            return self._short_life * self.chance.uniform(2, 4)
        return self._short_life * self.chance.random()

    def _trouble_the_gateway(self):
        gateway = self.rig.gateway
        if gateway.is_connected and self.chance.random() < _SILENCE_CHANCE:
            self.weather.faults["silent connection"] += 1
            gateway.silence()
        elif self._is_logged_in() and self.chance.random() < _DROP_CHANCE:
            resumable = self.chance.random() < 0.8
            self.weather.faults["gateway drop" if resumable else "lost gateway session"] += 1
            gateway.drop(resumable=resumable)

    def _is_logged_in(self):
        return self.rig.gateway.is_connected or self.rig.gateway.is_silent

    def _fault(self, request):
        # A bot that can't log in exits for its supervisor to restart, and the process tests cover that.
        if not self._is_logged_in() or self.chance.random() >= _SHARE:
            return None
        (fault,) = self.chance.choices(list(_FAULTS), list(_FAULTS.values()))
        if fault.kind != "kill":
            when = "after" if fault.after else "before"
            self.weather.faults[f"{fault.kind} {when} the effect"] += 1
        return fault

    def _copies(self, event):
        if self.rig.gateway.is_connected and self.chance.random() < _SHARE:
            self.weather.faults["repeated event"] += 1
            return 2
        return 1
