"""Slips that a player leaves for a round in which they may be away."""

from dataclasses import replace

from bot.game import Event, Moment, Refusal
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import EVERY_ROUND, Placed, Reserved
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import LAST_BUY_ROUND


def leave(match: Match, seat: int, moment: Moment, round: int, slip: Slip) -> list[Event]:
    """An empty slip withdraws the reserve."""
    if not match.settings.reserve_slips:
        raise Refusal("The hosts have turned reserve slips off in this match. Bid in each round instead.")
    if not match.phase.is_sealed:
        raise Refusal(f"No round is left to bid in: {match.phase.value}.")
    if match.phase is Phase.BIDDING and match.deadline_passed(moment.sent):
        raise Refusal(f"Round {match.round}'s deadline has passed. Try again in a moment.")
    if slip:
        _check(match, seat, moment, round, slip)
    elif round not in of_seat(match, seat):
        raise Refusal("You have no such reserve slip. `/status` shows what you have left.")
    return [Reserved(at=moment.now, seat=seat, round=round, slip=slip)]


def _check(match: Match, seat: int, moment: Moment, round: int, slip: Slip) -> None:
    """It must be legal with what the seat holds now, and any sparks that it has just bought."""
    first = soonest(match, seat)
    if round == EVERY_ROUND:
        round = min((number for number in match.settings.buy_rounds if number >= first), default=first)
    elif round < first:
        raise Refusal(f"Round {round} has closed, or you have bid in it. A reserve slip is for a later round.")
    elif round > _last_round(match):
        raise Refusal(f"There will be no round {round}.")
    now = match.allowance(seat, moment)
    sparks = now.sparks + match.settings.buy_sparks * now.placed.buy
    replace(now, round=round, sparks=sparks, placed=Slip()).check(slip)


def soonest(match: Match, seat: int) -> int:
    """The first round whose close could place a reserve."""
    return match.round + 1 if match.phase is Phase.REVIEW or match.slips_of(seat) else match.round


def _last_round(match: Match) -> int:
    return match.last.final_round or LAST_BUY_ROUND


def of_seat(match: Match, seat: int) -> dict[int, Slip]:
    """By round, those that may yet be placed."""
    to_come = range(soonest(match, seat), _last_round(match) + 1) if match.phase.is_sealed else ()
    own = {round: slip for (round, owner), slip in sorted(match.reserves.items()) if owner == seat}
    return {round: slip for round, slip in own.items() if round in to_come or (round == EVERY_ROUND and to_come)}


def due(match: Match, seat: int) -> Slip:
    """One for this very round comes first. One for every round buys only sparks that are on sale, and can be bid."""
    if match.slips_of(seat):
        return Slip()
    usual = match.reserves.get((EVERY_ROUND, seat), Slip())
    if match.round not in match.settings.buy_rounds or match.round == match.last.final_round:
        usual = Slip(bids=usual.bids)
    return match.reserves.get((match.round, seat), usual)


def if_legal(match: Match, seat: int, moment: Moment | None = None) -> Slip:
    slip = due(match, seat)
    return Slip() if slip and match.allowance(seat, moment).fault(slip) else slip


def at_close(match: Match, moment: Moment) -> list[Event]:
    slips = {seat: if_legal(match, seat, moment) for seat in match.seats}
    return [Placed(at=moment.now, seat=seat, slip=slip, is_reserve=True) for seat, slip in slips.items() if slip]
