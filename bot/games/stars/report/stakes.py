"""Each star's stakes, round by round and as they stand."""

from typing import NamedTuple

from bot.games.stars.rules.ownership import tied_out
from bot.games.stars.views import PublicView

_Seats = tuple[int, ...]


class Turn(NamedTuple):
    """A round in which somebody bid on a star. The script reads it as a list, in this order."""

    round: int
    bids: dict[int, int]
    owners: _Seats
    tied: _Seats


class Stake(NamedTuple):
    seat: int
    sparks: int
    owns: bool
    is_tied: bool


def by_round(view: PublicView) -> dict[str, list[Turn]]:
    turns: dict[str, list[Turn]] = {star: [] for star in view.sky.stars}
    for reveal in view.reveals:
        # A totals sheet has only a round 0, which holds all of its stakes.
        placed = [slip.bids for slip in reveal.slips] if reveal.round else reveal.stakes
        for star in {star for own in placed for star in own}:
            bids = {seat: own[star] for seat, own in enumerate(placed) if star in own}
            turns[star].append(Turn(reveal.round, bids, reveal.owners[star], tied_out(view.sky, reveal.stakes, star)))
    return turns


def latest(view: PublicView) -> dict[str, list[Stake]]:
    return {star: _highest_first(view, star) for star in view.sky.stars}


def _highest_first(view: PublicView, star: str) -> list[Stake]:
    tied = tied_out(view.sky, view.last.stakes, star)
    stakes = [
        Stake(seat, own[star], owns=seat in view.last.owners[star], is_tied=seat in tied)
        for seat, own in enumerate(view.last.stakes)
        if own.get(star)
    ]
    return sorted(stakes, key=lambda stake: -stake.sparks)
