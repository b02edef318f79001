"""What a host sees while no Main Match is running."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from bot.main_match import CHECK, CONFESSIONALS, REFRESH, RESULT, NextMatch
from bot.players import PLAYERS, Seats
from bot.post import Button, SealedPost, control, rows_of
from bot.season import seating
from bot.season.next_step import NextStep
from bot.text import count, lines, listed, plain

_SET_UP = Button(label="Set up", id=control("setup"), style="primary")
PASTE = Button(label="Paste balances", id=control("paste"), style="primary")


class Readiness(NamedTuple):
    """What a server has done towards a match, besides seating its players."""

    has_channels: bool = True
    has_garnets: bool = True
    is_first_match: bool = False


class _Step(Enum):
    """Each is named after its command, and its value is what a host is told."""

    SETUP = "`/host setup` makes the channels. If roles gate your server, give it `cast` and `spectators`."
    ADD = "`/host add` seats the players, all at once."
    GARNETS = "`/host garnets balances:Alpha 3, Bravo 5` sets the garnets. To begin from 0, go on to `/host start`."
    START = (
        "`/host start` begins the match. Before that, `/host rules` and `/host map` can change it. "
        "`/season match` begins one that you score yourselves."
    )


def roster(cast: Seats) -> str:
    names = listed(plain(player.name) for player in cast.players)
    return f"**{count(len(cast.players), 'player')} for the next match:** {names or 'seat them with `/host add`'}"


def status(
    cast: Seats, games: Sequence[NextMatch], stuck: list[str], ready: Readiness, episode: NextStep | None
) -> SealedPost:
    if episode and episode.is_under_way:
        return SealedPost(text=lines(episode.text, *stuck), rows=(*episode.rows, (REFRESH, CHECK)))
    text = lines(
        "## No match is running",
        _checklist(cast, ready) if ready.is_first_match else None,
        episode.text if episode and episode.text else next_step(cast, ready),
        roster(cast),
        *(game.prepared for game in games),
        *stuck,
    )
    step = _step_due(cast, ready)
    buttons = [PASTE] if step is _Step.GARNETS else []
    if step in (_Step.GARNETS, _Step.START):
        buttons += [*(game.start for game in games), RESULT]
    if step is _Step.SETUP:
        buttons.append(_SET_UP)
    if ready.has_channels and cast.players and ready.is_first_match:  # later, it is under Check
        buttons.append(CONFESSIONALS)
    rows = episode.rows if episode else []
    is_casting = step is _Step.ADD and not episode
    if is_casting or (ready.has_channels and ready.is_first_match):
        rows.append(seating.people_menu())
    return SealedPost(text=text, rows=(*rows, *rows_of([*buttons, CHECK])))


def next_step(cast: Seats, ready: Readiness) -> str:
    return f"**Next:** {_step_due(cast, ready).value}"


def _steps_done(cast: Seats, ready: Readiness) -> dict[_Step, bool]:
    only_rehearses = any(player.account is None for player in cast.players)
    return {
        _Step.SETUP: ready.has_channels,
        _Step.ADD: len(cast.players) in PLAYERS,
        _Step.GARNETS: ready.has_garnets or only_rehearses or not ready.is_first_match,
        _Step.START: False,
    }


def _step_due(cast: Seats, ready: Readiness) -> _Step:
    waiting = [step for step, is_done in _steps_done(cast, ready).items() if not is_done]
    return waiting[0]


def _checklist(cast: Seats, ready: Readiness) -> str:
    steps = _steps_done(cast, ready)
    return " · ".join(f"{'✅' if is_done else '⏳'} {step.name.lower()}" for step, is_done in steps.items())
