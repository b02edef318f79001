"""What everyone learns when a round is revealed, and can look up afterwards."""

from collections.abc import Collection, Iterator

from bot.audience import ANNOUNCEMENTS
from bot.games.stars import star_lists
from bot.games.stars.posts import opening, scenes, story, turn
from bot.games.stars.posts.addresses import to_seats
from bot.games.stars.posts.auctions import auction, auctions, key
from bot.games.stars.posts.phrases import TITLES, amount, clock, end_warning, levels, slip_text, stars
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.ownership import stars_of
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal
from bot.games.stars.rules.scoring import MEASURES, Measure, Result
from bot.games.stars.views import PublicView
from bot.post import Post, SealedPost, rows_of
from bot.text import count, lines, ordinal, plain

_ONE_MESSAGE = 1850
"""Characters, with room left for the heading and a ping."""
_LEAST_STORY = 400
"""With many players a reveal takes two messages anyway."""


def revealed(view: PublicView, may_buy: Collection[int] = ()) -> Iterator[Post]:
    """`may_buy` holds the seats that can pay for a purchase in the round that opens."""
    yield _announcement(view)
    yield from auctions(view, f"Round {view.last.round}")
    if view.last.is_final:
        return
    for seat in view.seats:
        yield from _briefing(view, seat, can_pay=seat in may_buy)


def _announcement(view: PublicView) -> Post:
    """What happened comes first, and the bids after it."""
    heading = f"## Round {view.last.round} revealed"
    bids = lines("### The bids", *(_bid(view, seat) for seat in view.seats))
    if view.last.is_final:  # who leads is for the finale to tell
        rest = lines(bids, "**The bidding is over, and this is the final sky.** Next, the four conditions.")
    else:
        rest = lines(*story.if_it_ended(view), bids, end_warning(view), _may_buy(view), f"**{clock(view)}**")
    room = max(_ONE_MESSAGE - len(rest), _LEAST_STORY)
    told = story.within(story.changes(view, view.sky.stars), room)
    text = lines(heading, *told, rest)
    rows = rows_of(turn.to_standings(view))
    return Post(to=ANNOUNCEMENTS, text=text, picture=scenes.owners(view), rows=rows, pings_cast=True)


def _bid(view: PublicView, seat: int) -> str:
    left = f"{count(view.last.sparks[seat], 'spark')} left"
    return f"- **{view.name(seat)}** " + ", ".join([*_spent(view, view.last, seat), left])


def spending(view: PublicView, reveal: Reveal, *, owned: bool = True) -> Iterator[str]:
    for seat in view.seats:
        facts = list(_spent(view, reveal, seat))
        if owned:
            facts.append(f"owns {stars(stars_of(reveal.owners, seat))}")
        yield f"**{view.name(seat)}** · {count(reveal.sparks[seat], 'spark')} left"
        yield "- " + " · ".join(facts)


def _spent(view: PublicView, reveal: Reveal, seat: int) -> Iterator[str]:
    slip = reveal.slips[seat]
    yield f"bid {slip_text(Slip(bids=slip.bids))}"
    if reveal.discards[seat]:
        yield f"discarded {reveal.discards[seat]}"
    if slip.buy:
        yield f"💎 bought {view.settings.buy_sparks}"


def holdings(view: PublicView) -> list[str]:
    if not view.last.round or not view.has_aids:
        return []
    rows = [f"**{view.name(seat)}**: {stars(stars_of(view.last.owners, seat))}" for seat in view.seats]
    return [f"### Owners after round {view.last.round}", *rows]


def map_now(view: PublicView) -> Post:
    return Post(text=lines(opening.map_facts(view.sky), *holdings(view)), picture=scenes.owners(view))


def star_now(view: PublicView, text: str) -> Post:
    letters = star_lists.read(view.sky, text)
    facts = [f"{opening.reach(view.sky, star)}, and is size {view.sky.stars[star].size}." for star in letters]
    stakes = []
    if view.last.round:
        stakes = [f"### After round {view.last.round}", *(auction(view, star) for star in letters), key(view)]
    return Post(text=lines(*facts, *stakes), picture=scenes.owners(view, letters))


