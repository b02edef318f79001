"""What it is worth to take a star from a leader, where a token is 1."""

from bot.games.stars.rules.scoring import CONDITIONS, Condition
from bot.games.stars.stand_in.masks import stars_in
from bot.games.stars.stand_in.position import Position
from bot.games.stars.stand_in.rivals import Field

_ODDS_OF_A_LEADER = 0.15
"""Of a token. Nobody with less is worth blocking."""
_STOPPING_A_WIN = 0.1
_INHERITING_A_WIN = 0.2
_SHELTER_OF_A_FULL_BID = 5
"""Only the lowest owner is pushed out, so a block is worth less against a leader whose stake is above that."""


def block_worths(position: Position, field: Field) -> list[float]:
    """By star."""
    worths = [0.0] * len(position.chart.stars)
    for leader in position.rivals:
        if field.tokens[leader] < _ODDS_OF_A_LEADER:
            continue
        at_stake = _at_stake(position, field, leader)
        for star in stars_in(position.owned[leader]):
            above_last_slot = position.stakes[leader][star] - position.to_beat(position.stakes, position.seat, star)
            shelter = 1 + _SHELTER_OF_A_FULL_BID * above_last_slot / position.full_bid
            for condition, odds_lost in _odds_lost(field, leader, star).items():
                worths[star] += odds_lost * at_stake[condition] / shelter
    return worths


def _at_stake(position: Position, field: Field, leader: int) -> dict[Condition, float]:
    """What it gains if the leader loses each condition: most where it would then win that itself."""
    others = [seat for seat in position.rivals if seat != leader]
    own = field.contenders[position.seat].as_hoped
    stopping = _STOPPING_A_WIN * field.contenders[leader].menace
    return {
        condition: stopping + _INHERITING_A_WIN * field.beats_all(others, condition, own[condition])
        for condition in CONDITIONS
    }


def _odds_lost(field: Field, leader: int, star: int) -> dict[Condition, float]:
    contender = field.contenders[leader]
    broken = field.forecast(leader, contender.hoped & ~(1 << star))
    return {
        condition: field.wins[leader][condition] - field.odds(leader, condition, broken[condition])
        for condition in CONDITIONS
        if broken[condition] < contender.as_hoped[condition]
    }
