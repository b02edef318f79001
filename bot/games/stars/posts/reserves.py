"""What a player is told of their reserve slips. All of it is sealed."""

from collections.abc import Iterator, Sequence

from bot.confessionals import receipt_for, to_thread
from bot.games.stars.posts.addresses import told
from bot.games.stars.posts.phrases import slip_text
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import EVERY_ROUND, Reserved
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import SeatView
from bot.post import Button, Row, SealedPost, control
from bot.text import lines

_TERMS = "It is placed at the close, and only if you have placed nothing in that round."
_MOST_BUTTONS = 5


def for_round(round: int) -> str:
    return "every round" if round == EVERY_ROUND else f"round {round}"


def _button(view: SeatView, label: str, round: int, slip: Slip) -> Button:
    return Button(label=label, id=control("reserve", view.public.id, round, str(slip).replace(" ", "")))


def question(view: SeatView, rounds: Sequence[int], slip: Slip) -> SealedPost:
    buttons = tuple(_button(view, f"Leave it for {for_round(round)}", round, slip) for round in rounds)
    text = f"❓ **Not placed, and not saved yet.** Leave {slip_text(slip)} as a reserve slip? {_TERMS}"
    return SealedPost(text=text, rows=(buttons,))


def which_to_withdraw(view: SeatView) -> SealedPost:
    return SealedPost(text=lines("❓ **Not withdrawn yet.** Tap to withdraw.", *listed(view)), rows=buttons(view))


def receipt(view: SeatView, event: Reserved) -> Iterator[SealedPost]:
    player = view.public.players[view.seat]
    what = f"is {slip_text(event.slip)}" if event.slip else "is withdrawn"
    headline = f"🕓 **Your reserve slip for {for_round(event.round)}** {what}."
    yield from receipt_for(player, lines(headline, _TERMS if event.slip else None), buttons(view))
    yield to_thread(player, f"🕓 Their reserve slip for {for_round(event.round)} {what}.")


def listed(view: SeatView) -> Iterator[str]:
    for round, slip in view.reserves.items():
        yield f"🕓 Reserve slip for {for_round(round)}: {slip_text(slip)}"


def buttons(view: SeatView) -> tuple[Row, ...]:
    rounds = list(view.reserves)[:_MOST_BUTTONS]
    row = tuple(_button(view, f"Withdraw the reserve for {for_round(round)}", round, Slip()) for round in rounds)
    return (row,) if row else ()


def outlook(view: SeatView, *, can_pay: bool = True) -> str | None:
    if not view.reserve_due:
        return None
    slip = slip_text(view.reserve_due)
    if fault := _fault(view, can_pay):
        verb = "won't be" if view.public.phase is Phase.BIDDING else "was not"
        return f"⚠️ Your reserve slip, {slip}, **{verb} placed** in round {view.public.round}. {fault}"
    return f"🕓 Unless you bid, your reserve slip is placed at the close: {slip}."


def _fault(view: SeatView, can_pay: bool) -> str | None:
    unpaid = "You have too few garnets for its purchase." if view.reserve_due.buy and not can_pay else None
    return view.allowance.fault(view.reserve_due) or unpaid


def warning(view: SeatView, *, can_pay: bool = True) -> Iterator[SealedPost]:
    """For a reserve that is due, and no longer legal."""
    if view.reserve_due and _fault(view, can_pay):
        advice = "Bid, or leave another." if view.public.phase is Phase.BIDDING else None
        yield from told(view.public, view.seat, outlook(view, can_pay=can_pay), advice, rows=buttons(view))
