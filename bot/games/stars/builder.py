"""Building a slip by tapping. `step` and `from_plan` score the draft, so they are slow work."""

from dataclasses import replace

from bot.game import Decision, Moment, Refusal
from bot.games.stars import drafts, star_lists, visibility, whatif
from bot.games.stars.drafts import Draft as Draft
from bot.games.stars.panel import Panel
from bot.games.stars.posts import turn
from bot.games.stars.posts.phrases import slip_text
from bot.games.stars.rules import bidding
from bot.games.stars.rules.bids import Slip, together
from bot.games.stars.rules.match import Match
from bot.games.stars.views import SeatView
from bot.post import SealedPost


def begin(match: Match, moment: Moment, token: str, round: int | None = None) -> Decision:
    """`round` is the one that a button was posted for."""
    view = _view(match, moment)
    if round is not None:
        turn.check_round(view.public, round, "/bid")
    return [Panel(view, Draft(token, match.round, Slip()), moment.sent).post()]


def from_plan(match: Match, moment: Moment, plan: Draft) -> list[SealedPost]:
    """Begin with a what-if's bids, or as much of them as this round allows."""
    view = _view(match, moment)
    turn.check_round(view.public, plan.round, "/bid")
    star_lists.check(match.sky, set(plan.slip.bids))
    wanted = Slip(bids=plan.slip.bids)
    if match.settings.replace_slips:  # the what-if counted the placed bids, so their replacement keeps them
        wanted = together([Slip(bids=view.allowance.placed.bids), wanted])
    slip = drafts.trimmed(view.allowance.for_new_slip(), wanted.bids)
    note = None if slip == wanted else f"✂️ Trimmed from {slip_text(wanted)} to fit this round's caps."
    return [_scored(Panel(view, replace(plan, slip=slip), moment.sent, note=note))]


def step(match: Match, moment: Moment, draft: Draft, choice: str) -> list[SealedPost]:
    """`choice` is a star to add or return to, a star and its amount, `buy`, or anything else to show the draft."""
    view = _view_for(match, moment, draft)
    slip = _changed(view, draft.slip, choice)
    star_lists.check(match.sky, set(slip.bids))
    if not drafts.fits_a_button(slip):
        raise Refusal("That is too long to build by tapping. Place this much first, or type the slip.")
    return [_scored(Panel(view, replace(draft, slip=slip), moment.sent, picked=choice[:1]))]


def _changed(view: SeatView, slip: Slip, choice: str) -> Slip:
    if choice == "buy":
        return Slip(bids=slip.bids, buy=not slip.buy)
    if choice in view.public.sky.stars and choice not in slip.bids:
        return drafts.with_amount(slip, choice, _likely_amount(view, slip, choice))
    bid = drafts.BID.fullmatch(choice)
    if bid is None:
        return slip
    return drafts.with_amount(slip, bid["star"], int(bid["amount"]))


def _likely_amount(view: SeatView, slip: Slip, star: str) -> int:
    """Enough to own the star, and to use the sparks that would be discarded. When it is right, it saves a tap."""
    left = drafts.beside(view, slip, star)
    cost = view.public.prices(view.stakes_with(left.placed), view.seat).get(star, 0)
    return min(max(1, cost, left.discard), left.room_on(star))


def _scored(panel: Panel) -> SealedPost:
    if not panel.draft.slip.bids or not panel.view.public.has_aids:
        return panel.post()
    return panel.post(whatif.effect(panel.view, panel.after.placed))


def place(match: Match, moment: Moment, draft: Draft, seen: int) -> Decision:
    """`seen` is how many slips were placed when the draft was last shown."""
    view = _view_for(match, moment, draft)
    if seen != len(view.slips):
        star_lists.check(match.sky, set(draft.slip.bids))
        note = "❓ Your bids changed meanwhile. Check, and tap Place again."
        return [Panel(view, draft, moment.sent, note=note).post()]
    if not draft.slip:
        raise Refusal("Choose a star and an amount first.")
    return [bidding.place(match, view.seat, draft.slip, moment)]


def _view(match: Match, moment: Moment) -> SeatView:
    seat = match.seat_of(moment.account)
    bidding.check_open(match, moment)
    return visibility.for_seat(match, seat, moment)


def _view_for(match: Match, moment: Moment, draft: Draft) -> SeatView:
    view = _view(match, moment)
    if draft.round != match.round:
        raise Refusal(f"That slip was for round {draft.round}, and is not placed. Start a new one with `/bid`.")
    return view
