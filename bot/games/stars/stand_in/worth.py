"""What a plan is worth to a stand-in, where a token is 1. A plan is the set of stars that it means to own."""

import math
from functools import cache

from bot.games.stars.rules.outlines import mask
from bot.games.stars.rules.scoring import CONDITIONS, Condition
from bot.games.stars.stand_in.masks import Totals, has
from bot.games.stars.stand_in.position import Position
from bot.games.stars.stand_in.prices import Price, prices_of
from bot.games.stars.stand_in.rivals import Field, any_of
from bot.games.stars.stand_in.temperament import Temperament

_EACH_WIN = 0.32
_SAFETY = 0.43
_DENYING_A_WIN = {"largest": 0.38, "path": 0.38, "distance": 0.38, "enclosed": 0.7}
"""Even a tie, which wins nothing, keeps a token from a rival. A loop counts most, since few rivals have one."""
_BLOCK_IN_A_PLAN = 0.35
_BLOCKS_WEIGHED = 3

# For a whole purse.
_COST = 0.5
_OVER_BUDGET = 7.8
_LOYALTY = 1.9
"""For building on its stakes. One that changes its mind every round finishes nothing."""

_WHIM = 0.07
"""The most that a whim changes a price by, as a share of the purse."""
_FRAGILITY = 0.67
"""How much each shaky star counts against a plan."""
_LONGEST_ODDS = 0.02


class Judge:
    def __init__(self, position: Position, temperament: Temperament) -> None:
        self.position = position
        self.temperament = temperament
        self.chart = position.chart
        self.field = Field(position)
        self.prices = prices_of(position)
        self.blocks = self.field.block_worths()
        self.within_reach = mask(star for star, price in enumerate(self.prices) if price.is_within_reach)
        self.kept_anyway = mask(star for star, price in enumerate(self.prices) if price.is_kept_anyway)
        self.cost = Totals([self._felt_price(star) for star in self.chart.stars]).of
        self.best_blocks = self._best_blocks()
        self.worth = cache(self._worth)
        self.standing = cache(self._standing)
        self._safety = cache(self._odds_of_safety)
        self._risk = Totals([_odds_against(price) for price in self.prices]).of
        self._staked = Totals(position.stakes[position.seat]).of
        self._keenness = [self._keenness_for(condition) for condition in CONDITIONS]

    def prospects(self, plan: int, firmness: float) -> float:
        """What the plan may win, whatever it costs."""
        shape = self.chart.shape(plan)
        no_token = 1.0
        prospects = 0.0
        for condition, value, keenness in zip(CONDITIONS, shape, self._keenness, strict=False):
            win, denial = self.standing(condition, value)
            no_token *= 1 - firmness * win * keenness
            prospects += firmness * (_EACH_WIN * win + denial)
        in_danger = no_token * (1 - self._safety(shape.connections))
        return prospects + (1 - no_token) + _SAFETY * (1 - in_danger)

    def firmness(self, plan: int) -> float:
        """The odds that the plan's linked stars can all be held."""
        return 1 / (1 + _FRAGILITY * self._risk(plan & self.chart.around(plan)))

    def burden(self, plan: int) -> float:
        cost = self.cost(plan)
        over_budget = max(0, cost - self.position.budget)
        return (_COST * cost + _OVER_BUDGET * over_budget) / self.position.purse

    def _worth(self, plan: int) -> float:
        loyalty = _LOYALTY * self._staked(plan) / self.position.purse
        return self.prospects(plan, self.firmness(plan)) + self._blocking(plan) + loyalty - self.burden(plan)

    def _blocking(self, plan: int) -> float:
        """Only its best block counts, since a loop or a path needs breaking only once."""
        for star, worth in self.best_blocks:
            if has(plan, star):
                return _BLOCK_IN_A_PLAN * worth
        return 0

    def _standing(self, condition: Condition, value: float) -> tuple[float, float]:
        """The odds that the value wins the condition, and the worth of the rivals' hopes that it spoils."""
        field = self.field
        rivals = self.position.rivals
        if value == 0:
            return 0, 0
        denial = 0.0
        for seat in rivals:
            at_least_ties = field.beats(seat, condition, value + 1)
            denial += field.contenders[seat].menace * field.wins[seat][condition] * at_least_ties
        return field.beats_all(rivals, condition, value), _DENYING_A_WIN[condition] * denial

    def _odds_of_safety(self, connections: int) -> float:
        """That some rival without a token has fewer."""
        field = self.field
        return any_of(field.beats(seat, "connections", connections) * (1 - odds) for seat, odds in field.tokens.items())

    def _keenness_for(self, condition: Condition) -> float:
        """It starts out for its aim, and by the end any condition will do."""
        if condition == self.temperament.aim:
            return 1
        return 1 - math.sqrt(self.position.unplayed)

    def _felt_price(self, star: int) -> float:
        price = self.prices[star].prudent
        if not price:
            return 0
        return price + _WHIM * self.position.purse * self.position.unplayed * self.temperament.star_whims[star]

    def _best_blocks(self) -> list[tuple[int, float]]:
        """Each with its worth, allowing for the odds that it fails."""
        blocks = [(star, self.blocks[star] * price.odds(price.prudent)) for star, price in enumerate(self.prices)]
        best_first = sorted(blocks, key=lambda block: -block[1])
        return [(star, worth) for star, worth in best_first[:_BLOCKS_WEIGHED] if worth > 0]


def _odds_against(price: Price) -> float:
    odds = max(_LONGEST_ODDS, price.odds(price.prudent))
    return (1 - odds) / odds
