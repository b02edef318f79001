"""The buttons that start and finish a player's turn. Each names its round, so none can act on a later one."""

from bot.game import Refusal
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import PublicView
from bot.post import Button, Row, control


def buttons(view: PublicView) -> tuple[Row, ...]:
    if view.phase is not Phase.BIDDING:
        return ()
    if not view.has_aids:
        return ((bid(view), finish(view)),)
    what_if = Button(label="What if…", id=control("whatif", view.id, view.round))
    return ((bid(view), what_if, *to_standings(view), finish(view)),)


def finish(view: PublicView, *accepted_loss: int) -> Button:
    """Without the loss that its post has shown, it asks before any sparks are lost."""
    return Button(label=f"Finish round {view.round}", id=control("done", view.id, view.round, *accepted_loss))


def to_standings(view: PublicView) -> list[Button]:
    if not view.has_aids or not view.last.round or view.last.is_final:
        return []
    return [Button(label="Standings", id=control("standings", view.id))]


def bid(view: PublicView) -> Button:
    return Button(label="Bid", id=control("bid", view.id, view.round), style="primary")


def check_round(view: PublicView, round: int, command: str) -> None:
    """`command` does the button's job in the round that is open."""
    if round != view.round:
        raise Refusal(f"That button was for round {round}, and this is round {view.round}. Use `{command}`.")
