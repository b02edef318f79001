"""From a plan to this round's bids: what each star should get by the end, how much to spend now, and where."""

import math
from collections import Counter
from random import Random
from typing import NamedTuple

from bot.games.stars.stand_in.masks import stars_in
from bot.games.stars.stand_in.worth import Judge

_ANY_PLANNED_STAR = 0.1
"""What a star of the plan matters at the least, while there is time for it to become useful."""
_MOST_STEPS = 200
"""A huge budget is shared out several sparks at a time."""
_RESERVE = 1.5
"""What it tries to hold back until the last round is called, in full rounds."""


def choose_bids(judge: Judge, plan: int, chance: Random) -> dict[str, int]:
    matters = _what_stars_matter(judge, plan)
    targets = _Sharing(judge, matters).targets(plan)
    spending = _spending(judge, sum(targets), chance)
    return _place(judge, spending, targets, matters, chance)


def _what_stars_matter(judge: Judge, plan: int) -> list[float]:
    """The difference that owning each would make. It is below 0 for a shortcut that would spoil its path."""
    firmness = judge.firmness(plan)
    as_planned = judge.prospects(plan, firmness)
    matters = list(judge.blocks)
    for star in stars_in(plan):
        matters[star] += max(0, as_planned - judge.prospects(plan & ~(1 << star), firmness))
        if not judge.position.is_last_round:
            matters[star] += _ANY_PLANNED_STAR
    for star in stars_in(judge.chart.around(plan) & judge.within_reach & ~plan):
        matters[star] += judge.prospects(plan | 1 << star, firmness) - as_planned
    return matters


class _Raise(NamedTuple):
    gain_a_spark: float
    sparks: int


class _Sharing:
    """Shares the budget among the stars, always giving to the one where a spark gains most."""

    def __init__(self, judge: Judge, matters: list[float]) -> None:
        self._judge = judge
        self._position = judge.position
        self._matters = matters
        self._targets = [0] * len(matters)
        self._left = judge.position.budget
        self._step = math.ceil(self._left / _MOST_STEPS)

    def targets(self, plan: int) -> list[int]:
        """The further sparks for each star. The rest of the budget is kept for garnets."""
        if not self._position.is_last_round:
            for star in stars_in(plan):
                price = self._judge.prices[star]
                self._give(star, min(price.prudent, max(0, math.ceil(price.expected))))
        raises = {star: self._best_raise(star) for star, matters in enumerate(self._matters) if matters > 0}
        while raises:
            star = max(raises, key=lambda star: raises[star].gain_a_spark)
            gain_a_spark, sparks = raises[star]
            if gain_a_spark <= self._worth_of_a_kept_spark():
                break
            if not self._may_bid_on(star):
                del raises[star]
                continue
            if sparks <= self._left:
                self._give(star, sparks)
            raises[star] = self._best_raise(star)
        return self._targets

    def _give(self, star: int, sparks: int) -> None:
        self._targets[star] += sparks
        self._left -= sparks

    def _best_raise(self, star: int) -> _Raise:
        price = self._judge.prices[star]
        target = self._targets[star]
        odds_now = price.odds(target)
        fewest = max(self._step, price.least - target)
        most = min(self._left, price.most - target)
        best = _Raise(gain_a_spark=0, sparks=0)
        for sparks in range(fewest, most + 1, self._step):
            gain_a_spark = self._matters[star] * (price.odds(target + sparks) - odds_now) / sparks
            if gain_a_spark <= best.gain_a_spark:
                break
            best = _Raise(gain_a_spark, sparks)
        return best

    def _worth_of_a_kept_spark(self) -> float:
        """Nothing until the last round, or while it would be discarded."""
        position = self._position
        given = position.budget - self._left
        if not position.is_last_round or given < position.rules.round_minimum:
            return 0
        return self._judge.temperament.garnet_worth / position.rules.sparks_per_garnet

    def _may_bid_on(self, star: int) -> bool:
        if not self._position.is_last_round or self._targets[star]:
            return True
        return sum(target > 0 for target in self._targets) < self._position.rules.stars_per_round


def _spending(judge: Judge, wanted: int, chance: Random) -> int:
    """For this round, when the targets come to `wanted`."""
    position = judge.position
    rules = position.rules
    sparks = position.view.allowance.sparks
    if position.is_last_round:
        spending = min(sparks, max(rules.round_minimum, wanted))
        too_few_for_a_garnet = (sparks - spending) % rules.sparks_per_garnet
        return spending + too_few_for_a_garnet
    own_pace = int(judge.temperament.pace + chance.random())
    above_reserve = int(sparks - _RESERVE * position.full_round)
    before_the_last_round = min(wanted, position.budget) - position.full_round
    to_finish_in_time = math.ceil(before_the_last_round / (position.rounds - 1))
    return max(rules.round_minimum, min(own_pace, above_reserve, wanted), to_finish_in_time)


def _place(judge: Judge, spending: int, targets: list[int], matters: list[float], chance: Random) -> dict[str, int]:
    """One spark at a time, on the star that is furthest from its target."""
    position = judge.position
    rules = position.rules
    letters = judge.chart.letters
    allowance = position.view.allowance.for_new_slip()
    placed = Counter(allowance.placed.bids)  # by a player whose seat it took
    bids = placed.copy()
    tie_breaks = [chance.random() for _ in targets]

    def urgency(star: int) -> tuple[bool, float]:
        short = targets[star] - bids[letters[star]]
        if short > 0:
            return True, short + tie_breaks[star]
        return False, matters[star]

    open_stars = [star for star in judge.chart.stars if allowance.room_on(letters[star]) > 0]
    urgencies = {star: urgency(star) for star in open_stars}
    for _ in range(min(allowance.sparks_left, spending - placed.total())):
        if not urgencies:
            break
        star = max(urgencies, key=lambda star: urgencies[star])
        bids[letters[star]] += 1
        urgencies[star] = urgency(star)
        if bids[letters[star]] == rules.star_maximum:
            del urgencies[star]
        if len(bids) == rules.stars_per_round:
            urgencies = {star: each for star, each in urgencies.items() if letters[star] in bids}
    return dict(sorted((bids - placed).items()))
