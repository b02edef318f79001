"""What happened in a round, told from the public view: who took what from whom, and how the match would now end."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from bot.games.stars.posts.phrases import TITLES, amount
from bot.games.stars.rules.scoring import CONDITIONS, Condition, Result
from bot.games.stars.views import PublicView
from bot.text import count, listed, plain

_Seats = tuple[int, ...]


def changes(view: PublicView, stars: Collection[str]) -> list[str]:
    """What the last round did to these stars, the most dramatic first."""
    if not view.has_aids:
        return []
    return [*_takings(view, stars), *_ties(view, stars), *_claims(view, stars)] or ["No star changed hands."]


def gainers(view: PublicView, number: int, star: str) -> _Seats:
    before = view.reveals[number - 1].owners[star]
    return tuple(seat for seat in view.reveals[number].owners[star] if seat not in before)


def losers(view: PublicView, number: int, star: str) -> _Seats:
    after = view.reveals[number].owners[star]
    return tuple(seat for seat in view.reveals[number - 1].owners[star] if seat not in after)


def takings(view: PublicView, number: int, stars: Collection[str]) -> dict[tuple[_Seats, _Seats], list[str]]:
    """The stars that changed hands in a round, by who gained and who lost them."""
    taken = defaultdict[tuple[_Seats, _Seats], list[str]](list)
    for star in stars:
        gained = gainers(view, number, star)
        lost = losers(view, number, star)
        if gained and lost:
            taken[gained, lost].append(star)
    return taken


def new_ties(view: PublicView, number: int, stars: Collection[str]) -> Iterator[tuple[str, _Seats]]:
    """The stars where somebody is tied out who was not a round ago, with all who are."""
    for star in stars:
        tied = view.tied_out(view.reveals[number], star)
        if set(tied) - set(view.tied_out(view.reveals[number - 1], star)):
            yield star, tied


def _takings(view: PublicView, stars: Collection[str]) -> Iterator[str]:
    for (gained, lost), letters in takings(view, view.last.round, stars).items():
        yield f"⚔️ **{view.names(gained)}** took {listed(letters)} from {view.names(lost)}."


def _ties(view: PublicView, stars: Collection[str]) -> Iterator[str]:
    for star, tied in new_ties(view, view.last.round, stars):
        text = f"⚖️ A tie on {star} shuts out {view.names(tied)}"
        lost = losers(view, view.last.round, star)
        if lost and not gainers(view, view.last.round, star):  # otherwise it is told as a taking
            text += f", and {view.names(lost)} lost it"
        yield f"{text}."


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
