"""What one player is told about their own bids."""

from collections.abc import Iterator

from bot.games.stars.posts.common import clock, end_warning, secret, slip_text, still_allowed, to_seats
from bot.games.stars.posts.finale import ballot_buttons
from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.events import Offered, Placed
from bot.games.stars.rules.ownership import stars_of
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import SeatView
from bot.post import Button, Post, Row, control
from bot.text import count, lines, plain


def receipt(view: SeatView, placed: Placed) -> Iterator[Post]:
    public, slip = view.public, placed.slip
    stakes = ", ".join(f"{star} {_stake(view, star)}" for star in slip.bids)
    text = lines(
        f"✅ **Placed in round {public.round}:** {slip_text(slip)}",
        "It replaces your earlier bids this round." if placed.replaces else None,
        f"New stakes: {stakes}." if stakes else None,
        _purchase(view) if slip.buy else None,
        f"This round so far: {slip_text(view.allowance.placed)}." if len(view.slips) > 1 else None,
        *outlook(view.allowance),
        clock(public),
    )
    done = (Button(label="Done with this round", id=control("done", public.id, public.round)),)
    early = public.settings.close_when_done and public.phase is Phase.BIDDING
    yield from to_seats(public, [view.seat], text, receipt=True, rows=(done,) if early else ())
    if not placed.by:
        yield secret(
            f"✅ **{public.name(view.seat)}** placed {slip_text(slip)} in round "
            f"{public.round}{', in place of their earlier bids' * placed.replaces}."
        )


def offer(view: SeatView, offered: Offered) -> Iterator[Post]:
    readings = " or ".join(map(slip_text, offered.slips))
    earlier = Slip(bids=view.allowance.placed.bids)
    replaces = (
        view.public.settings.replace_slips and earlier and offered.slips[0].bids and offered.round == view.public.round
    )
    instead = f", instead of {slip_text(earlier)}" if replaces else ""
    text = lines(f"❓ **Not placed yet.** {offered.doubt}", f"Place {readings} in round {offered.round}{instead}?")
    yield Post(text=text, rows=(_offer_buttons(view, offered),))
    yield secret(f"❓ **{view.public.name(view.seat)}** was offered {readings}. It is not placed yet.")


def refusal(view: SeatView, reason: str) -> Post:
    is_open = view.public.phase is Phase.BIDDING
    return Post(
        text=lines(f"❌ **Not placed.** {reason}", still_allowed(view.allowance.for_new_slip()) if is_open else None)
    )


def outlook(allowance: Allowance) -> list[str]:
    fresh = allowance.for_new_slip()
    replaces = "A new slip would replace these bids." if allowance.placed.bids and not fresh.placed.bids else None
    discard = (
        f"⚠️ {count(allowance.discard, 'spark')} would be discarded at the close."
        if allowance.discard
        else "Nothing would be discarded."
    )
    return [replaces or still_allowed(allowance), discard]


def status(view: SeatView) -> Post:
    public, allowance = view.public, view.allowance
    stakes = ", ".join(
        f"{star} {_stake(view, star)}" for star in sorted({*public.last.stakes[view.seat], *allowance.placed.bids})
    )
    sealed, rows = public.phase.is_sealed, [_offer_buttons(view, offered) for offered in view.offers[-4:]]
    may_vote = public.phase is Phase.VOTING and public.result is not None and view.seat in public.result.tokens
    text = lines(
        f"## {public.name(view.seat)} in {plain(public.server_name)}",
        f"Unspent sparks: **{public.last.sparks[view.seat] - allowance.placed.total}**",
        None if allowance.garnets is None else f"Garnets: **{allowance.garnets}**",
        f"Your stakes: {stakes or 'none'}.",
        f"You would own: {' '.join(stars_of(public.last.owners, view.seat)) or 'none'} (after round "
        f"{public.last.round})."
        if public.last.round
        else None,
        f"**Placed in round {public.round}:** {', '.join(map(slip_text, view.slips)) or 'nothing yet'}"
        if sealed
        else None,
        _purchase(view) if allowance.placed.buy else None,
        *(outlook(allowance) if public.phase is Phase.BIDDING else []),
        "You have said `/done`." if view.done and sealed else None,
        "❓ The offers below are not placed." if rows else None,
        None
        if not may_vote
        else "You have not voted yet."
        if view.vote is None
        else f"You voted for {public.name(view.vote)}.",
        end_warning(public),
        clock(public),
    )
    return Post(text=text, rows=ballot_buttons(public) if may_vote and view.vote is None else tuple(rows))


def reminder(view: SeatView) -> Iterator[Post]:
    public = view.public
    text = lines(
        f"⏰ **Reminder from {plain(public.server_name)}.** {clock(public)}",
        f"You have placed {slip_text(view.allowance.placed)}.",
        *outlook(view.allowance),
    )
    yield from to_seats(public, [view.seat], text)


def done(view: SeatView) -> Iterator[Post]:
    public = view.public
    if public.players[view.seat].account is not None:
        early = (
            "It closes early once everyone is done."
            if public.settings.close_when_done
            else "You can still bid until it closes."
        )
        yield Post(
            text=lines(
                f"You are done with round {public.round}, having placed {slip_text(view.allowance.placed)}. {early}",
                outlook(view.allowance)[-1],
            )
        )


def _stake(view: SeatView, star: str) -> int:
    return view.public.last.stakes[view.seat].get(star, 0) + view.allowance.placed.bids.get(star, 0)


def _purchase(view: SeatView) -> str:
    rules = view.public.settings
    return f"💎 {count(rules.buy_price, 'garnet')} committed, for {count(rules.buy_sparks, 'spark')} at the close."


def _offer_buttons(view: SeatView, offered: Offered) -> Row:
    def button(choice: int, slip: Slip) -> Button:
        label = f"Place {slip}"[:80] if len(offered.slips) > 1 or len(view.offers) > 1 else "Place"
        return Button(
            label=label, id=control("place", view.public.id, view.seat, offered.number, choice), style="success"
        )

    return tuple(button(choice, slip) for choice, slip in enumerate(offered.slips))
