"""Each star's stakes, round by round. The script reads these tuples as lists, in the order of their fields."""

from typing import NamedTuple

from bot.games.stars.rules.rounds import Reveal
from bot.games.stars.views import PublicView


class Stake(NamedTuple):
    seat: int
    sparks: int
    fate: str


class Turn(NamedTuple):
    """A round in which somebody bid on a star."""

    round: int
    bids: dict[int, int]
    stakes: list[Stake]


def by_round(view: PublicView) -> dict[str, list[Turn]]:
    turns: dict[str, list[Turn]] = {star: [] for star in view.sky.stars}
    for reveal in view.reveals:
        # A totals sheet has only a round 0, which holds all of its stakes.
        placed = [slip.bids for slip in reveal.slips] if reveal.round else reveal.stakes
        for star in {star for own in placed for star in own}:
            bids = {seat: own[star] for seat, own in enumerate(placed) if star in own}
            turns[star].append(Turn(reveal.round, bids, _highest_first(view, reveal, star)))
    return turns


def _highest_first(view: PublicView, reveal: Reveal, star: str) -> list[Stake]:
    fates = dict.fromkeys(reveal.owners[star], "owner")
    fates |= dict.fromkeys(view.tied_out(reveal, star), "tied out")
    stakes = [Stake(seat, own[star], fates.get(seat, "")) for seat, own in enumerate(reveal.stakes) if own.get(star)]
    return sorted(stakes, key=lambda stake: -stake.sparks)
