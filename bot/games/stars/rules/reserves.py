"""Slips that a player leaves for a round in which they may be away."""

from dataclasses import replace

from bot.game import Event, Moment, Refusal
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import EVERY_ROUND, Placed, Reserved
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import LAST_BUY_ROUND


def leave(match: Match, seat: int, moment: Moment, round: int, slip: Slip) -> list[Event]:
    """An empty slip withdraws the reserve. Any other must be legal with what the seat holds now."""
    if not match.settings.reserve_slips:
        raise Refusal("The hosts have turned reserve slips off in this match. Bid in each round instead.")
    if not match.phase.is_sealed:
        raise Refusal(f"No round is left to bid in: {match.phase.value}.")
    has_closed = match.phase is Phase.REVIEW or match.deadline_passed(moment.sent)
    soonest = match.round + 1 if has_closed else match.round
    last = match.last.final_round or LAST_BUY_ROUND
    if round != EVERY_ROUND and not soonest <= round <= last:
        raise Refusal(f"Round {round} has closed." if round < soonest else f"There will be no round {round}.")
    if not slip and (round, seat) not in match.reserves:
        raise Refusal("You have no such reserve slip. `/status` shows what you have left.")
    buying = [number for number in match.settings.buy_rounds if number >= soonest]
    sample = round or min(buying, default=soonest)
    replace(match.allowance(seat), round=sample, placed=Slip()).check(slip)
    return [Reserved(at=moment.now, seat=seat, round=round, slip=slip)]


def of_seat(match: Match, seat: int) -> dict[int, Slip]:
    """By round, those that may yet be placed."""
    own = {round: slip for (round, owner), slip in sorted(match.reserves.items()) if owner == seat}
    return {round: slip for round, slip in own.items() if round == EVERY_ROUND or round >= match.round}


def due(match: Match, seat: int) -> Slip:
    """One for this very round comes first. One for every round buys only where sparks are sold."""
    if match.slips_of(seat):
        return Slip()
    usual = match.reserves.get((EVERY_ROUND, seat), Slip())
    if match.round not in match.settings.buy_rounds:
        usual = Slip(bids=usual.bids)
    return match.reserves.get((match.round, seat), usual)


def at_close(match: Match, moment: Moment) -> list[Event]:
    slips = {seat: due(match, seat) for seat in match.seats}
    legal = {seat: slip for seat, slip in slips.items() if slip and not match.allowance(seat, moment).fault(slip)}
    return [Placed(at=moment.now, seat=seat, slip=slip, is_reserve=True) for seat, slip in legal.items()]
