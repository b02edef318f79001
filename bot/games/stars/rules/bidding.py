"""What a player may do in a round, and which round a slip belongs to."""

from collections.abc import Sequence

from bot.game import Event, Moment, Refusal
from bot.games.stars.rules import closing
from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.events import Host, Offered, Placed, SaidDone
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.text import count

_MOST_READINGS = 3


class Late(Refusal):
    """A slip that was sent in time, but reached the bot after the reveal."""


def place(
    match: Match, seat: int, slip: Slip, moment: Moment, *, offer: int | None = None, by: Host | None = None
) -> Placed:
    """Place a slip that is certain."""
    if by is None or not match.phase.is_sealed:
        check_open(match, moment)
    match.before_reserve(seat).allowance(seat, moment).for_new_slip().check(slip)
    replaces = (match.round, seat) in match.from_reserve or _replaces_earlier_bids(match, seat, slip)
    return Placed(at=moment.now, seat=seat, slip=slip, replaces=replaces, offer=offer, by=by)


def _replaces_earlier_bids(match: Match, seat: int, slip: Slip) -> bool:
    has_bid = any(old.bids for old in match.slips_of(seat))
    return match.settings.replace_slips and has_bid and bool(slip.bids)


def submit(
    match: Match, seat: int, slips: Sequence[Slip], moment: Moment, doubt: str | None, named_round: int | None
) -> Event:
    """Place a typed slip, or offer its readings if there is any doubt about it or about its round."""
    allowance = match.before_reserve(seat).allowance(seat, moment).for_new_slip()
    passed = match.deadline_passed(moment.sent) if match.phase is Phase.BIDDING else None
    if passed is None:
        check_open(match, moment)
        if named_round is None and _may_mean_last_round(match, seat, moment):
            doubt = f"Round {match.round - 1} had only just closed, so this would count for round {match.round}."
    elif moment.missed(passed):
        doubt = f"You sent this after the old deadline, while I was offline, but round {match.round} is still open."
    else:
        allowance = closing.next_allowance(match, seat)
        if slips[0].buy:  # whether it would need the final-round warning is still sealed
            raise Refusal(f"Round {match.round}'s deadline has just passed. Send it again after the reveal.")
        doubt = (
            f"This came just after round {match.round}'s deadline. You can place it in round {allowance.round} instead."
        )
    if match.is_from_a_gap(moment.sent):
        doubt = f"I was restored from a backup and am back in round {match.round}, so this would count for that round."
    if named_round not in (None, allowance.round):
        raise Refusal(f"That names round {named_round}, but bids now go to round {allowance.round}.")
    legal = _legal_readings(allowance, slips)
    if doubt and legal[0] != slips[0]:
        doubt = f"{doubt} I can't offer `{slips[0]}`. {allowance.fault(slips[0])}"
    doubt = _with_warnings(doubt, legal[0], allowance, match.last.final_round)
    if doubt is None:
        return place(match, seat, legal[0], moment)
    made = match.offers_made.get(seat, 0)
    return Offered(at=moment.now, seat=seat, number=made + 1, round=allowance.round, slips=legal, doubt=doubt)


def _legal_readings(allowance: Allowance, slips: Sequence[Slip]) -> tuple[Slip, ...]:
    """The readings that fit. If none does, the likeliest is refused."""
    legal = tuple(slip for slip in slips if not allowance.fault(slip))
    if not legal:
        allowance.check(slips[0])
    return legal[:_MOST_READINGS]


def _with_warnings(doubt: str | None, slip: Slip, allowance: Allowance, final_round: int | None) -> str | None:
    """The doubt, with whatever makes a legal slip worth confirming."""
    again = sorted(allowance.placed.bids.keys() & slip.bids.keys())
    if again and not doubt:
        doubt = f"You have already bid on {', '.join(again)} this round, and this would add to it."
    warning = purchase_warning(allowance, final_round)
    if slip.buy and warning:
        return f"{doubt or ''} {warning}".strip()
    return doubt


def purchase_warning(allowance: Allowance, final_round: int | None) -> str | None:
    if allowance.round != final_round:
        return None
    rules = allowance.settings
    price = count(rules.buy_price, "garnet")
    back = rules.buy_sparks // rules.sparks_per_garnet
    return f"This is the final round, so bought sparks can never be bid: {price} will come back as {back}."


def accept(match: Match, moment: Moment, seat: int, number: int, choice: int) -> list[Event]:
    """Place one reading of an offer."""
    if match.seat_of(moment.account) != seat:
        raise Refusal("That offer belongs to another seat. Send a slip of your own.")
    offer = next((each for each in match.offers if each.seat == seat and each.number == number), None)
    if offer is None or choice not in range(len(offer.slips)):
        raise Refusal("That offer is used or out of date, so nothing more was placed. `/status` shows your bids.")
    if offer.round != match.round:
        raise Refusal(f"Round {offer.round} is not open yet. Tap again after the reveal.")
    return [place(match, seat, offer.slips[choice], moment, offer=number)]


def say_done(match: Match, seat: int, moment: Moment) -> list[Event]:
    check_open(match, moment)
    done = SaidDone(at=moment.now, seat=seat)
    after = match.after(done)
    if closing.all_done(after):
        return [done, *closing.close(after, moment)]
    return [done]


def check_open(match: Match, moment: Moment) -> None:
    """Refuse unless something sent at this moment belongs to the sealed round."""
    in_time = match.closed is not None and moment.sent < match.closed.cutoff
    if match.phase is Phase.REVIEW and in_time:
        return
    if in_time and match.phase is not Phase.CANCELLED:
        raise Late(f"You sent this before round {match.last.round} closed, but it reached me after the reveal.")
    if match.phase is not Phase.BIDDING:
        raise Refusal(f"No round is open: {match.phase.value}.")
    if match.deadline_passed(moment.sent):
        raise Refusal(f"Round {match.round}'s deadline has passed. Try again in a moment.")


def may_be_done_with_last_round(match: Match, seat: int, moment: Moment) -> bool:
    """For a "done" that names no round. Somebody who has acted in the new round knows that it is open."""
    if match.slips_of(seat) or seat in match.done:
        return False
    return _may_mean_last_round(match, seat, moment)


def _may_mean_last_round(match: Match, seat: int, moment: Moment) -> bool:
    """Somebody who was done with a round, and saw it close early, is not still bidding in it."""
    if match.phase is not Phase.BIDDING or match.closed is None:
        return False
    if seat in match.were_done and not match.closed.timed:
        return False
    return closing.is_just_after(match, match.closed.at, moment)