def standings(view: PublicView) -> Post:
    view.check_has_aids()
    if not view.last.round or view.phase is Phase.FINALE:
        return Post(text=lines("There are no standings to show yet.", clock(view)))
    result = view.result or view.if_ended(view.last)
    is_final = view.result is not None and view.phase is not Phase.CANCELLED
    heading = "## Final standings" if is_final else f"## If it had ended after round {view.last.round}"
    rankings = [line for measure in MEASURES for line in _ranking(view, result, measure)]
    richest_first = sorted(view.seats, key=lambda seat: -view.last.sparks[seat])
    text = lines(
        heading,
        *rankings,
        "### Sparks",
        " · ".join(f"{view.name(seat)} {view.last.sparks[seat]}" for seat in richest_first),
        f"🛡️ Tokens of Life: {view.names(result.tokens) or 'nobody'}",
        f"Elimination candidate: {view.names(view.still_in_danger(result), 'or') or 'nobody'}",
        end_warning(view),
        clock(view),
    )
    return Post(text=text)


def _ranking(view: PublicView, result: Result, measure: Measure) -> Iterator[str]:
    best_first = levels(view.seats, lambda seat: -result.measures[seat].of(measure))
    leaders = best_first[0]
    if not result.measures[leaders[0]].of(measure):
        yield f"### {TITLES[measure]}: nobody scores"
        return
    lead = f"{view.name(leaders[0])} leads" if len(leaders) == 1 else "a tie for the lead"
    yield f"### {TITLES[measure]}: {lead}"
    for seats in best_first:
        if result.measures[seats[0]].of(measure):
            place, _ = result.rank(seats[0], measure)
            yield f"- {ordinal(place)} · {plain(amount(view.sky, result, seats[0], measure))} · {view.names(seats)}"
        else:
            yield f"- nothing · {view.names(seats)}"


def ranks(view: PublicView, result: Result, seat: int) -> Iterator[str]:
    for measure in MEASURES:
        yield f"- {TITLES[measure]}: {plain(amount(view.sky, result, seat, measure))} · {rank(result, seat, measure)}"


def rank(result: Result, seat: int, measure: Measure) -> str:
    if not any(own.of(measure) for own in result.measures):
        return "nobody scores yet"
    place, shared = result.rank(seat, measure)
    return f"joint {ordinal(place)}" if shared else ordinal(place)


def _may_buy(view: PublicView) -> str | None:
    rules = view.settings
    if view.round not in rules.buy_rounds:
        return None
    return f"💎 This round, `buy` gets {count(rules.buy_sparks, 'spark')} for {count(rules.buy_price, 'garnet')}."


def _why_rounds_pass(view: PublicView, seat: int) -> str | None:
    if view.last.sparks[seat] or not view.settings.close_when_done:
        return None
    if view.round in view.settings.buy_rounds:
        return "You have no sparks, but this round sells them, so it waits for your `/done`."
    return "You have no sparks, so this round does not wait for your `/done`."


def _briefing(view: PublicView, seat: int, *, can_pay: bool) -> Iterator[SealedPost]:
    last = view.last
    discarded = f" ({last.discards[seat]} discarded)" if last.discards[seat] else ""
    text = lines(
        f"## After round {last.round} in {plain(view.server_name)}",
        f"You have **{count(last.sparks[seat], 'spark')}**{discarded}.",
        *_position(view, seat),
        end_warning(view),
        _may_buy(view) if can_pay else None,
        _why_rounds_pass(view, seat),
        clock(view),
    )
    post = SealedPost(text=text, picture=scenes.costs(view, seat), rows=turn.buttons(view), is_briefing=True)
    yield from to_seats(view, [seat], post)


def _position(view: PublicView, seat: int) -> Iterator[str]:
    if not view.has_aids:
        return
    now = stars_of(view.last.owners, seat)
    before = stars_of(view.reveals[-2].owners, seat)
    yield f"You would own: {stars(now)}."
    gained = [star for star in now if star not in before]
    lost = [star for star in before if star not in now]
    if gained or lost:
        yield f"Gained: {stars(gained)}. Lost: {stars(lost)}."
    prices = view.prices(view.last.stakes, seat)
    if needs := [f"{star} +{prices[star]}" for star in sorted(view.last.stakes[seat]) if star not in now]:
        yield f"To own the rest, if nobody else bids: {', '.join(needs)}."
    yield from fate(view.if_ended(view.last), seat)


def fate(result: Result, seat: int) -> Iterator[str]:
    if seat in result.candidates:
        yield "⚠️ You would be up for elimination."
    elif seat in result.tokens:
        yield "You would win a Token of Life."
