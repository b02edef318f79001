"""The clock, the close of a round, and its reveal."""

from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta

from bot.downtime import more_time
from bot.game import GRACE, Event, Moment, Refusal
from bot.games.stars.rules import finale, pace, payments, reserves
from bot.games.stars.rules.bids import Allowance, Slip, together
from bot.games.stars.rules.events import Closed, DeadlineMoved, Host, Offered, Reminded, Restored, Revealed
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal, settle
from bot.times import reminder_time

# A reveal is prompt within this long of the deadline, or within a tenth of a round if that is less.
_PROMPT = timedelta(minutes=5)
_PROMPT_PARTS = 10
# Something comes just after a close for this long, or for a tenth of a round if that is less.
_JUST_AFTER = timedelta(minutes=2)
_JUST_AFTER_PARTS = 10
_TICK = timedelta(milliseconds=1)  # Discord's timestamps are no finer


def all_done(match: Match) -> bool:
    """Whether the round closes early. Nobody waits for a player who, as all can see, has nothing to place."""
    if not match.settings.close_when_done or match.phase is not Phase.BIDDING or match.paused:
        return False
    if not match.done:
        return False
    return not any(_is_awaited(match, seat) for seat in match.seats)


def _is_awaited(match: Match, seat: int) -> bool:
    if seat in match.done:
        return False
    return match.last.sparks[seat] > 0 or match.round in match.settings.buy_rounds


def under_minimum(match: Match) -> list[int]:
    """The seats that would discard sparks if the round closed now."""
    return [seat for seat in match.seats if match.allowance(seat).discard]


def due(match: Match) -> datetime | None:
    if all_done(match):  # they finished during a pause
        return match.start.at
    if match.phase is Phase.FINALE:
        return match.next_step
    if not match.phase.is_timed or match.paused or match.deadline is None:
        return None
    return _reminder_time(match) or match.deadline + GRACE


def on_time(match: Match, moment: Moment) -> list[Event]:
    """Whatever the clock calls for: a reminder, a close, a step of the finale, or more time after downtime."""
    if all_done(match):
        return close(match, moment)
    time = due(match)
    if time is None or moment.now < time:
        return []
    if match.phase is Phase.FINALE:
        return pace.next_step(match, moment)
    assert match.deadline
    schedule = match.settings.schedule
    unsent = _reminder_time(match) if _to_remind(match) else None
    if more := more_time(moment, schedule, schedule.length, match.deadline, unsent):
        return [DeadlineMoved(at=moment.now, deadline=more.deadline, away=more.away, reminds=more.reminds)]
    if moment.now >= match.deadline + GRACE:
        return close(match, moment)
    return [Reminded(at=moment.now, seats=_to_remind(match) if moment.now < match.deadline else ())]


def halt(match: Match, moment: Moment) -> list[Event]:
    """After a restore. The round gets its whole length again, as the time that was left may be long gone."""
    deadline = moment.now + match.settings.schedule.length if match.deadline and match.phase.is_timed else None
    return [Restored(at=moment.now, deadline=deadline)]


def _to_remind(match: Match) -> tuple[int, ...]:
    """Those who are under the minimum or have left an offer unanswered, and can still do something about it."""
    short = [seat for seat in under_minimum(match) if match.allowance(seat).can_bid]
    undecided = [offer.seat for offer in match.offers if _still_fits(match, offer)]
    return tuple(sorted({*short, *undecided} - match.done))


def _still_fits(match: Match, offer: Offered) -> bool:
    allowance = match.allowance(offer.seat).for_new_slip()
    return any(allowance.fault(slip) is None for slip in offer.slips)


def is_just_after(match: Match, time: datetime, moment: Moment) -> bool:
    """Whether the sender may not yet have seen what happened at this time."""
    return moment.sent < time + min(match.settings.schedule.length / _JUST_AFTER_PARTS, _JUST_AFTER)


def has_just_opened(match: Match, moment: Moment) -> bool:
    """If so, a host who closes the round or ballot probably means the one before."""
    if match.phase is Phase.VOTING and match.ballot:
        return is_just_after(match, match.ballot.at, moment)
    return is_just_after(match, max(match.opened, match.closed.at) if match.closed else match.opened, moment)


