"""Scoring a sky that might be. It is given only views, so it can't use what the asker may not know."""

import re
from collections.abc import Iterator

from bot.game import Refusal
from bot.games.stars import drafts, star_lists
from bot.games.stars.posts import scenes
from bot.games.stars.posts.phrases import TITLES, amount, slip_text, stars
from bot.games.stars.posts.reveal import fate, rank, ranks
from bot.games.stars.reading.slips import read_exact
from bot.games.stars.rules.bids import Slip, together
from bot.games.stars.rules.enclosure import SearchTooLong
from bot.games.stars.rules.ownership import Owners, owners
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.scoring import CONDITIONS, MEASURES, Condition, Result, score
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.views import SeatView
from bot.post import Button, Post, Row, SealedPost
from bot.text import lines, listed, plain

_ONLY_SEAT = 0
"""A list of stars is scored as a match of one player."""
_AMOUNT = re.compile(r"\d+")
_MOST_STEPS = 8000  # about a second
_TOO_TANGLED = (
    "Too many links cross among {} for a what-if to find the best loop. {} The match is still scored in full."
)


def has_amounts(text: str) -> bool:
    return bool(_AMOUNT.search(text))


def with_stars(sky: StarMap, settings: Settings, text: str) -> Post:
    """Amounts are passed over: to somebody with no seat, `A5 B5` can only mean owning A and B."""
    owned: Owners = dict.fromkeys(star_lists.read(sky, _AMOUNT.sub(" ", text)), (_ONLY_SEAT,))
    try:
        result = score(sky, settings, owned, sparks=[None], steps=_MOST_STEPS)
    except SearchTooLong:
        raise Refusal(_TOO_TANGLED.format("those stars", "Try fewer stars.")) from None
    own = result.measures[_ONLY_SEAT]
    rows = [_measured(sky, result, condition) for condition in CONDITIONS]
    answer = lines(f"## What if you owned {stars(own.stars)}", *rows, f"- **Connections: {own.connections}**")
    return Post(text=answer, picture=scenes.what_if(sky, result, _ONLY_SEAT))


def _measured(sky: StarMap, result: Result, condition: Condition) -> str:
    row = f"- **{TITLES[condition]}: {plain(amount(sky, result, _ONLY_SEAT, condition))}.** "
    if result.measures[_ONLY_SEAT].of(condition):
        row += scenes.evidence(sky, result, condition, _ONLY_SEAT)
    return row


def with_bids(view: SeatView, text: str | None) -> SealedPost:
    """The revealed stakes, the seat's own sealed bids, and any extra ones. No cap applies: plans span rounds."""
    public = view.public
    public.check_has_aids()
    if not public.phase.is_sealed:
        raise Refusal("The bidding is over. You can still score any `stars`.")
    extra = read_exact(text, public.round, public.settings).bids if text else {}
    star_lists.check(public.sky, set(extra))
    try:
        result = _scored(view, together([view.allowance.placed, Slip(bids=extra)]), _MOST_STEPS)
    except SearchTooLong:
        advice = "Use the `stars` option instead, with just the stars that you want to try."
        raise Refusal(_TOO_TANGLED.format("everyone's stars", advice)) from None
    text = lines(*_forecast(view, extra, result))
    return SealedPost(
        text=text, picture=scenes.what_if(public.sky, result, view.seat), rows=_to_the_builder(view, extra)
    )


def _scored(view: SeatView, this_round: Slip, steps: int) -> Result:
    public = view.public
    owned = owners(public.sky, view.stakes_with(this_round))
    return score(public.sky, public.settings, owned, public.last.sparks, steps)


def _forecast(view: SeatView, extra: dict[str, int], result: Result) -> Iterator[str]:
    placed = view.allowance.placed
    owned = result.measures[view.seat].stars
    added = str(Slip(bids=extra)) or "nothing more"
    yield f"## What if you added {added}"
    also_placed = f", your placed {slip_text(placed)}" if placed.bids else ""
    yield f"With the revealed stakes{also_placed} and no other bids, you would own: {stars(owned)}."
    yield from _falls_short({*extra, *placed.bids}, owned)
    yield from ranks(view.public, result, view.seat)
    yield from fate(result, view.seat)
    yield "-# Nothing was placed."


def _falls_short(bid_on: set[str], owned: tuple[str, ...]) -> Iterator[str]:
    missed = sorted(bid_on.difference(owned))
    if missed:
        yield f"That would not be enough for {listed(missed)}."


def _to_the_builder(view: SeatView, extra: dict[str, int]) -> tuple[Row, ...]:
    if view.public.phase is not Phase.BIDDING or not drafts.trimmed(view.allowance.for_new_slip(), extra):
        return ()
    return ((Button(label="Make this my slip", id=drafts.plan_id(view, extra), style="primary"),),)


def effect(view: SeatView, this_round: Slip) -> list[str]:
    """What would change if these, and not the placed ones, were the seat's bids. It never refuses."""
    steps_each = _MOST_STEPS // 2
    try:
        after = _scored(view, this_round, steps_each)
        before = _scored(view, view.allowance.placed, steps_each)
    except SearchTooLong:
        return ["Too many links cross for me to measure this now. You can still place it."]
    owned = after.measures[view.seat].stars
    changes = list(_changes(view, before, after)) or ["None of your measures would change."]
    return [
        f"If nobody else bids, you would own: {stars(owned)}.",
        *_falls_short(set(this_round.bids), owned),
        *changes,
        *fate(after, view.seat),
    ]


def _changes(view: SeatView, before: Result, after: Result) -> Iterator[str]:
    sky = view.public.sky
    seat = view.seat
    for measure in MEASURES:
        if before.measures[seat].of(measure) != after.measures[seat].of(measure):
            old = plain(amount(sky, before, seat, measure))
            new = plain(amount(sky, after, seat, measure))
            yield f"- {TITLES[measure]}: {old} → **{new}** · {rank(after, seat, measure)}"
