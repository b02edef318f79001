"""What happened in a round, for its reveal and report: who took what from whom, and how the match would now end."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from bot.games.stars.posts.phrases import TITLES, amount
from bot.games.stars.rules.scoring import CONDITIONS, Condition, Result
from bot.games.stars.views import PublicView
from bot.text import count, listed, plain

_Seats = tuple[int, ...]


class Line(NamedTuple):
    text: str
    about: _Seats = ()
    sign: str = ""


def upsets(
    view: PublicView, number: int, stars: Collection[str], names: Callable[[_Seats], str], *, bold: str = ""
) -> Iterator[Line]:
    """No star is in two lines, and whoever lost one is in some line. `bold` goes on both sides of a taker's name."""
    ties = dict(new_ties(view, number, stars))
    for (gained, lost), letters in _takings(view, number, [star for star in stars if star not in ties]).items():
        yield Line(f"{bold}{names(gained)}{bold} took {listed(letters)} from {names(lost)}.", gained + lost, "⚔️")
    for star, tied in ties.items():
        lost = losers(view, number, star)
        takers = gainers(view, number, star) if lost else ()
        text = f"A tie on {star} shuts out {names(tied)}"
        if takers:
            text += f", and {bold}{names(takers)}{bold} took it from {'them' if lost == tied else names(lost)}"
        elif lost:
            text += f", and {names(lost)} lost it"
        yield Line(f"{text}.", tied + lost + takers, "⚖️")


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
        has_passed_an_owner = losers(view, number, star) and not gainers(view, number, star)
        if newly_tied or has_passed_an_owner:
            yield star, tied


def _takings(view: PublicView, number: int, stars: Collection[str]) -> dict[tuple[_Seats, _Seats], list[str]]:
    """The stars that changed hands, by who gained and who lost them."""
    taken = defaultdict[tuple[_Seats, _Seats], list[str]](list)
    for star in stars:
        gained = gainers(view, number, star)
        lost = losers(view, number, star)
        if gained and lost:
            taken[gained, lost].append(star)
    return taken


def changes(view: PublicView, stars: Collection[str]) -> list[str]:
    """What the last round did to these stars, the most dramatic first."""
    if not view.has_aids:
        return []
    told = upsets(view, view.last.round, stars, view.names, bold="**")
    return [*(f"{line.sign} {line.text}" for line in told), *_claims(view, stars)] or ["No star changed hands."]


def _claims(view: PublicView, stars: Collection[str]) -> Iterator[str]:
    """Slots that were free, so nobody lost them."""
    claimed = defaultdict[int, list[str]](list)
    for star in stars:
        if not losers(view, view.last.round, star):
            for seat in gainers(view, view.last.round, star):
                claimed[seat].append(star)
    if claimed:
        each = [f"{view.name(seat)}: {' '.join(letters)}" for seat, letters in sorted(claimed.items())]
        yield f"✨ Claimed · {' · '.join(each)}"


def within(told: list[str], room: int) -> list[str]:
    """As many of the lines as fit, so that a reveal stays one message."""
    kept = list(told)
    while len(kept) > 1 and sum(len(line) + 2 for line in kept) > room:
        kept.pop()
    if len(kept) < len(told):
        kept.append("-# **All stakes**, in each size's channel, has the rest.")
    return kept


def if_it_ended(view: PublicView) -> list[str]:
    """Only where the last round has changed who would win or be in danger."""
    if not view.has_aids:
        return []
    now = view.if_ended(view.last)
    before = view.if_ended(view.reveals[-2])
    news = [
        f"- {TITLES[condition]}: {leader(view, now, condition)}"
        for condition in CONDITIONS
        if now.winner(condition) != before.winner(condition)
    ]
    if now.candidates != before.candidates:
        news.append(f"- ⚠️ Elimination candidate: {in_danger(view, now, now.candidates)}")
    return ["### If it ended now: what changed", *news] if news else []


def leader(view: PublicView, result: Result, condition: Condition) -> str:
    leaders = result.leaders[condition]
    if not leaders:
        return "nobody"
    best = plain(amount(view.sky, result, leaders[0], condition))
    if len(leaders) == 1:
        return f"**{view.name(leaders[0])}**, with {best}"
    return f"nobody, as {view.names(leaders)} tie on {best}"


def in_danger(view: PublicView, result: Result, seats: _Seats) -> str:
    if not seats:
        return "nobody"
    connections = count(result.measures[seats[0]].connections, "connection")
    if len(seats) == 1:
        return f"**{view.name(seats[0])}**, with {connections}"
    return f"{view.names(seats, 'or')}, who tie on {connections}"
