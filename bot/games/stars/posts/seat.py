"""What one player is told about their own bids and votes, with the hosts' copy. All of it is sealed."""

from collections.abc import Iterator

from bot.confessionals import receipt_for, to_thread
from bot.games.stars.posts import interventions, reserves, turn
from bot.games.stars.posts.addresses import in_server, to_hosts, to_seats, told
from bot.games.stars.posts.elimination import ballot_buttons
from bot.games.stars.posts.phrases import clock, end_warning, signed, slip_text, stars, still_allowed
from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.events import Offered, Placed, Struck, Voted
from bot.games.stars.rules.ownership import stars_of
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import PublicView, SeatView
from bot.post import Button, Row, SealedPost, control
from bot.text import count, lines, plain

_MOST_OFFERS = 4
"""Each takes a row of buttons."""


def receipt(view: SeatView, placed: Placed) -> Iterator[SealedPost]:
    public = view.public
    if placed.by:
        yield to_hosts(interventions.notice(public, placed, public))
    else:
        instead = ", in place of their earlier bids" if placed.replaces else ""
        source = ", from their reserve slip" if placed.is_reserve else ""
        name = public.name(view.seat)
        yield to_thread(
            public.players[view.seat],
            f"✅ **{name}** placed {slip_text(placed.slip)} in round {public.round}{instead}{source}.",
        )
    headline = f"✅ **Placed in round {public.round}:** {slip_text(placed.slip)}"
    rows = () if placed.is_reserve else _done_button(public)
    yield from receipt_for(public.players[view.seat], lines(headline, *_after_placing(view, placed)), rows)


def _after_placing(view: SeatView, placed: Placed) -> Iterator[str]:
    if placed.by:
        yield in_server(view.public, f"✍️ A host entered this for you. {signed(placed.by)}")
    if placed.is_reserve:
        yield "🕓 That is your reserve slip, as you had placed nothing at the close."
        return
    if placed.replaces:
        yield "It replaces your earlier bids this round."
    if placed.slip.bids:
        yield f"New stakes: {_stakes(view, list(placed.slip.bids))}."
    if placed.slip.buy:
        yield _purchase(view)
    if len(view.slips) > 1:
        yield f"This round so far: {slip_text(view.allowance.placed)}."
    yield from outlook_with_reserve(view)
    yield clock(view.public)


def _done_button(public: PublicView) -> tuple[Row, ...]:
    if public.settings.close_when_done and public.phase is Phase.BIDDING:
        return ((turn.finish(public),),)
    return ()


def offer(view: SeatView, offered: Offered) -> Iterator[SealedPost]:
    readings = _readings(offered)
    question = f"Place {readings} in round {offered.round}"
    if _would_replace(view, offered):
        question += f", instead of {slip_text(Slip(bids=view.allowance.placed.bids))}"
    rules = view.public.settings
    price = f"`buy` pays {count(rules.buy_price, 'garnet')} for {count(rules.buy_sparks, 'spark')}."
    buys = any(slip.buy for slip in offered.slips)
    text = lines(f"❓ **Not placed yet.** {offered.doubt}", f"{question}?", price if buys else None)
    yield SealedPost(text=text, rows=(_offer_buttons(view, offered),))
    yield to_thread(
        view.public.players[view.seat],
        f"❓ **{view.public.name(view.seat)}** was offered {readings}. It is not placed yet.",
    )


def _would_replace(view: SeatView, offered: Offered) -> bool:
    both_bid = bool(view.allowance.placed.bids and offered.slips[0].bids)
    return view.public.settings.replace_slips and both_bid and offered.round == view.public.round


def refusal(view: SeatView, reason: str) -> SealedPost:
    text = f"❌ **Not placed.** {reason}"
    if view.public.phase is Phase.BIDDING:
        text = lines(text, still_allowed(view.allowance.for_new_slip()))
    return SealedPost(text=text)


def struck(view: SeatView, event: Struck) -> Iterator[SealedPost]:
    public = view.public
    notice = interventions.notice(public, event, public)
    yield to_hosts(notice)
    yield from told(public, view.seat, notice, *outlook_with_reserve(view))


def voted(public: PublicView, event: Voted) -> Iterator[SealedPost]:
    candidate = public.name(event.candidate)
    yield from receipt_for(public.players[event.seat], f"✅ **Your vote for {candidate} is counted.**")
    yield to_thread(public.players[event.seat], f"🗳️ **{public.name(event.seat)}** voted for {candidate}.")


def not_done_after_all(public: PublicView, seat: int) -> Iterator[SealedPost]:
    notice = "a round now closes once everyone is done. If you still are, say so again."
    return told(public, seat, notice, rows=_done_button(public))


def handed_back(slip: Slip, round: int) -> str | None:
    return f"Your round {round} slip, {slip_text(slip)}, is no longer placed. Send it again then." if slip else None


def outlook(allowance: Allowance) -> list[str]:
    """What may still be bid, and what would be discarded."""
    if allowance.placed.bids and allowance.settings.replace_slips:
        return ["A new slip would replace these bids.", discarding(allowance.discard)]
    return [still_allowed(allowance), discarding(allowance.discard)]


def outlook_with_reserve(view: SeatView) -> list[str]:
    reserve = reserves.outlook(view)
    if reserve is None or view.public.phase is not Phase.BIDDING:
        return outlook(view.allowance)
    return [still_allowed(view.allowance), reserve, discarding(view.discard)]


