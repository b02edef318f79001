"""From the players without a token to the candidate, and the match's last posts."""

from collections.abc import Iterator, Sequence

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.games.stars.posts import scenes
from bot.games.stars.posts.addresses import to_seats
from bot.games.stars.posts.phrases import clock, levels, measures_line
from bot.games.stars.rules.events import BallotClosed, Ended
from bot.games.stars.rules.scoring import Result
from bot.games.stars.views import PublicView
from bot.post import Button, Post, Row, SealedPost, control, rows_of
from bot.text import count, lines, plain

_HOW = {
    "vote": "The token holders chose them by vote.",
    "pick": "The host picked them from the tied players.",
    "draw": "They were drawn by lot from the tied players, at the host's request.",
}
_LONGEST_LABEL = 80
"""Discord's limit for a button."""


def candidate(view: PublicView, result: Result) -> Iterator[Post]:
    """A tie is told by whatever settles it, in the same step."""
    if len(result.candidates) <= 1:
        fate = _fate(view, min(result.candidates, default=None))
        yield Post(to=ANNOUNCEMENTS, text=lines(*_countdown(view, result), fate))


def _countdown(view: PublicView, result: Result) -> Iterator[str]:
    yield "## The elimination candidate"
    exposed = [seat for seat in view.seats if seat not in result.tokens]
    if exposed:
        yield "Of those with no token, who has the fewest connections?"
    for seat in sorted(exposed, key=lambda seat: -result.measures[seat].connections):
        yield f"- {count(result.measures[seat].connections, 'connection')} · {view.name(seat)}"


def _fate(view: PublicView, chosen: int | None) -> str:
    if chosen is None:
        return "Everyone holds a token, so there is no elimination candidate."
    return f"**{view.name(chosen)}** is the elimination candidate."


def _how_it_stands(view: PublicView) -> Iterator[str]:
    """The last ballot's totals, or before any, the connections that made the tie."""
    assert view.result
    if view.tallies:
        yield tally(view, view.tallies[-1]).text
    else:
        yield from _countdown(view, view.result)


def tally(view: PublicView, closed: BallotClosed) -> Post:
    by_votes = levels(closed.tally, lambda seat: closed.tally[seat])
    rows = [f"- {count(closed.tally[seats[0]], 'vote')} · {view.names(seats)}" for seats in by_votes]
    return Post(to=ANNOUNCEMENTS, text=lines("## The ballot has closed", *rows))


def ballot(view: PublicView) -> Iterator[Post]:
    assert view.ballot and view.result
    why = "The vote settled nothing, so there is one revote" if view.ballot.revote else "It is a tie"
    vote = f"🗳️ {why}. The token holders vote in private between {view.names(view.candidates)}."
    yield Post(to=ANNOUNCEMENTS, text=lines(*_how_it_stands(view), vote, clock(view)))
    yield from to_seats(view, view.result.tokens, ballot_paper(view))


def ballot_paper(view: PublicView, note: str | None = None) -> SealedPost:
    return SealedPost(text=lines(note, ballot_question(view)), rows=ballot_buttons(view))


def ballot_question(view: PublicView) -> str:
    return lines(
        f"🗳️ **Who should be the elimination candidate in {plain(view.server_name)}?**",
        f"Your token gives you a vote between {view.names(view.candidates)}. Tap a name, or use `/vote`. "
        "A vote is final.",
        clock(view),
    )


def ballot_buttons(view: PublicView) -> tuple[Row, ...]:
    assert view.ballot
    buttons = []
    for seat in view.candidates:
        label = view.players[seat].name[:_LONGEST_LABEL]
        buttons.append(Button(label=label, id=control("vote", view.id, view.ballot.number, seat), style="danger"))
    return rows_of(buttons)


def host_asked(view: PublicView) -> Iterator[Post]:
    had_voters = view.result and view.result.tokens
    why = "The revote settled nothing" if had_voters else "Nobody has a token to vote with"
    decision = f"{why}, so the host will decide between {view.names(view.candidates)}."
    yield Post(to=ANNOUNCEMENTS, text=lines(*_how_it_stands(view), decision))
    choices = view.names(view.candidates, "or")
    yield Post(to=HOST_LOG, text=f"⚖️ {why}. Use `/host decide` to pick {choices}, or to draw lots.")


def ended(view: PublicView, end: Ended) -> Iterator[Post]:
    result = view.result
    assert result
    garnets = ["## 💎 Garnets", *_earned(view, result, end.totals), _unpaid(view)]
    fate = _fate(view, end.candidate)
    if end.how in _HOW:  # the candidate is the news
        votes = tally(view, view.tallies[-1]).text if end.how == "vote" and view.tallies else None
        text = lines(votes, f"{fate} {_HOW[end.how]}", *garnets)
    else:
        text = lines(*garnets, f"The match is over. {fate}")
    replay = "-# Here is how the sky changed hands. `/stars report` replays the whole match."
    yield Post(to=ANNOUNCEMENTS, text=lines(text, replay), picture=scenes.film(view))
    for seat in view.seats:
        yield from _own_result(view, result, end, seat)


def _earned(view: PublicView, result: Result, totals: Sequence[int | None]) -> Iterator[str]:
    for seat in sorted(view.seats, key=lambda seat: result.garnets[seat]):
        row = f"- {view.name(seat)} earns **{result.garnets[seat]}**"
        if sources := ", ".join(_sources(view, result, seat)):
            row += f" ({sources})"
        if totals and totals[seat] is not None:
            row += f", and now has **{totals[seat]}**"
        yield row


def _sources(view: PublicView, result: Result, seat: int) -> Iterator[str]:
    sparks = view.last.sparks[seat]
    for_sparks = sparks // view.settings.sparks_per_garnet
    for_conditions = result.garnets[seat] - for_sparks
    if for_conditions > 0:
        yield f"{for_conditions} for conditions"
    if for_sparks:
        yield f"{for_sparks} for {count(sparks, 'spark')}"


def _own_result(view: PublicView, result: Result, end: Ended, seat: int) -> Iterator[SealedPost]:
    earned = count(result.garnets[seat], "garnet") if result.garnets[seat] else "no garnets"
    if seat in result.tokens:
        earned = f"a Token of Life and {earned}"
    text = lines(
        f"## The match in {plain(view.server_name)} is over",
        _fate(view, end.candidate),
        f"You earned {earned}.",
        f"Your measures: {plain(measures_line(view.sky, result, seat))}.",
        _unpaid(view),
        what_is_next(view, seat),
    )
    yield from to_seats(view, [seat], SealedPost(text=text))


def what_is_next(view: PublicView, seat: int) -> str:
    """Once the match is over. It may be said long after, so it holds wherever the episode has got to."""
    candidate = view.ended.candidate if view.ended else None
    if candidate == seat:
        return (
            "**After the match,** you pick an opponent for the Death Match, from those with no token. "
            "Whatever you write here goes to the hosts."
        )
    stays_open = "This confessional stays open, and the hosts still read it."
    if candidate is None:
        return f"**After the match,** the hosts will say what follows. {stays_open}"
    return f"**After the match,** {view.name(candidate)} picks an opponent for the Death Match. {stays_open}"


def heard_after_the_match(view: PublicView, seat: int) -> SealedPost:
    over = f"📓 The match in {plain(view.server_name)} is over, and that went to its hosts."
    return SealedPost(text=lines(over, what_is_next(view, seat)))


def _unpaid(view: PublicView) -> str | None:
    return "-# This was a rehearsal, so none are paid." if view.rehearsal else None
