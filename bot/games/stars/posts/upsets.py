"""How stars were lost or blocked in a round. The reveal and the report both tell it from here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from bot.games.stars.views import PublicView
from bot.text import listed

_Seats = tuple[int, ...]


class Line(NamedTuple):
    text: str
    about: _Seats = ()
    sign: str = ""


def told(
    view: PublicView, number: int, stars: Collection[str], names: Callable[[_Seats], str], *, bold: str = ""
) -> Iterator[Line]:
    """Whoever lost one of these stars is in some line. `bold` goes on both sides of a taker's name."""
    for (gained, lost), letters in _takings(view, number, stars).items():
        yield Line(f"{bold}{names(gained)}{bold} took {listed(letters)} from {names(lost)}.", gained + lost, "⚔️")
    for star, tied in new_ties(view, number, stars):
        text = f"A tie on {star} shuts out {names(tied)}"
        lost = _lost_to_a_tie(view, number, star)
        if lost:
            text += f", and {names(lost)} lost it"
        yield Line(f"{text}.", tied + lost, "⚖️")


def gainers(view: PublicView, number: int, star: str) -> _Seats:
    before = view.reveals[number - 1].owners[star]
    return tuple(seat for seat in view.reveals[number].owners[star] if seat not in before)


def losers(view: PublicView, number: int, star: str) -> _Seats:
    after = view.reveals[number].owners[star]
    return tuple(seat for seat in view.reveals[number - 1].owners[star] if seat not in after)


def new_ties(view: PublicView, number: int, stars: Collection[str]) -> Iterator[tuple[str, _Seats]]:
    """A tie is news if somebody joins it, or if it rises past an owner."""
    for star in stars:
        tied = view.tied_out(view.reveals[number], star)
        newly_tied = set(tied) - set(view.tied_out(view.reveals[number - 1], star))
        if newly_tied or _lost_to_a_tie(view, number, star):
            yield star, tied


def _lost_to_a_tie(view: PublicView, number: int, star: str) -> _Seats:
    return () if gainers(view, number, star) else losers(view, number, star)


def _takings(view: PublicView, number: int, stars: Collection[str]) -> dict[tuple[_Seats, _Seats], list[str]]:
    """The stars that changed hands, by who gained and who lost them."""
    taken = defaultdict[tuple[_Seats, _Seats], list[str]](list)
    for star in stars:
        gained = gainers(view, number, star)
        lost = losers(view, number, star)
        if gained and lost:
            taken[gained, lost].append(star)
    return taken