def discarding(sparks: int) -> str:
    if sparks:
        return f"⚠️ {count(sparks, 'spark')} would be discarded at the close."
    return "Nothing would be discarded."


def status(view: SeatView) -> SealedPost:
    public = view.public
    text = lines(
        f"## {public.name(view.seat)} in {plain(public.server_name)}",
        *_holdings(view),
        *_this_round(view),
        *_ballot_status(view),
        end_warning(public),
        clock(public),
    )
    if _is_voter(view) and view.vote is None:
        return SealedPost(text=text, rows=ballot_buttons(public))
    return SealedPost(text=text, rows=(*offer_rows(view), *reserves.buttons(view)))


def open_offers(view: SeatView) -> list[str]:
    """The latest that are still unanswered."""
    return [f"❓ **Not placed yet:** {_readings(offered)}" for offered in view.offers[-_MOST_OFFERS:]]


def offer_rows(view: SeatView) -> tuple[Row, ...]:
    return tuple(_offer_buttons(view, offered) for offered in view.offers[-_MOST_OFFERS:])


def _readings(offered: Offered) -> str:
    return " or ".join(map(slip_text, offered.slips))


def _holdings(view: SeatView) -> Iterator[str]:
    last = view.public.last
    placed = view.allowance.placed
    yield f"Unspent sparks: **{last.sparks[view.seat] - placed.total}**"
    if view.allowance.garnets is not None:
        kind = "Play garnets" if view.public.rehearsal else "Garnets"
        yield f"{kind}: **{view.allowance.garnets}**"
    yield f"Your stakes: {_stakes(view, sorted({*last.stakes[view.seat], *placed.bids})) or 'none'}."
    if view.public.phase is Phase.FINISHED:
        yield f"You own: {stars(stars_of(last.owners, view.seat))}."
    elif last.round and view.public.has_aids:
        yield f"You would own: {stars(stars_of(last.owners, view.seat))} (after round {last.round})."


def _this_round(view: SeatView) -> Iterator[str]:
    phase = view.public.phase
    if phase.is_sealed:
        yield f"**Placed in round {view.public.round}:** {', '.join(map(slip_text, view.slips)) or 'nothing yet'}"
    if view.allowance.placed.buy:
        yield _purchase(view)
    if phase is Phase.BIDDING:
        yield from outlook_with_reserve(view)
    if view.done and phase.is_sealed:
        yield "You have said `/done`."
    yield from open_offers(view)
    yield from reserves.listed(view)


def _ballot_status(view: SeatView) -> Iterator[str]:
    if not _is_voter(view):
        return
    if view.vote is None:
        yield "You have not voted yet."
    else:
        yield f"You voted for {view.public.name(view.vote)}."


def _is_voter(view: SeatView) -> bool:
    public = view.public
    return public.phase is Phase.VOTING and public.result is not None and view.seat in public.result.tokens


def reminder(view: SeatView) -> Iterator[SealedPost]:
    public = view.public
    text = lines(f"⏰ **Reminder from {plain(public.server_name)}.** {clock(public)}", *_so_far(view))
    yield from to_seats(public, [view.seat], SealedPost(text=text, rows=offer_rows(view)))


def _so_far(view: SeatView) -> list[str]:
    return [f"You have placed {slip_text(view.allowance.placed)}.", *outlook_with_reserve(view), *open_offers(view)]


def ask_before_done(view: SeatView, *, is_just_after_a_close: bool = False) -> SealedPost:
    """It reads the same whoever else is done."""
    public = view.public
    confirm = turn.finish(public, view.allowance.discard)  # so that the button does not ask about it again
    question = label = confirm.label
    if view.discard:
        question += f", and lose {count(view.discard, 'spark')}"
        label += f" and lose {view.discard}"
    just_closed = f"Round {public.round - 1}, which you may have meant, has closed. This is round {public.round}."
    text = lines(
        f"❓ **{question}?**",
        just_closed if is_just_after_a_close else None,
        *_so_far(view),
        "The round closes once everyone is done, which may be at once." if public.settings.close_when_done else None,
    )
    bid = [turn.bid(public)] if view.allowance.for_new_slip().can_bid else []
    return SealedPost(text=text, rows=(*offer_rows(view), (*bid, Button(label=label, id=confirm.id, style="danger"))))


def done(view: SeatView) -> Iterator[SealedPost]:
    public = view.public
    if public.players[view.seat].account is None:
        return
    text = f"You are done with round {public.round}, having placed {slip_text(view.allowance.placed)}."
    if public.settings.close_when_done:
        text += " It closes once everyone is done."
    else:
        text += " You can still bid until it closes."
    yield SealedPost(text=lines(text, reserves.outlook(view), discarding(view.discard)))


def _stakes(view: SeatView, letters: list[str]) -> str:
    """With this round's bids counted in."""
    stakes = view.stakes_with(view.allowance.placed)[view.seat]
    return ", ".join(f"{star} {stakes[star]}" for star in letters)


def _purchase(view: SeatView) -> str:
    rules = view.public.settings
    return f"💎 {count(rules.buy_price, 'garnet')} committed, for {count(rules.buy_sparks, 'spark')} at the close."


def _offer_buttons(view: SeatView, offered: Offered) -> Row:
    is_only_reading = len(offered.slips) == 1 and len(view.offers) <= 1
    return tuple(
        Button(
            label="Place" if is_only_reading else f"Place {slip}"[:80],
            id=control("place", view.public.id, view.seat, offered.number, choice),
            style="success",
        )
        for choice, slip in enumerate(offered.slips)
    )
