"""The candidate's pick and their opponent's choice of who begins, each within a deadline."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from bot.game import GRACE, Event, Moment, Player, Refusal
from bot.season.episode import Episode, Stage
from bot.season.events import Began, Challenged, Extended, Lapsed, Order, Paused, Picked, Picker, Resumed
from bot.season.overview import Season
from bot.season.phrases import short
from bot.season.record import Record
from bot.times import MINUTE

_OUT_OF_DATE = "That choice is no longer open. `/season standings` shows how the episode stands."


def offered(season: Season, moment: Moment, asked: int, choice: int) -> Player:
    """The opponent that a button names. `asked` ties it to one challenge."""
    episode = season.record.under_way
    if episode is None or not episode.stage.awaits_pick or asked != question(season.record):
        raise Refusal(_OUT_OF_DATE)
    _check_is(episode.candidate, moment)
    if episode.deadline is None or (moment.sent >= episode.deadline and not episode.paused):
        raise Refusal("The time for your pick has run out, so it falls to the hosts. Tell them whom you wanted.")
    if choice >= len(episode.choices):
        raise Refusal(_OUT_OF_DATE)
    opponent = episode.choices[choice]
    if not season.may_be_picked(opponent):
        raise Refusal(f"{short(opponent)} has left the season. Pick somebody else.")
    return opponent


def question(record: Record) -> int:
    """Names the step that is waiting for an answer, so that a button meant for one can't answer another."""
    numbers = [step.number for step in record.steps if isinstance(step.event, Challenged | Picked)]
    return max(numbers, default=0)


def pick(record: Record, moment: Moment, opponent: Player) -> list[Event]:
    episode = record.under_way
    assert episode and episode.candidate
    return [picked(record, moment, episode, (episode.candidate, opponent), "candidate", episode.channel)]


def choose_order(record: Record, moment: Moment, asked: int, *, begins: bool) -> list[Event]:
    episode = record.under_way
    if episode is None or episode.stage is not Stage.ORDERING or asked != question(record):
        raise Refusal(_OUT_OF_DATE)
    _check_is(episode.opponent, moment)
    return [_began(episode, moment, "chosen", opponent_begins=begins)]


def _check_is(chooser: Player | None, moment: Moment) -> None:
    assert chooser
    if chooser.account != moment.account:
        raise Refusal(f"Only {short(chooser)} can choose that.")


def due(record: Record) -> datetime | None:
    episode = record.under_way
    if episode is None or episode.deadline is None or episode.paused:
        return None
    if _stand_in_chooses(episode):
        return record.opened.at  # any time in the past means at once
    return episode.deadline + GRACE


def on_time(record: Record, moment: Moment) -> Sequence[Event]:
    episode = record.under_way
    if episode is None or episode.deadline is None or episode.paused:
        return []
    if _stand_in_chooses(episode) and episode.stage is Stage.PICKING:
        return pick(record, moment, lots(record).choice(episode.choices))
    if _stand_in_chooses(episode):
        return [_began(episode, moment, "chosen", opponent_begins=lots(record).choice((True, False)))]
    if moment.now < episode.deadline + GRACE:
        return []
    if moment.missed(episode.deadline):
        return [Extended(at=moment.now, deadline=moment.after_downtime(timedelta(seconds=record.settings.pick_time)))]
    if episode.stage is Stage.PICKING:
        return [Lapsed(at=moment.now)]
    return [_began(episode, moment, "lot", opponent_begins=lots(record).choice((True, False)))]


def pause(season: Season, moment: Moment) -> list[Event]:
    if due(season.record) is None:
        raise Refusal("No clock is running. `/host resume` starts a paused one.")
    return [Paused(at=moment.now)]


def resume(season: Season, moment: Moment) -> list[Event]:
    episode = season.record.under_way
    if episode is None or episode.paused is None or episode.deadline is None:
        raise Refusal("No clock is paused. `/host pause` stops one.")
    return [Resumed(at=moment.now, deadline=moment.now + max(episode.deadline - episode.paused, MINUTE))]


def _stand_in_chooses(episode: Episode) -> bool:
    return episode.chooser is not None and episode.chooser.account is None


def deadline(record: Record, moment: Moment) -> datetime:
    return moment.now + timedelta(seconds=record.settings.pick_time)


def lots(record: Record) -> Random:
    return Random(f"{record.opened.seed} {record.length}")


def picked(
    record: Record, moment: Moment, episode: Episode, pair: tuple[Player, Player], how: Picker, channel: int | None
) -> Picked:
    candidate, opponent = pair
    return Picked(
        at=moment.now,
        episode=episode.heading,
        candidate=candidate,
        opponent=opponent,
        how=how,
        channel=channel,
        deadline=deadline(record, moment) if channel else None,
    )


def _began(episode: Episode, moment: Moment, how: Order, *, opponent_begins: bool) -> Began:
    candidate, opponent = episode.duellists
    players = (opponent, candidate) if opponent_begins else (candidate, opponent)
    return Began(at=moment.now, players=players, how=how)
