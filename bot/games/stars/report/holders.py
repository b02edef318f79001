"""Who held a seat in which round, so that nobody is credited with another's bids."""

import unicodedata
from collections.abc import Iterable

from bot.games.stars.rules.history import Handover
from bot.games.stars.views import PublicView
from bot.text import listed

_RIGHT_TO_LEFT = ("R", "AL")


def _isolated(name: str) -> str:
    """A name that runs right to left would otherwise reorder the names and numbers around it."""
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def first_round(handover: Handover) -> int:
    """The first in which the newcomer could bid."""
    return handover.round if handover.while_open else handover.round + 1


def name(view: PublicView, seat: int, round: int) -> str:
    """Whoever held the seat when this round closed."""
    for handover in view.history.handovers:
        if handover.seat == seat and first_round(handover) > round:
            return handover.leaver
    return view.players[seat].short_name


def names(view: PublicView, seats: Iterable[int], round: int) -> str:
    return listed(_isolated(name(view, seat, round)) for seat in seats)


def names_now(view: PublicView, seats: Iterable[int]) -> str:
    return listed(_isolated(view.players[seat].short_name) for seat in seats) or "nobody"


def bidders(view: PublicView, seat: int, round: int) -> str:
    """If the seat changed hands while the round was open, who placed which bid is not public."""
    leavers = [
        handover.leaver
        for handover in view.history.handovers
        if handover.seat == seat and handover.round == round and handover.while_open
    ]
    holder = name(view, seat, round)
    return ", then ".join(map(_isolated, [*leavers, holder])) if leavers else holder


def told(handover: Handover) -> str:
    when = "during" if handover.while_open else "after"
    return f"{_isolated(handover.newcomer)} took {_isolated(handover.leaver)}'s seat {when} round {handover.round}."
