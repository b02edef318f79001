"""What a seat's view comes to, in the terms that a stand-in thinks in."""

import math

from bot.games.stars.rules.ownership import nth, stars_of
from bot.games.stars.stand_in.chart import chart_of
from bot.games.stars.views import PublicView, SeatView


class Position:
    def __init__(self, view: SeatView) -> None:
        public = view.public
        rules = public.settings
        self.view = view
        self.public = public
        self.rules = rules
        self.seat = view.seat
        self.rivals = [seat for seat in public.seats if seat != view.seat]
        self.chart = chart_of(public.sky, own_excluded=rules.own_stars_excluded)
        self.owned = [self.chart.mask(stars_of(public.last.owners, seat)) for seat in public.seats]
        self.stakes = [[stakes.get(letter, 0) for letter in self.chart.letters] for stakes in public.last.stakes]
        """By seat, and then by star."""

        self.rounds = _rounds_left(public)
        """This one included."""
        self.is_last_round = self.rounds == 1
        self.buys = view.allowance.can_buy and not self.is_last_round

        self.full_bid = min(rules.star_maximum, rules.round_maximum, max(public.last.sparks) or 1)
        """The most that anyone can put on one star this round."""
        self.full_round = min(rules.round_maximum, rules.stars_per_round * rules.star_maximum)
        self.to_spend = [min(sparks, self.rounds * self.full_round) for sparks in public.last.sparks]
        self.spent = [sum(stakes) for stakes in self.stakes]
        self.unplayed = share_to_come(sum(self.to_spend), sum(self.spent))
        """From 1 at the start of the match to 0 at its end."""

        bought = rules.buy_sparks if self.buys else 0
        self.budget = min(view.allowance.sparks + bought, self.rounds * self.full_round)
        self.purse = max(1, self.budget + self.spent[view.seat])
        """All its sparks, staked or not. Costs are shares of this, so that they suit any settings."""
        self.most_stakes = [self._most_stakes(seat) for seat in public.seats]
        """The highest that each stake could be by the end."""

    def _most_stakes(self, seat: int) -> list[int]:
        now = self.public.round
        purchases = [number for number in self.rules.buy_rounds if now <= number < now + self.rounds - 1]
        sparks = self.public.last.sparks[seat] + len(purchases) * self.rules.buy_sparks
        more = min(sparks, self.rounds * self.full_bid)
        return [stake + more for stake in self.stakes[seat]]

    def to_beat(self, stakes: list[list[int]], seat: int, star: int) -> int:
        """The other seats' stake that holds the star's last slot, or 0 if a slot is free."""
        others = [own[star] for other, own in enumerate(stakes) if other != seat]
        return nth(others, self.chart.sizes[star])


def share_to_come(to_spend: int, spent: int) -> float:
    return to_spend / max(1, to_spend + spent)


def likelihood(lead: float) -> float:
    """From 0 to 1, and even at no lead. It nears its ends slowly, since upsets are common."""
    return 0.5 + 0.5 * lead / math.sqrt(1 + lead * lead)


def _rounds_left(public: PublicView) -> int:
    """Going by how fast everyone has spent."""
    rules = public.settings
    if public.last.final_round:
        return public.last.final_round - public.last.round
    lasting = sorted(_rounds_until_low(public, seat) for seat in public.seats)
    until_enough_are_low = max(lasting[: rules.end_players])
    return max(1, until_enough_are_low) + rules.last_rounds


def _rounds_until_low(public: PublicView, seat: int) -> int:
    rules = public.settings
    spent = sum(public.last.stakes[seat].values())
    pace = max(rules.round_minimum, spent / max(1, public.last.round))
    spare = public.last.sparks[seat] - rules.end_sparks
    return int(spare // pace) + 1
