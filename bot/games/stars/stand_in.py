"""A computer player. It sees only its seat's view, and the same view and seed always give the same move.

It keeps a plan: the set of stars that it means to own. Each round it prices every star from the revealed
stakes, searches for the affordable set that best leads a condition while keeping enough connections to be
safe, and bids toward it.
"""

import math
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from random import Random

from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.enclosure import best_loop
from bot.games.stars.rules.ownership import stars_of, to_own
from bot.games.stars.rules.scoring import CONDITIONS, Condition
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.views import SeatView

_TRIES = 350
_NEAREST = 10


class _Chart:
    """A map in bit masks, for measuring hundreds of plans quickly."""

    def __init__(self, sky: StarMap) -> None:
        self.sky, self.letters = sky, list(sky.stars)
        self.reach = [self.mask(star.reach) for star in sky.stars.values()]
        self.lengths = [[math.sqrt(sky.square(a, b)) for b in self.letters] for a in self.letters]
        self.widest = max(map(max, self.lengths))

    def mask(self, stars: tuple[str, ...]) -> int:
        return sum(1 << self.letters.index(star) for star in stars)

    def around(self, mask: int) -> int:
        near = 0
        for star in _bits(mask):
            near |= self.reach[star]
        return near

    def measure(self, mask: int) -> dict[str, float]:
        largest, path, distance, connections = 0, 0, 0.0, 0
        for star in _bits(mask):
            seen = edge = 1 << star
            steps = -1
            while edge:
                edge, steps = self.around(edge) & mask & ~seen, steps + 1
                seen |= edge
            lengths = self.lengths[star]
            largest, path = max(largest, seen.bit_count()), max(path, steps)
            distance = max(distance, *(lengths[other] for other in _bits(seen)))
            connections += (self.reach[star] & mask).bit_count()
        return {
            "largest": largest,
            "path": path,
            "distance": 10 * distance / self.widest,
            "connections": connections / 2,
        }

    def loop(self, mask: int, own_excluded: bool) -> int:
        owned = {self.letters[star] for star in _bits(mask)}
        worth = {letter: star.size for letter, star in self.sky.stars.items() if not (own_excluded and letter in owned)}
        return best_loop(self.sky, self.sky.links_among(owned), worth).total

    @cached_property
    def rings(self) -> list[tuple[int, int]]:
        """The tightest loop around each star that has one, and what it encloses."""
        rings = []
        for letter in self.letters:
            near = sorted(self.letters, key=lambda other: self.sky.square(letter, other))[1 : _NEAREST + 1]
            loop = best_loop(self.sky, self.sky.links_among(set(near)), {letter: 1}).loop
            for star in near[::-1] if loop else ():
                if tighter := best_loop(self.sky, self.sky.links_among(set(near) - {star}), {letter: 1}).loop:
                    near.remove(star)
                    loop = tighter
            if loop:
                rings.append((self.mask(loop), self.loop(self.mask(loop), True)))
        return rings


@lru_cache(16)
def _chart(sky: str) -> _Chart:
    return _Chart(StarMap.model_validate_json(sky))


@lru_cache(1 << 14)
def _bits(mask: int) -> tuple[int, ...]:
    return tuple(bit for bit in range(mask.bit_length()) if mask >> bit & 1)


def choose_slip(view: SeatView, seed: int) -> Slip:
    public, allowance = view.public, view.allowance
    chance = Random(f"{seed} {view.seat} {public.round}")
    rules, chart = public.settings, _chart(public.sky.model_dump_json())
    rounds = _rounds_left(view)
    buy = allowance.can_buy and rounds > 1
    budget = min(allowance.sparks + buy * rules.buy_sparks, rounds * rules.round_maximum)
    prices = _prices(view, rounds)
    aim = Random(f"{seed} {view.seat}").choice(CONDITIONS)
    plan = _plan(view, chart, [prices[letter] for letter in chart.letters], budget, aim, chance)
    fresh = allowance.for_new_slip()
    bids = _bids(view, fresh, [chart.letters[star] for star in _bits(plan)], prices, rounds, chance)
    return Slip(bids=bids, buy=buy)


def choose_vote(view: SeatView, seed: int) -> int:
    """It sends the rival who played best to the Death Match."""
    public = view.public
    assert public.result and public.ballot
    chance, result = Random(f"{seed} {view.seat} vote {public.ballot.number}"), public.result
    return max(
        public.candidates, key=lambda seat: (result.garnets[seat], len(result.measures[seat].stars), chance.random())
    )


