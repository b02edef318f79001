"""What the close of a round does to sparks, stakes and the end of the match."""

from collections import Counter
from collections.abc import Sequence

from bot.game import Model
from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.ownership import Owners, owners
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap


class Reveal(Model):
    """A round's outcome, by seat."""

    round: int
    slips: tuple[Slip, ...]
    discards: tuple[int, ...]
    sparks: tuple[int, ...]
    stakes: tuple[dict[str, int], ...]
    owners: Owners
    final_round: int | None = None

    @property
    def is_final(self) -> bool:
        return self.round == self.final_round


def opening(sky: StarMap, settings: Settings, players: int) -> Reveal:
    """How things stand before round 1."""
    return Reveal(
        round=0,
        slips=(Slip(),) * players,
        discards=(0,) * players,
        sparks=(settings.starting_sparks,) * players,
        stakes=({},) * players,
        owners=dict.fromkeys(sky.stars, ()),
    )


def settle(sky: StarMap, settings: Settings, last: Reveal, slips: Sequence[Slip]) -> Reveal:
    """The round after `last`, given all that each seat placed in it."""
    number, discards, sparks = last.round + 1, [], []
    for held, slip in zip(last.sparks, slips, strict=True):
        discards.append(Allowance(sky, settings, number, held, slip).discard)
        sparks.append(held - slip.total - discards[-1] + settings.buy_sparks * slip.buy)
    stakes = tuple(dict(Counter(old) + Counter(slip.bids)) for old, slip in zip(last.stakes, slips, strict=True))
    ending = sum(left < settings.end_sparks for left in sparks) >= min(settings.end_players, len(sparks))
    return Reveal(
        round=number,
        slips=tuple(slips),
        discards=tuple(discards),
        sparks=tuple(sparks),
        stakes=stakes,
        owners=owners(sky, stakes),
        final_round=last.final_round or (number + settings.last_rounds if ending else None),
    )
