"""The buttons that start and finish a player's turn. Each names its round, so none can act on a later one."""

from bot.game import Refusal
from bot.games.stars.posts import reserves
from bot.games.stars.posts.phrases import slip_text
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import PublicView, SeatView
from bot.post import Button, Row, SealedPost, control
from bot.text import count, lines


def buttons(view: PublicView) -> tuple[Row, ...]:
    if view.phase is not Phase.BIDDING:
        return ()
    if not view.has_aids:
        return ((_bid(view), finish(view)),)
    what_if = Button(label="What if…", id=control("whatif", view.id, view.round))
    return ((_bid(view), what_if, *to_standings(view), finish(view)),)


def finish(view: PublicView, *accepted_loss: int) -> Button:
    """Without the loss that its post has shown, it asks before any sparks are lost."""
    return Button(label=f"Finish round {view.round}", id=control("done", view.id, view.round, *accepted_loss))


def to_standings(view: PublicView) -> list[Button]:
    if not view.has_aids or not view.last.round or view.last.is_final:
        return []
    return [Button(label="Standings", id=control("standings", view.id))]


def _bid(view: PublicView) -> Button:
    return Button(label="Bid", id=control("bid", view.id, view.round), style="primary")


def check_round(view: PublicView, round: int, command: str) -> None:
    """`command` does the button's job in the round that is open."""
    if round != view.round:
        raise Refusal(f"That button was for round {round}, and this is round {view.round}. Use `{command}`.")


def just_closed(view: PublicView) -> str:
    return f"Round {view.round - 1}, which you may have meant, has closed. This is round {view.round}."


def ask_before_done(view: SeatView, note: str | None = None) -> SealedPost:
    """It reads the same whoever else is done."""
    public = view.public
    loss = view.discard
    confirm = finish(public, view.allowance.discard)
    label = confirm.label
    question = f"{label}?"
    placed = f"You have placed {slip_text(view.allowance.placed)}."
    if loss:
        question = f"{label}, and lose {count(loss, 'spark')}?"
        placed = f"You have placed {slip_text(view.allowance.placed)}, and what is short of the minimum is discarded."
        label += f" and lose {loss}"
    if public.settings.close_when_done:
        placed += " The round closes once everyone is done, which may be at once."
    text = lines(f"❓ **{question}**", note, placed, reserves.outlook(view))
    confirm = Button(label=label, id=confirm.id, style="danger")
    if view.allowance.for_new_slip().can_bid:
        return SealedPost(text=text, rows=((_bid(public), confirm),))
    return SealedPost(text=text, rows=((confirm,),))
