"""Phrases that several posts share."""

import math
from collections.abc import Callable, Iterable
from itertools import groupby

from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.events import Host
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.scoring import Measure, Result
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.views import PublicView
from bot.text import count, listed, when

TITLES: dict[Measure, str] = {
    "largest": "Largest constellation",
    "path": "Longest path",
    "distance": "Greatest distance",
    "enclosed": "Most enclosed",
    "connections": "Connections",
}
_EXAMPLE_BID = 5
_USUAL_DECIMALS = 2
_MOST_DECIMALS = 27


def signed(by: Host) -> str:
    return by.signature


def stars(letters: Iterable[str]) -> str:
    return " ".join(letters) or "none"


def unescaped_names(view: PublicView, seats: Iterable[int]) -> str:
    """For a page or a terminal. A post must pass this through `plain`."""
    return listed(view.players[seat].short_name for seat in seats) or "nobody"


def levels(seats: Iterable[int], score: Callable[[int], int]) -> list[list[int]]:
    """From the lowest score up. Those who are level go together."""
    return [list(level) for _, level in groupby(sorted(seats, key=score), key=score)]


def slip_text(slip: Slip) -> str:
    return f"`{slip}`" if slip else "nothing"


def example_slip(sky: StarMap, rules: Settings, sparks: int) -> Slip:
    """A slip that somebody with these sparks could copy. It meets the minimum, if the caps let any slip do so."""
    left = max(1, min(rules.round_minimum, sparks))
    letters = list(sky.stars)[: rules.stars_per_round]
    even_share = math.ceil(left / len(letters))
    each = min(max(_EXAMPLE_BID, even_share), rules.star_maximum)
    bids = {}
    for star in letters:
        if left:
            bids[star] = min(each, left)
            left -= bids[star]
    return Slip(bids=bids)


def clock(view: PublicView) -> str:
    if view.phase is Phase.FINALE and view.next_step:
        return f"The finale's next step comes {when(view.next_step)}."
    if not view.phase.is_timed:
        return f"Right now {view.phase.value}."
    what = "The ballot" if view.phase is Phase.VOTING else f"Round {view.round}"
    if view.paused:
        return f"{what} is open, and the clock is paused."
    ways = [when(view.deadline)] if view.deadline else []
    if view.settings.close_when_done and view.phase is Phase.BIDDING:
        ways.append("once everyone is `/done`")
    how = ", or ".join(ways) or "when a host closes it"
    return f"{what} closes {how}."


def end_warning(view: PublicView) -> str | None:
    final = view.last.final_round
    if final is None or not view.phase.is_sealed:
        return None
    return f"⚠️ **Round {final} is the final round.**"


def still_allowed(allowance: Allowance) -> str:
    if not allowance.can_bid:
        return "Still allowed: no more bids this round."
    new = f"up to {count(allowance.stars_left, 'new star')}" if allowance.stars_left else "no new stars"
    raises = [f"{star} by {allowance.room_on(star)}" for star in allowance.placed.bids if allowance.room_on(star)]
    raising = f"; you can raise {listed(raises)}" if raises else ""
    return f"Still allowed: {count(allowance.sparks_left, 'spark')}, on {new}{raising}."


def distances(sky: StarMap, result: Result) -> list[str]:
    """Each seat's distance, with as many decimals as it takes to tell unequal ones apart."""
    decimals = _decimals_to_tell_apart(sky, {each.distance for each in result.measures})
    return [f"{sky.length(each.distance):.{decimals}f} {sky.unit}".strip() for each in result.measures]


def _decimals_to_tell_apart(sky: StarMap, squares: set[int]) -> int:
    for decimals in range(_USUAL_DECIMALS, _MOST_DECIMALS):
        written = {f"{sky.length(square):.{decimals}f}" for square in squares}
        if len(written) == len(squares):
            return decimals
    return _MOST_DECIMALS


def amount(sky: StarMap, result: Result, seat: int, measure: Measure) -> str:
    """A measure with its unit. The unit is a map maker's text, so a post must pass this through `plain`."""
    value = result.measures[seat].of(measure)
    if measure == "distance":
        return distances(sky, result)[seat]
    if measure == "largest":
        return count(value, "star")
    if measure == "path":
        return count(value, "link")
    return str(value)


def measures_line(sky: StarMap, result: Result, seat: int) -> str:
    own = result.measures[seat]
    return (
        f"largest {own.largest} · path {own.path} · distance {distances(sky, result)[seat]} · "
        f"enclosed {own.enclosed} · connections {own.connections}"
    )
