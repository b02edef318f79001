"""What a season has stored. `apply` only records: the rules are in the modules that decide."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import reduce
from typing import NamedTuple

from bot.game import Event
from bot.season import events as e
from bot.season.episode import Episode, Stage, after_result
from bot.season.events import Undoable


class Step(NamedTuple):
    """Something that can be taken back, with its episode as it was before."""

    event: Undoable
    before: Episode | None
    number: int


@dataclass(frozen=True)
class Record:
    opened: e.Opened
    settings: e.Settings
    episodes: Mapping[int, Episode] = field(default_factory=dict)
    """By id, those in which the season has done something."""
    steps: tuple[Step, ...] = ()
    spoken: frozenset[int] = frozenset()
    """The accounts that have said their final words."""
    length: int = 1
    """How many events it holds, so that a preview can tell that it has moved on."""

    @property
    def under_way(self) -> Episode | None:
        """There is never more than one."""
        return next((episode for episode in self.episodes.values() if episode.stage.is_under_way), None)

    @property
    def table(self) -> int | None:
        """The one that is being played."""
        return self.under_way.table if self.under_way else None

    @property
    def eliminations_by_number(self) -> dict[int, e.Eliminated]:
        return {number: event for event, _, number in self.steps if isinstance(event, e.Eliminated)}

    @property
    def eliminations(self) -> list[e.Eliminated]:
        return list(self.eliminations_by_number.values())

    @property
    def departures(self) -> list[e.Eliminated]:
        """Without a rehearsal's, after which nobody is out."""
        return [each for each in self.eliminations if not each.is_rehearsed]

    def elimination(self, number: int) -> e.Eliminated:
        return self.eliminations_by_number[number]

    def steps_since(self, other: "Record") -> list[Undoable]:
        """Those that stand here and not in the other. Swapped, it gives those that were taken back."""
        known = {step.number for step in other.steps}
        return [step.event for step in self.steps if step.number not in known]

    def after(self, *events: Event) -> "Record":
        return reduce(apply, events, self)


def begin(opened: e.Opened) -> Record:
    return Record(opened, opened.settings)


def apply(record: Record, event: Event) -> Record:
    record = replace(record, length=record.length + 1)
    if isinstance(event, Undoable):
        return _stepped(record, event)
    match event:
        case e.Configured(settings=settings):
            return replace(record, settings=settings)
        case e.Spoke(account=account):
            return replace(record, spoken=record.spoken | {account})
        case e.Recounted():
            return _recounted(record, event)
        case e.Undone(deadline=deadline, steps=steps):
            for _ in range(steps):
                record = _undone(record, deadline)
            return record
        case e.Voided():
            return _voided(record, event)
    assert record.under_way
    return _with(record, _moved_on(record.under_way, event))


def episode_of(event: Undoable) -> int:
    """Its id, or 0 for a quit before the first."""
    if event.episode:
        return event.episode.id
    assert isinstance(event, e.Eliminated)
    return event.beside or 0


def _voided(record: Record, voided: e.Voided) -> Record:
    """Ids grow with time, and whatever came later was built on that result. Quitting was not, but winning by it was."""
    main_match = voided.id
    steps = []
    for step in record.steps:
        event = step.event
        if episode_of(event) < main_match:
            steps.append(step)
        elif isinstance(event, e.Eliminated) and event.quit:
            heir = None if voided.disinherits else event.heir
            quit = event.model_copy(update={"episode": None, "beside": main_match, "heir": heir})
            steps.append(Step(quit, None, step.number))
    episodes = {id: episode for id, episode in record.episodes.items() if id < main_match}
    return replace(record, steps=tuple(steps), episodes=episodes)


def _with(record: Record, episode: Episode) -> Record:
    return replace(record, episodes={**record.episodes, episode.id: episode})


