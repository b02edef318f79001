"""How fast the finale's steps come: all at once, each by itself after a pause, or at a host's word."""

from collections.abc import Mapping
from datetime import timedelta

from bot.game import Event, Moment, Refusal
from bot.games.stars.rules import finale
from bot.games.stars.rules.events import Host, Paced, RevealChanged
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import DURING_A_MATCH, FIXED


def begin(match: Match, moment: Moment) -> list[Event]:
    """What follows the last round's reveal, when no host is stepping through it."""
    if match.settings.finale_pace:
        return [_wait(match, moment)]
    return finale.show(match, moment)


def at_hosts_word(match: Match, moment: Moment, by: Host | None, *, one_step: bool) -> list[Event]:
    """A finale that was held starts at its pace. One that is under way is hurried to its end."""
    is_under_way = match.next_step is not None
    starts_now = bool(match.settings.finale_pace) and not is_under_way and not one_step
    if starts_now or (one_step and is_under_way):
        return next_step(match, moment, by)
    return finale.show(match, moment, by, one_step=one_step)


def next_step(match: Match, moment: Moment, by: Host | None = None) -> list[Event]:
    """The pause counts from now, so the steps that were missed while the bot was away don't come in a rush."""
    events = finale.show(match, moment, by, one_step=bool(match.settings.finale_pace))
    if match.after(*events).phase is Phase.FINALE:
        events.append(_wait(match, moment))
    return events


def change(match: Match, moment: Moment, by: Host, changes: Mapping[str, object]) -> list[Event]:
    """A finale that is under way takes up the new pace. Asking to review it stops it for the host."""
    if match.phase.is_over:
        raise Refusal("That match has just ended. Run the command again to change the next one.")
    if not changes.keys() <= set(DURING_A_MATCH):
        raise Refusal(FIXED)
    settings = match.settings.changed(changes)
    changed = RevealChanged(
        at=moment.now,
        finale_pace=settings.finale_pace,
        review_rounds=settings.review_rounds,
        review_finale=settings.review_finale,
        by=by,
        others={name: getattr(settings, name) for name in changes if name not in RevealChanged.model_fields},
    )
    if match.phase is not Phase.FINALE or match.next_step is None:
        return [changed]
    if "review_finale" in changes and settings.review_finale:
        return [changed, Paced(at=moment.now, next_step=None)]
    return [changed, _wait(match.after(changed), moment)]


def _wait(match: Match, moment: Moment) -> Paced:
    return Paced(at=moment.now, next_step=moment.now + timedelta(seconds=match.settings.finale_pace))
