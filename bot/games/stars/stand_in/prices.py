"""What each star is likely to cost by the end, in further sparks."""

import math
from typing import NamedTuple

from bot.games.stars.stand_in.position import Position, likelihood

# How far the stake to beat is expected to rise.
_TREND_ROUNDS = 2
_TREND_THAT_LASTS = 0.4
"""A star that has been fought over will be fought over again."""
_RISE_FROM_SPARKS_TO_COME = 1.5
_EASING_BY_A_FREE_SLOT = 0.6

_DOUBT_A_ROUND = 0.46
"""In full bids."""
_MARGIN = 0.7
"""What it likes to stake above the expected price, as a share of the doubt."""


class Price(NamedTuple):
    least: int
    """Owns the star if nobody else bids. At 0 or below, it is owned now."""
    expected: float
    """Gives even odds of owning it at the end."""
    sure: int
    """Owns it whatever the others do."""
    most: int
    """The most that there is still time to bid."""
    doubt: float

    def odds(self, sparks: int) -> float:
        """Of owning the star at the end, for this many more sparks."""
        if sparks >= self.sure:
            return 1
        if sparks < self.least:
            return 0
        return likelihood((sparks - self.expected) / self.doubt)

    @property
    def prudent(self) -> int:
        with_margin = math.ceil(self.expected + _MARGIN * self.doubt)
        return max(0, min(with_margin, self.sure, self.most))

    @property
    def is_within_reach(self) -> bool:
        return self.least <= self.most

    @property
    def is_kept_anyway(self) -> bool:
        """A stake can't be taken back, so even an unwanted star may stay."""
        return self.expected < 0 or self.sure <= 0


def prices_of(position: Position) -> list[Price]:
    chart = position.chart
    earlier = position.public.reveals[-_TREND_ROUNDS - 1 :][0]
    earlier_stakes = [[stakes.get(letter, 0) for letter in chart.letters] for stakes in earlier.stakes]
    most = min(position.rounds * position.full_bid, position.budget)
    doubt = _DOUBT_A_ROUND * position.full_bid * math.sqrt(position.rounds)
    usual_rise = _usual_rise(position)
    prices = []
    for star, stake in enumerate(position.stakes[position.seat]):
        to_beat = position.to_beat(position.stakes, position.seat, star)
        trend = (to_beat - position.to_beat(earlier_stakes, position.seat, star)) / _TREND_ROUNDS
        rise = _TREND_THAT_LASTS * trend * position.rounds + usual_rise * _crowding(position, star)
        least = to_beat + 1 - stake
        sure = position.to_beat(position.most_stakes, position.seat, star) + 1 - stake
        halfway_past_a_tie = least - 0.5
        prices.append(Price(least, halfway_past_a_tie + rise, sure, most, doubt))
    return prices


def _usual_rise(position: Position) -> float:
    to_come = sum(position.to_spend[seat] for seat in position.rivals)
    slots = sum(position.chart.sizes)
    return _RISE_FROM_SPARKS_TO_COME * to_come / slots


def _crowding(position: Position, star: int) -> float:
    """From 0, where there is a slot for everyone, to 1."""
    size = position.chart.sizes[star]
    left_out = max(0, len(position.public.players) - size)
    staked = sum(position.stakes[seat][star] > 0 for seat in position.rivals)
    free_slots = max(0, size - staked)
    return left_out / len(position.rivals) / (1 + _EASING_BY_A_FREE_SLOT * free_slots)