def yet_to_bid(match: Match) -> list[int]:
    """The seats that have sparks, have bid none of them, and have no reserve that will."""
    without_bids = [seat for seat in under_minimum(match) if not match.allowance(seat).placed.bids]
    return [seat for seat in without_bids if not reserves.if_legal(match, seat).bids]


def must_ask_first(match: Match, moment: Moment, *, by_button: bool) -> bool:
    """Whether a host's close needs confirming. A button is easier to hit by mistake than a command."""
    if not match.phase.is_timed:
        return False
    somebody_is_missing = match.phase is Phase.VOTING or bool(yet_to_bid(match))  # a full ballot closes itself
    return has_just_opened(match, moment) or (by_button and somebody_is_missing)


def close(match: Match, moment: Moment, by: Host | None = None) -> list[Event]:
    if by and match.closed and moment.sent + _TICK <= match.closed.at:
        raise Refusal("The round that you meant had just closed, so nothing more was closed.")
    if match.phase is Phase.VOTING:
        return finale.close_ballot(match, moment, by)
    if match.phase is not Phase.BIDDING:
        raise Refusal(f"There is nothing to close: {match.phase.value}. `/host status` shows the next step.")
    deadline = match.deadline_passed(moment.sent)
    held = _is_held_for_review(match)
    closed = Closed(at=moment.now, cutoff=deadline or moment.sent, timed=deadline is not None, held=held, by=by)
    events = [*reserves.at_close(match, moment), closed]
    if held:
        return events
    return [*events, *reveal(match.after(*events), moment)]


def _is_held_for_review(match: Match) -> bool:
    is_final = match.round == match.last.final_round
    return match.settings.review_rounds or (is_final and match.settings.review_finale)


def outcome(match: Match) -> Reveal:
    """What the sealed round would show if it were revealed now."""
    return settle(match.sky, match.settings, match.last, [together(match.slips_of(seat)) for seat in match.seats])


def reveal(match: Match, moment: Moment, by: Host | None = None, *, one_step: bool = False) -> list[Event]:
    """Publish what is held: a round, the rest of the finale, or just its next step."""
    if match.phase is Phase.FINALE:
        return pace.at_hosts_word(match, moment, by, one_step=one_step)
    if match.phase is not Phase.REVIEW:
        raise Refusal(f"Nothing is waiting to be revealed: {match.phase.value}.")
    shown = outcome(match)
    if not shown.is_final:
        opens = Revealed(at=moment.sent, reveal=shown, deadline=_next_deadline(match, moment), by=by)
        return [opens.model_copy(update={"may_buy": _able_to_buy(match, opens, moment)})]
    revealed = Revealed(at=moment.sent, reveal=shown, deadline=None, by=by)
    scored = finale.scored(match.after(revealed), moment)
    if one_step:
        return [revealed, scored]
    steps = pace.begin(match.after(revealed, scored), moment)
    return payments.with_totals(match, moment, [revealed, scored, *steps])


def _able_to_buy(match: Match, revealed: Revealed, moment: Moment) -> tuple[int, ...]:
    """In the round that this reveal opens, once the purchases that it shows are paid for."""
    after = match.after(revealed)
    balances = Counter(moment.balances)
    for entry in payments.entries(match, revealed, after):
        balances[entry.account] += entry.amount
    paid_up = replace(moment, balances=balances)
    return tuple(seat for seat in after.seats if after.allowance(seat, paid_up).can_buy)


def next_allowance(match: Match, seat: int) -> Allowance:
    """Where the seat will stand in the round after the one that is closing."""
    if match.round == match.last.final_round:
        raise Refusal("The final round's deadline has passed, so the bidding is over.")
    return Allowance(match.sky, match.settings, match.round + 1, outcome(match).sparks[seat], Slip())


def _next_deadline(match: Match, moment: Moment) -> datetime | None:
    schedule = match.settings.schedule
    timed = match.closed is not None and match.closed.timed
    prompt = min(schedule.length / _PROMPT_PARTS, _PROMPT)
    # Counting from the old deadline keeps the few seconds of each close from adding up.
    if timed and match.deadline and moment.now - match.deadline <= prompt:
        return schedule.deadline(match.deadline)
    return schedule.deadline(moment.now, previous=match.deadline)


def _reminder_time(match: Match) -> datetime | None:
    if match.phase is not Phase.BIDDING or match.reminded or not match.settings.reminders or match.deadline is None:
        return None
    return reminder_time(match.opened, match.deadline)
