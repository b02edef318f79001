"""Sets of stars as bit masks: a star is a number, and a set is an integer with those bits set."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.games.stars.rules.outlines import mask, members

_STARS_IN_A_TABLE = 9
"""Three tables cover the biggest map."""
_TABLE_BITS = (1 << _STARS_IN_A_TABLE) - 1
_SETS_KEPT = 8192


@lru_cache(maxsize=_SETS_KEPT)
def stars_in(stars: int) -> tuple[int, ...]:
    return tuple(members(stars))


def has(stars: int, star: int) -> bool:
    return bool(stars >> star & 1)


def lowest(stars: int) -> int:
    """The set of only the lowest of these."""
    return stars & -stars


class Totals:
    """An amount for each star, which three look-ups add up for any set."""

    def __init__(self, amounts: Sequence[float]) -> None:
        self._tables = ([0.0], [0.0], [0.0])
        for star, amount in enumerate(amounts):
            table = self._tables[star // _STARS_IN_A_TABLE]
            table += [total + amount for total in table]

    def of(self, stars: int) -> float:
        low, middle, high = self._tables
        rest = stars >> _STARS_IN_A_TABLE
        return low[stars & _TABLE_BITS] + middle[rest & _TABLE_BITS] + high[rest >> _STARS_IN_A_TABLE]


class Unions:
    """A set for each star, which three look-ups join for any set."""

    def __init__(self, sets: Sequence[int]) -> None:
        self._tables = ([0], [0], [0])
        for star, own in enumerate(sets):
            table = self._tables[star // _STARS_IN_A_TABLE]
            table += [union | own for union in table]

    def of(self, stars: int) -> int:
        low, middle, high = self._tables
        rest = stars >> _STARS_IN_A_TABLE
        return low[stars & _TABLE_BITS] | middle[rest & _TABLE_BITS] | high[rest >> _STARS_IN_A_TABLE]


class Subsets:
    """A list of sets, of which three look-ups find those that lie within any other set."""

    def __init__(self, sets: Sequence[int], stars: range) -> None:
        self._every_star = mask(stars)
        self._every_place = mask(range(len(sets)))
        self._using = Unions([mask(place for place, own in enumerate(sets) if has(own, star)) for star in stars])

    def within(self, stars: int) -> Iterator[int]:
        """Their places in the list, in order."""
        return members(self._every_place & ~self._using.of(self._every_star & ~stars))
