"""Where each seat seems to be heading, the odds that follow, and what it is worth to take a star from a leader."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.games.stars.rules.outlines import mask
from bot.games.stars.rules.scoring import CONDITIONS, MEASURES, Condition, Measure
from bot.games.stars.stand_in.masks import stars_in
from bot.games.stars.stand_in.position import Position, likelihood, share_to_come

_RECENT_ROUNDS = 2
"""A seat still hopes for a star that it bid on this recently."""
_GROWTH = {"largest": 0.65, "path": 0.2, "distance": 1, "enclosed": 0, "connections": 0.65}
"""How much of the way to a strong holding a seat with all its sparks is expected to go."""
_BEST_DISTANCE = -1

_EVEN_LEAD = 0.5
"""The lead at which the odds are even: a tie wins nothing."""
# The more doubt, the less a lead can be trusted.
_DOUBT_AT_THE_END = 0.55
_DOUBT_FROM_UNPLAYED = 1.7
_DOUBT_BY_CONDITION = {"largest": 1, "path": 1, "distance": 1.9, "enclosed": 0.4}
_DOUBT_IN_CONNECTIONS = 2

_ROUNDS_TO_SETTLE = 5
_LEAST_MENACE = 0.3
_MENACE_OF_SETTLING = 4.7

_ODDS_OF_A_LEADER = 0.15
"""Of a token. Nobody with less is worth blocking."""
_STOPPING_A_WIN = 0.1
_INHERITING_A_WIN = 0.2
_SHELTER_OF_A_FULL_BID = 5
"""Only the lowest owner is pushed out, so a block is worth less against a leader whose stake is above that."""

Forecast = dict[Measure, float]


class Contender(NamedTuple):
    hoped: int
    """The stars that it owns, and those that it is still fighting for."""
    as_owned: Forecast
    as_hoped: Forecast
    menace: float
    """How much it is worth stopping. One that piles its sparks on the same stars wins unless somebody takes it on."""


class Field:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._strong = _strong_holding(position)
        doubt = _DOUBT_AT_THE_END + _DOUBT_FROM_UNPLAYED * position.unplayed
        self._doubt = {condition: doubt * share for condition, share in _DOUBT_BY_CONDITION.items()}
        self._doubt["connections"] = _DOUBT_IN_CONNECTIONS
        self.contenders = [self._contender(seat) for seat in position.public.seats]
        self.wins = {seat: self.odds_of(seat, self.contenders[seat].as_hoped) for seat in position.rivals}
        """Each rival's odds of winning each condition."""
        self.tokens = {seat: any_of(wins.values()) for seat, wins in self.wins.items()}

    def forecast(self, seat: int, stars: int) -> Forecast:
        """What these stars will measure, once the seat has spent the rest of its sparks."""
        position = self._position
        to_come = math.sqrt(share_to_come(position.to_spend[seat], position.spent[seat]))
        forecast = {}
        for measure, now in zip(MEASURES, position.chart.shape(stars), strict=True):
            room = max(0, self._strong[measure] - now)
            forecast[measure] = now + to_come * _GROWTH[measure] * room
        return forecast

    def beats(self, seat: int, measure: Measure, value: float) -> float:
        """The odds that the value ends up above the seat's."""
        contender = self.contenders[seat]
        doubt = self._doubt[measure]
        as_owned = likelihood((value - contender.as_owned[measure] - _EVEN_LEAD) / doubt)
        as_hoped = likelihood((value - contender.as_hoped[measure] - _EVEN_LEAD) / doubt)
        return (as_owned + as_hoped) / 2

    def beats_all(self, seats: Sequence[int], condition: Condition, value: float) -> float:
        if value == 0:
            return 0
        return math.prod([self.beats(seat, condition, value) for seat in seats])

    def odds_of(self, seat: int, forecast: Forecast) -> dict[Condition, float]:
        return {condition: self.odds(seat, condition, forecast[condition]) for condition in CONDITIONS}

    def odds(self, seat: int, condition: Condition, value: float) -> float:
        others = [other for other in self._position.public.seats if other != seat]
        return self.beats_all(others, condition, value)

    def block_worths(self) -> list[float]:
        """By star, where a token is 1."""
        position = self._position
        worths = [0.0] * len(position.chart.stars)
        for leader in position.rivals:
            if self.tokens[leader] < _ODDS_OF_A_LEADER:
                continue
            at_stake = self._at_stake(leader)
            for star in stars_in(position.owned[leader]):
                last_slot = position.to_beat(position.stakes, position.seat, star)
                shelter = 1 + _SHELTER_OF_A_FULL_BID * (position.stakes[leader][star] - last_slot) / position.full_bid
                for condition, odds_lost in self._odds_lost(leader, star).items():
                    worths[star] += odds_lost * at_stake[condition] / shelter
        return worths

    def _at_stake(self, leader: int) -> dict[Condition, float]:
        """What it gains if the leader loses each condition: most where it would then win that itself."""
        others = [seat for seat in self._position.rivals if seat != leader]
        own = self.contenders[self._position.seat].as_hoped
        stopping = _STOPPING_A_WIN * self.contenders[leader].menace
        return {
            condition: stopping + _INHERITING_A_WIN * self.beats_all(others, condition, own[condition])
            for condition in CONDITIONS
        }

    def _odds_lost(self, leader: int, star: int) -> dict[Condition, float]:
        contender = self.contenders[leader]
        broken = self.forecast(leader, contender.hoped & ~(1 << star))
        return {
            condition: self.wins[leader][condition] - self.odds(leader, condition, broken[condition])
            for condition in CONDITIONS
            if broken[condition] < contender.as_hoped[condition]
        }

    def _contender(self, seat: int) -> Contender:
        owned = self._position.owned[seat]
        hoped = owned | _fought_for(self._position, seat)
        menace = _LEAST_MENACE + _MENACE_OF_SETTLING * _rounds_settled(self._position, seat) / _ROUNDS_TO_SETTLE
        return Contender(hoped, self.forecast(seat, owned), self.forecast(seat, hoped), menace)


def any_of(odds: Iterable[float]) -> float:
    return 1 - math.prod([1 - each for each in odds])


def _strong_holding(position: Position) -> Forecast:
    """A fair share of the map's slots, in one chain from end to end."""
    players = len(position.public.players)
    fair_share = sum(min(size, players) for size in position.chart.sizes) / players
    return {
        "largest": fair_share,
        "path": fair_share,
        "distance": _BEST_DISTANCE,
        "enclosed": 0,
        "connections": fair_share,
    }


def _fought_for(position: Position, seat: int) -> int:
    """The stars that the seat has lately bid on, and could yet own."""
    recent = position.public.reveals[-_RECENT_ROUNDS:]
    bid_on = position.chart.mask(letter for reveal in recent for letter in reveal.slips[seat].bids)
    most = position.most_stakes[seat]
    unowned = stars_in(bid_on & ~position.owned[seat])
    return mask(star for star in unowned if most[star] > position.to_beat(position.stakes, seat, star))


def _rounds_settled(position: Position, seat: int) -> int:
    """For how many rounds the seat has staked on no new star."""
    *earlier, last = position.public.reveals[-_ROUNDS_TO_SETTLE - 1 :]
    return sum(reveal.stakes[seat].keys() == last.stakes[seat].keys() for reveal in earlier)