def _rounds_left(view: SeatView) -> int:
    """This round included, going by how fast the others have spent."""
    public, rules = view.public, view.public.settings
    if public.last.final_round:
        return public.last.final_round - public.last.round
    lasting = []
    for left in public.last.sparks:
        pace = (rules.starting_sparks - left) / public.last.round if public.last.round else 0.7 * rules.round_maximum
        lasting.append(int((left - rules.end_sparks) // max(pace, rules.round_minimum)) + 1)
    return max(1, sorted(lasting)[min(rules.end_players, len(lasting)) - 1]) + rules.last_rounds


def _prices(view: SeatView, rounds: int) -> dict[str, float]:
    """The further sparks that each star is likely to cost by the end."""
    public, prices = view.public, {}
    sky, last = public.sky, public.last
    slots = sum(star.size for star in sky.stars.values())
    rivals = [seat for seat in public.seats if seat != view.seat]
    to_come = sum(min(last.sparks[seat], rounds * 0.7 * public.settings.round_maximum) for seat in rivals)
    for letter, star in sky.stars.items():
        need = to_own(sky, last.stakes, view.seat, letter)
        bar = need - 1 + last.stakes[view.seat].get(letter, 0)
        crowd = min(1.0, len(rivals) / star.size / 3) if len(rivals) >= star.size else 0
        rise = crowd * (0.8 * to_come / slots * (1.3 if star.size == 1 else 1) + 0.5 * min(bar, 2 * rounds) + 2)
        reachable = need <= rounds * public.settings.star_maximum
        prices[letter] = max(0.0, need + rise) if reachable else math.inf
    return prices


def _plan(view: SeatView, chart: _Chart, prices: list[float], budget: int, aim: Condition, chance: Random) -> int:
    public = view.public
    held = [chart.mask(stars_of(public.last.owners, seat)) for seat in public.seats]
    own = held.pop(view.seat)
    rivals = [chart.measure(mask) for mask in held]
    bar = {name: max(rival[name] for rival in rivals) for name in rivals[0]}
    bar["connections"] = min(rival["connections"] for rival in rivals)
    excluded = public.settings.own_stars_excluded
    bar["enclosed"] = max(chart.loop(mask, excluded) for mask in held)
    # Early leads mean little: everyone's constellation is still growing.
    growth = sum(public.last.sparks) / (len(public.players) * public.settings.starting_sparks)
    usual = {"largest": 12, "path": 7, "distance": 8, "enclosed": 3, "connections": 7}
    bar = {name: value + growth * max(0.0, usual[name] - value) for name, value in bar.items()}
    possible = sum(1 << star for star, price in enumerate(prices) if price < math.inf)
    ring, enclosed = _ring(chart, prices, budget) if aim == "enclosed" else (0, 0)

    @cache
    def worth(plan: int) -> float:
        measures = {**chart.measure(plan), "enclosed": enclosed}
        odds = [
            _odds(measures[name] - bar[name], 2 if name == "enclosed" else 1.2) * (1 if name == aim else 0.7)
            for name in CONDITIONS
        ]
        cost = sum(prices[star] for star in _bits(plan))
        safety = _odds(measures["connections"] - bar["connections"] - 1, 2)
        return max(odds) + 0.35 * sum(odds) + 0.4 * safety - 0.04 * max(0.0, cost - budget) - 0.001 * cost

    best = plan = own & possible | ring
    for attempt in range(_TRIES):
        other = _vary(chart, plan, possible, prices, budget, chance) | ring
        if worth(other) > worth(plan) - 0.08 * (1 - attempt / _TRIES) * chance.random():
            plan = other
        best = max(best, plan, key=worth)
    return best


def _odds(lead: float, spread: float) -> float:
    return 1 / (1 + math.exp(-(lead - 0.5) / spread))


def _vary(chart: _Chart, plan: int, possible: int, prices: list[float], budget: int, chance: Random) -> int:
    if plan and chance.random() < 0.5:
        plan ^= 1 << chance.choice(_bits(plan))
    for _ in range(chance.choice((1, 1, 2))):
        if near := chart.around(plan) & possible & ~plan or possible & ~plan:
            plan |= 1 << chance.choice(_bits(near))
    while plan and sum(prices[star] for star in _bits(plan)) > budget and chance.random() < 0.7:
        plan ^= 1 << chance.choice(_bits(plan))
    return plan


def _ring(chart: _Chart, prices: list[float], budget: int) -> tuple[int, int]:
    """The loop that is best value, and what it encloses. A search by small steps would never find one."""
    costs = {ring: sum(prices[star] for star in _bits(ring[0])) for ring in chart.rings}
    return max(
        (ring for ring in costs if costs[ring] <= budget), key=lambda ring: 5 * ring[1] - costs[ring], default=(0, 0)
    )


def _bids(
    view: SeatView, allowance: Allowance, plan: list[str], prices: Mapping[str, float], rounds: int, chance: Random
) -> dict[str, int]:
    public, rules = view.public, view.public.settings
    pace = math.ceil(allowance.sparks / rounds)
    spend = min(allowance.sparks_left, max(pace, rules.round_minimum) - allowance.placed.total)
    # A star that is not owned yet comes first, and then the one furthest from safe.
    need = {star: to_own(public.sky, public.last.stakes, view.seat, star) for star in plan}
    wanted = {star: prices[star] + 4 * (need[star] > 0) * (1 + 3 / rounds) + chance.random() for star in plan}
    wanted = wanted or {star: chance.random() for star in public.sky.stars}
    bids: dict[str, int] = {}
    for _ in range(spend):
        room = allowance.plus(Slip(bids=bids))
        if not (open_stars := [star for star in wanted if room.room_on(star) > 0]):
            break
        star = max(open_stars, key=wanted.__getitem__)
        bids[star] = bids.get(star, 0) + 1
        wanted[star] -= 1 + 4 * (1 + 3 / rounds) * (bids[star] == need.get(star))
    return dict(sorted(bids.items()))
