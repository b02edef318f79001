"""Opening a round, its clock, and its close."""

from datetime import datetime

from bot.downtime import more_time
from bot.game import GRACE, Event, Moment, Refusal
from bot.games.hosted.rules.events import Clocked, Closed, Opened, Published, Reminded
from bot.games.hosted.rules.match import Match
from bot.games.hosted.views import Round
from bot.talk.events import Host
from bot.text import clean
from bot.times import MINUTE, Schedule, is_schedule, read_schedule, read_time, reminder_time


def collect(match: Match, moment: Moment, by: Host, prompt: str, when: str) -> list[Event]:
    check_is_running(match)
    if match.open_round:
        raise Refusal(f"Round {match.open_round.number} is still open. End it first, with `/host close`.")
    if not clean(prompt):
        raise Refusal("The `prompt` is empty. Say what the players should submit.")
    deadline, schedule = _read(when, moment.sent, None) if when else (match.schedule.deadline(moment.sent), None)
    number = len(match.rounds) + 1
    return [Opened(at=moment.sent, round=number, text=prompt, deadline=deadline, schedule=schedule, by=by)]


def _read(when: str, asked: datetime, deadline: datetime | None) -> tuple[datetime | None, Schedule | None]:
    if not is_schedule(when):
        return read_time(when, asked, deadline), None
    schedule = read_schedule(when)
    return schedule.deadline(asked), schedule


def check_is_running(match: Match) -> None:
    if match.over_since:
        raise Refusal("That match is over. `/season match` begins the next.")


def open_round(match: Match) -> Round:
    check_is_running(match)
    if match.open_round is None:
        raise Refusal("No round of submissions is open. A host opens one with `/season collect`.")
    return match.open_round


def move_deadline(match: Match, moment: Moment, by: Host, when: str, asked: datetime) -> list[Event]:
    deadline, schedule = _read(when, asked, _with_running_clock(match).deadline)
    if deadline and deadline <= moment.now:
        raise Refusal("That deadline has already passed. Run the command again with a later one.")
    return [Clocked(at=moment.now, how="moved", deadline=deadline, schedule=schedule, by=by)]


def pause(match: Match, moment: Moment, by: Host) -> list[Event]:
    return [Clocked(at=moment.now, how="paused", deadline=_with_running_clock(match).deadline, by=by)]


def _with_running_clock(match: Match) -> Round:
    round = open_round(match)
    if round.paused:
        raise Refusal("The round is paused. Use `/host resume` first.")
    return round


def resume(match: Match, moment: Moment, by: Host) -> list[Event]:
    round = open_round(match)
    if round.paused is None:
        raise Refusal("The round is not paused.")
    deadline = moment.now + max(round.deadline - round.paused, MINUTE) if round.deadline else None
    return [Clocked(at=moment.now, how="resumed", deadline=deadline, by=by)]


def halt(match: Match, moment: Moment) -> list[Event]:
    """After a restore. The round gets its whole length again, as the time that was left may be long gone."""
    round = match.open_round
    if round is None:
        return []
    deadline = moment.now + (round.deadline - round.opened) if round.deadline else None
    return [Clocked(at=moment.now, how="restored", deadline=deadline)]


def close(match: Match, moment: Moment, by: Host) -> list[Event]:
    if moment.sent < open_round(match).opened:
        raise Refusal("The round that you meant had just closed, so nothing more was closed.")
    return [Closed(at=moment.now, cutoff=moment.sent, by=by)]


def publish(match: Match, moment: Moment, by: Host, number: int) -> list[Event]:
    if match.is_cancelled:
        raise Refusal("That match was cancelled, and its players were told that their submissions stay sealed.")
    if not 1 <= number <= len(match.rounds) or match.rounds[number - 1].is_open:
        raise Refusal("Only a round that has closed can be published. `/host status` shows how the match stands.")
    if match.rounds[number - 1].is_published:
        raise Refusal(f"Round {number} is published already.")
    return [Published(at=moment.now, round=number, by=by)]


def due(match: Match) -> datetime | None:
    round = match.open_round
    if round is None or round.paused or round.deadline is None:
        return None
    return round.deadline + GRACE if match.reminded else reminder_time(round.opened, round.deadline)


def on_time(match: Match, moment: Moment) -> list[Event]:
    time = due(match)
    if time is None or moment.now < time:
        return []
    round = open_round(match)
    assert round.deadline
    unsent = time if match.missing and not match.reminded else None
    if more := more_time(moment, match.schedule, round.deadline - round.opened, round.deadline, unsent):
        return [Clocked(at=moment.now, how="offline", deadline=more.deadline, away=more.away, reminds=more.reminds)]
    if moment.now >= round.deadline + GRACE:
        return [Closed(at=moment.now, cutoff=round.deadline)]
    return [Reminded(at=moment.now, seats=match.missing if moment.now < round.deadline else ())]
