"""The players that a stars stand-in is measured against."""

import math
import subprocess
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from types import ModuleType

from bot.games.stars import simulation
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.ownership import to_own
from bot.games.stars.rules.settings import Settings

SEATS = 7
RELEASE = "e8b8088"


def one_against_six(sky, one, six, seed):
    """The lone player's seat, which goes round with the seed, and the result."""
    seat = seed % SEATS
    bidders = [one if each == seat else six for each in range(SEATS)]
    _, result = simulation.play(sky, Settings(), bidders, seed)
    return seat, result


def at_random(view, seed):
    """Between the minimum and the maximum, on stars that it has staked on or that reach those."""
    chance = Random(f"{seed} {view.seat} {view.public.round}")
    sky = view.public.sky
    known = set(view.public.last.stakes[view.seat]) or {chance.choice(list(sky.stars))}
    bids = {}
    budget = chance.randint(10, 20)
    while budget:
        room = view.allowance.plus(Slip(bids=bids))
        within_reach = known.union(*(sky.stars[star].reach for star in known))
        near = sorted(star for star in within_reach if room.room_on(star) > 0)
        if not near:
            break
        star = chance.choice(near)
        amount = chance.randint(1, min(budget, room.room_on(star)))
        bids[star] = bids.get(star, 0) + amount
        budget -= amount
        known.add(star)
    return Slip(bids=bids, buy=view.allowance.can_buy and chance.random() < 0.5)


def as_released(view, seed):
    """The first release's stand-in, run from its own source in this checkout's history."""
    return _released_module().choose_slip(view, seed)


@cache
def _released_module():
    command = ["git", "show", f"{RELEASE}:bot/games/stars/stand_in.py"]
    source = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, check=True).stdout
    module = ModuleType("released_stand_in")
    exec(source, vars(module))
    return module


@dataclass(frozen=True, order=True)
class FixedList:
    """Bids only on these stars, each spark on whichever is least safe. It buys when it can."""

    stars: str
    pace: int = 0
    """Sparks a round, or 0 to spread them over the rounds that seem to be left. It holds none back in the last."""

    def __str__(self):
        pace = f"{self.pace} a round" if self.pace else "evenly"
        return f"{' '.join(self.stars)}, spending {pace}"

    def __call__(self, view, seed):
        public = view.public
        rules = public.settings
        need = {star: to_own(public.sky, public.last.stakes, view.seat, star) for star in self.stars}
        smallest_first = sorted(self.stars, key=lambda star: public.sky.stars[star].size)
        bids = Counter()
        for _ in range(min(self._spending(view), view.allowance.sparks_left)):
            allowed = smallest_first if len(bids) < rules.stars_per_round else list(bids)
            with_room = [star for star in allowed if bids[star] < rules.star_maximum]
            if with_room:
                bids[max(with_room, key=lambda star: need[star] - bids[star])] += 1
        return Slip(bids=bids, buy=view.allowance.can_buy)

    def _spending(self, view):
        public = view.public
        rules = public.settings
        if public.round == public.last.final_round:
            return rules.round_maximum
        return self.pace or max(rules.round_minimum, math.ceil(view.allowance.sparks / _rounds_left(public)))


def _rounds_left(public):
    """If everyone goes on spending as they have."""
    rules = public.settings
    until_low = []
    for seat, sparks in enumerate(public.last.sparks):
        spent = sum(public.last.stakes[seat].values())
        pace = max(rules.round_minimum, spent / max(1, public.last.round))
        until_low.append(int((sparks - rules.end_sparks) // pace) + 1)
    return max(1, sorted(until_low)[rules.end_players - 1]) + rules.last_rounds
