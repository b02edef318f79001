"""This game's part of `/help`. It offers only what can be done just now."""

from collections.abc import Iterator

from bot.games.stars.views import PublicView
from bot.text import lines

_HEADING = "## When Stars Align"


def for_a_watcher(view: PublicView) -> str:
    return lines(_HEADING, "A sealed-bid auction for stars, revealed round by round in announcements.", _look_ups(view))


def for_a_player(view: PublicView) -> str:
    return lines(
        _HEADING,
        *_playing(view),
        "- Ask me things in your confessional, like `what is a path?`. To reach a host, start with `hosts`.",
        _look_ups(view),
    )


def _look_ups(view: PublicView) -> str:
    if view.has_aids:
        return "- `/stars rules`, `map`, `star`, `standings` and `report` look things up."
    return "- `/stars rules`, `map` and `star` look things up."


def _playing(view: PublicView) -> Iterator[str]:
    if view.phase.is_over:
        yield "- This match is over. `/help`, picked from Discord's list, covers any Death Match."
        return
    if not view.phase.is_sealed:  # whether there is a tie is for the finale to tell
        yield "- The bidding is over. If it comes to a vote, token holders use `/vote`."
        return
    yield "- Send bids in your confessional, like `bid A5 K3`, or use `/bid`. A bid counts once you have its receipt."
    yield "- `/status` shows your bids, and `/done` finishes your round."
    if view.round in view.settings.buy_rounds:
        yield "- This round, `/buy` trades garnets for sparks."
    if view.settings.reserve_slips:
        yield "- Going to be away? `/bid round:` leaves a reserve slip for a later round."
    if view.has_aids:
        yield "- `/stars whatif` scores a plan in private."
