"""What happened in a round, told from the public view: who took what from whom, and how the match would now end."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from bot.games.stars.posts import upsets
from bot.games.stars.posts.phrases import TITLES, amount
from bot.games.stars.rules.scoring import CONDITIONS, Condition, Result
from bot.games.stars.views import PublicView
from bot.text import count, plain

_Seats = tuple[int, ...]


def changes(view: PublicView, stars: Collection[str]) -> list[str]:
    """What the last round did to these stars, the most dramatic first."""
    if not view.has_aids:
        return []
    told = upsets.told(view, view.last.round, stars, view.names, bold="**")
    return [*(f"{line.sign} {line.text}" for line in told), *_claims(view, stars)] or ["No star changed hands."]


def _claims(view: PublicView, stars: Collection[str]) -> Iterator[str]:
    """Slots that were free, so nobody lost them."""
    claimed = defaultdict[int, list[str]](list)
    for star in stars:
        if not upsets.losers(view, view.last.round, star):
            for seat in upsets.gainers(view, view.last.round, star):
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
