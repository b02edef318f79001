"""A host's interventions. Each is plain data, so that it can be previewed now and confirmed later."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from bot.game import Event, Model, Moment, Player, Refusal
from bot.games.stars.rules import amending, bidding, handover
from bot.games.stars.rules import events as e
from bot.games.stars.rules.bids import Slip, together
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.text import count, plain
from bot.times import MINUTE, is_schedule, read_length, read_schedule, read_time


class _Order(Model):
    by: e.Host
    asked: datetime
    """Lengths count from here, so that the preview and the act agree."""

    def _check_may_see(self, match: Match, seat: int) -> None:
        if match.is_rival(self.by.account, seat):
            raise Refusal("You hold a seat, so you can't touch another player's sealed slips. Ask a host with no seat.")


class MoveDeadline(_Order):
    kind: Literal["deadline"] = "deadline"
    when: str

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        _check_running_clock(match)
        if not is_schedule(self.when):
            deadline = _ahead(read_time(self.when, self.asked, match.deadline), moment)
            return [e.DeadlineMoved(at=moment.now, deadline=deadline, by=self.by)]
        schedule = read_schedule(self.when)
        if match.phase is Phase.VOTING:
            raise Refusal("No rounds are left to schedule. Give the ballot's new deadline, like `2h` or `+2h`.")
        deadline = _ahead(schedule.deadline(self.asked), moment)
        return [e.DeadlineMoved(at=moment.now, deadline=deadline, schedule=schedule, by=self.by)]


class Pause(_Order):
    kind: Literal["pause"] = "pause"

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        _check_running_clock(match)
        return [e.Paused(at=moment.now, by=self.by)]


class Resume(_Order):
    kind: Literal["resume"] = "resume"

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        if not match.paused:
            raise Refusal("The match is not paused.")
        deadline = None
        if match.time_left is not None:
            deadline = moment.now + max(match.time_left, MINUTE)
        return [e.Resumed(at=moment.now, deadline=deadline, by=self.by)]


class Bid(_Order):
    kind: Literal["bid"] = "bid"
    seat: int
    slip: Slip

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        self._check_may_see(match, self.seat)
        if not match.phase.is_sealed:
            raise Refusal(f"No round is open: {match.phase.value}. `/host amend` changes a revealed round.")
        return [bidding.place(match, self.seat, self.slip, moment, by=self.by)]


class Strike(_Order):
    kind: Literal["strike"] = "strike"
    seat: int
    number: int | None = None
    """Which slip, from 1. None is the latest."""
    purchase: bool = False

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        self._check_may_see(match, self.seat)
        slips = list(match.slips_of(self.seat))
        self._check_placed(slips, plain(match.players[self.seat].name))
        if self.purchase:
            struck = Slip(buy=True)
            slips = [Slip(bids=slip.bids) for slip in slips if slip.bids]
        elif self.number:
            struck = slips.pop(self.number - 1)
        else:
            struck = slips.pop()
        return [e.Struck(at=moment.now, seat=self.seat, struck=struck, kept=tuple(slips), by=self.by)]

    def _check_placed(self, slips: list[Slip], name: str) -> None:
        hint = "`/host amend` changes a revealed round."
        if self.purchase:
            if not together(slips).buy:
                raise Refusal(f"{name} has no sealed purchase. {hint}")
        elif not slips:
            raise Refusal(f"{name} has no sealed slip. {hint}")
        elif self.number and self.number > len(slips):
            raise Refusal(f"{name} has only {count(len(slips), 'slip')} this round. `/host status` lists them.")


class Reopen(_Order):
    kind: Literal["reopen"] = "reopen"
    when: str | None = None

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        number = match.round - 1 if match.phase is Phase.BIDDING else match.round
        if match.phase is Phase.CANCELLED or number < 1:
            raise Refusal("There is no close to take back. `/host deadline` gives an open round more time.")
        deadline = read_time(self.when, self.asked) if self.when else match.settings.schedule.deadline(self.asked)
        return [e.Reopened(at=moment.sent, round=number, deadline=_ahead(deadline, moment), by=self.by)]


class Amend(_Order):
    kind: Literal["amend"] = "amend"
    round: int
    seat: int
    slip: Slip
    number: int | None = None

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        check_may_see_result(match, self.by.account)
        return amending.amend(match, moment, self.by, self.round, self.seat, self.number, self.slip)


class Substitute(_Order):
    kind: Literal["substitute"] = "substitute"
    seat: int
    player: Player | None
    """None hands the seat to a stand-in."""
    extend: str | None = None

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        _check_not_over(match)
        events = handover.substitute(match, moment, self.seat, self.player, self.by)
        if self.extend:
            _check_running_clock(match)
            deadline = (match.deadline or self.asked) + read_length(self.extend.lstrip("+"))
            events.append(e.DeadlineMoved(at=moment.now, deadline=deadline, by=self.by))
        return events


class Cancel(_Order):
    kind: Literal["cancel"] = "cancel"

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        _check_not_over(match)
        return [e.Cancelled(at=moment.now, by=self.by)]


Order = MoveDeadline | Pause | Resume | Bid | Strike | Reopen | Amend | Substitute | Cancel
StoredOrder = Annotated[Order, Field(discriminator="kind")]


def check_may_see_result(match: Match, account: int) -> None:
    """An export, and an amendment's preview, score the match."""
    if match.phase is Phase.FINALE and match.is_rival(account):
        raise Refusal(
            "You hold a seat, and that would show you the result early. "
            "Wait until the finale has been told, or ask a host with no seat."
        )


def may_extend(match: Match) -> bool:
    """Whether there is a running clock to add time to."""
    return match.phase.is_timed and match.deadline is not None and not match.paused


def _check_not_over(match: Match) -> None:
    if match.phase.is_over:
        raise Refusal(f"No match is running: {match.phase.value}. `/host start` begins the next.")


def _check_running_clock(match: Match) -> None:
    if not match.phase.is_timed:
        raise Refusal(f"No clock is running: {match.phase.value}.")
    if match.paused:
        raise Refusal("The match is paused. Use `/host resume` first.")


def _ahead(deadline: datetime | None, moment: Moment) -> datetime | None:
    if deadline and deadline <= moment.now:
        raise Refusal("That deadline has already passed. Run the command again with a later one.")
    return deadline