def _stepped(record: Record, event: Undoable) -> Record:
    before = record.episodes.get(event.episode.id) if event.episode else None
    record = replace(record, steps=(*record.steps, Step(event, before, record.length)))
    if event.episode is None or event.episode.number:
        record = replace(record, settings=record.settings.model_copy(update={"eliminates": True}))
    if isinstance(event, e.Eliminated):  # somebody who has come back may speak again
        record = replace(record, spoken=record.spoken - {event.player.account})
    if event.episode is None:
        return record
    episode = replace(before or after_result(event.episode), paused=None)
    return _with(record, _after_step(episode, event, record.settings))


def _after_step(episode: Episode, event: Undoable, settings: e.Settings) -> Episode:
    match event:
        case e.Recorded(name=name):
            return replace(episode, name=name, is_by_hand=True, main_match=episode.id if name else None)
        case e.FinalBegan():
            return replace(episode, stage=Stage.FINAL, finalists=event.finalists, games=event.games)
        case e.GameBegan():
            return replace(episode, stage=Stage.PLAYING, order=event.players, channel=event.channel)
        case e.GameWon():
            won = replace(episode, wins=(*episode.wins, event.winner), table=None)
            return replace(won, stage=Stage.OVER if won.champion else Stage.FINAL)
        case e.TokenGiven():
            return replace(episode, given=(*episode.given, event.player))
        case e.Challenged():
            return replace(
                episode,
                stage=Stage.PICKING,
                candidate=event.candidate,
                choices=event.choices,
                channel=event.channel,
                deadline=event.deadline,
            )
        case e.Picked():
            return replace(
                episode,
                stage=Stage.ORDERING if event.channel else Stage.HOSTS_RECORD,
                candidate=event.candidate,
                opponent=event.opponent,
                game=None if event.channel else settings.game,
                channel=event.channel,
                deadline=event.deadline,
            )
        case e.Eliminated():
            return replace(
                episode, stage=Stage.OVER, loser=event.player, winner=event.winner, deadline=None, table=None
            )


def _moved_on(episode: Episode, event: Event) -> Episode:
    match event:
        case e.Lapsed():
            return replace(episode, stage=Stage.HOSTS_PICK, deadline=None)
        case e.Extended(deadline=deadline) | e.Resumed(deadline=deadline):
            return replace(episode, deadline=deadline, paused=None)
        case e.Paused(at=at):
            return replace(episode, paused=at)
        case e.Began(players=players):
            return replace(episode, stage=Stage.PLAYING, order=players, deadline=None, paused=None, table=None)
        case e.Seated(id=table):
            return replace(episode, table=table, tables=(*episode.tables, table))
        case e.Halted():
            return _without_table(episode)
    raise TypeError(f"{type(event).__name__} is no event of a running season")


def _without_table(episode: Episode) -> Episode:
    stage = Stage.FINAL if episode.finalists else Stage.HOSTS_RECORD
    return replace(episode, stage=stage, deadline=None, paused=None, table=None)


def _recounted(record: Record, recount: e.Recounted) -> Record:
    amounts = {"garnets": recount.garnets, "private": recount.private}
    mended = record.elimination(recount.step).model_copy(update=amounts)
    steps = tuple(step._replace(event=mended) if step.number == recount.step else step for step in record.steps)
    return replace(record, steps=steps)


def _undone(record: Record, deadline: datetime) -> Record:
    event, before, _ = record.steps[-1]
    record = replace(record, steps=record.steps[:-1])
    if event.episode is None:
        return record
    if before is None:
        return replace(record, episodes={id: each for id, each in record.episodes.items() if id != event.episode.id})
    return _with(record, _taken_up_again(before, deadline))


def _taken_up_again(episode: Episode, deadline: datetime) -> Episode:
    """A table can't be reopened, and a stand-in would only pick the same again, so those fall to the hosts."""
    if episode.stage in (Stage.ORDERING, Stage.PLAYING):
        return _without_table(episode)
    if episode.stage is not Stage.PICKING:
        return episode
    if episode.candidate and episode.candidate.account:
        return replace(episode, deadline=deadline, paused=None)
    return replace(episode, stage=Stage.HOSTS_PICK, deadline=None)
