"""Slips, and the caps on what one player may place in one round."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.game import Model, Refusal
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.text import count, listed


class Slip(Model):
    """Bids that are placed together, and perhaps a purchase."""

    bids: dict[str, int] = {}
    buy: bool = False

    @property
    def total(self) -> int:
        return sum(self.bids.values())

    def __bool__(self) -> bool:
        return bool(self.bids) or self.buy

    def __str__(self) -> str:
        words = [f"{star}{amount}" for star, amount in self.bids.items()]
        if self.buy:
            words.append("buy")
        return " ".join(words)


def together(slips: Iterable[Slip]) -> Slip:
    bids = Counter[str]()
    buy = False
    for slip in slips:
        bids.update(slip.bids)
        buy |= slip.buy
    return Slip(bids=bids, buy=buy)


@dataclass(frozen=True)
class Allowance:
    """Where one player stands in one round."""

    sky: StarMap
    settings: Settings
    round: int
    sparks: int
    """Held when the round opened."""
    placed: Slip
    garnets: int | None = None
    """None takes any purchase as affordable."""

    @property
    def sparks_left(self) -> int:
        return min(self.settings.round_maximum, self.sparks) - self.placed.total

    @property
    def stars_left(self) -> int:
        return self.settings.stars_per_round - len(self.placed.bids)

    @property
    def discard(self) -> int:
        """The sparks lost by bidding under the minimum."""
        minimum = min(self.settings.round_minimum, self.sparks)
        return max(0, minimum - self.placed.total)

    @property
    def can_bid(self) -> bool:
        return any(self.room_on(star) for star in self.sky.stars)

    @property
    def can_buy(self) -> bool:
        return self._purchase_fault() is None

    def room_on(self, star: str) -> int:
        if star not in self.placed.bids and self.stars_left < 1:
            return 0
        return min(self.sparks_left, self.settings.star_maximum - self.placed.bids.get(star, 0))

    def plus(self, slip: Slip) -> "Allowance":
        return replace(self, placed=together([self.placed, slip]))

    def for_new_slip(self) -> "Allowance":
        """What a new slip has to fit into: under the house ruling, it takes the place of earlier bids."""
        if self.settings.replace_slips:
            return replace(self, placed=Slip(buy=self.placed.buy))
        return self

    def check(self, slip: Slip) -> None:
        """Refuse the whole slip, naming the rule, unless all of it fits."""
        if fault := self.fault(slip):
            raise Refusal(fault)

    def fault(self, slip: Slip) -> str | None:
        """Every mistake in the slip, so that one more try is enough."""
        faults = [*self._star_faults(slip), *self._round_faults(slip)]
        if slip.buy and (purchase_fault := self._purchase_fault()):
            faults.append(purchase_fault)
        return " ".join(faults) or None

    def _star_faults(self, slip: Slip) -> Iterator[str]:
        unknown = [star for star in slip.bids if star not in self.sky.stars]
        if unknown:
            yield f"This map has no star {listed(unknown, 'or')}."
        empty = [f"{star} has {amount}" for star, amount in slip.bids.items() if amount < 1]
        if empty:
            which = "that star" if len(empty) == 1 else "those stars"
            yield f"A bid is at least 1 spark, and {listed(empty)}. Leave {which} out."
        most = self.settings.star_maximum
        after = together([self.placed, slip]).bids
        too_high = [f"{after[star]} on {star}" for star in slip.bids if after[star] > most]
        if too_high:
            yield f"One star takes at most {count(most, 'spark')} a round, and this would make {listed(too_high)}."

    def _round_faults(self, slip: Slip) -> Iterator[str]:
        rules = self.settings
        after = together([self.placed, slip])
        if len(after.bids) > rules.stars_per_round:
            most = count(rules.stars_per_round, "star")
            yield f"A round allows at most {most}, and this would make {len(after.bids)}."
        if after.total > rules.round_maximum:
            yield f"A round allows at most {count(rules.round_maximum, 'spark')}, and this would make {after.total}."
        if after.total > self.sparks:
            later = " Bought sparks arrive only when the round closes." if after.buy else ""
            yield f"That would make {count(after.total, 'spark')} this round, with only {self.sparks} held.{later}"

    def _purchase_fault(self) -> str | None:
        rules = self.settings
        if not rules.buy_rounds:
            return "Sparks can't be bought in this match."
        if self.round not in rules.buy_rounds:
            rounds = listed(rules.buy_rounds, "or")
            return f"Sparks can be bought only in round {rounds}, and this is round {self.round}."
        if self.placed.buy:
            return "Sparks can be bought only once a round, and that purchase is already placed."
        if self.garnets is not None and self.garnets < 0:
            return f"A debt of {count(-self.garnets, 'garnet')} blocks buying until it is cleared."
        if self.garnets is not None and self.garnets < rules.buy_price:
            return f"A purchase costs {count(rules.buy_price, 'garnet')}, and the balance is {self.garnets}."
        return None
