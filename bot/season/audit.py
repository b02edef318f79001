"""Replaying a stored season under today's rules. The roster is not in the record, so no rule here depends on it."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.season import events as e
from bot.season.episode import Episode, Stage, after_result, among, same
from bot.season.record import Record, apply, begin

Rules = Iterator[tuple[object, str]]
"""Each is what must be true, and what to say if it is not."""

_UNPLAYED = (Stage.RESULT, Stage.PICKING, Stage.HOSTS_PICK, Stage.HOSTS_RECORD)


def verify(events: Sequence[e.AnyEvent]) -> list[str]:
    assert isinstance(events[0], e.Opened)
    record = begin(events[0])
    found = []
    for number, event in enumerate(events[1:], 1):
        faults = [fault for holds, fault in _rules(record, event) if not holds]
        try:
            record = apply(record, event)
        except (AssertionError, LookupError, TypeError, ValueError):  # the later events are judged without it
            faults.append("it can't be recorded")
        if faults:  # any others follow from the first
            found.append(f"event {number} ({event.kind}): {faults[0]}")
    return found


def _rules(record: Record, event: e.AnyEvent) -> Rules:
    match event:
        case _ if isinstance(event, e.Undoable):
            yield from _step(record, event)
        case _ if isinstance(event, e.Progress):
            yield record.under_way, "no challenge was under way"
            yield from _progress(record.under_way, event) if record.under_way else ()
        case e.Opened() | e.Configured():
            yield isinstance(event, e.Configured), "the season was open already"
        case e.Recounted():
            yield event.step in record.eliminations_by_number, "there was no such elimination to count again"
        case e.Spoke():
            leavers = [each.player.account for each in record.eliminations]
            yield event.account in leavers, f"{event.name} had not left the season"
            yield event.account not in record.spoken, f"{event.name} had said their final words already"
        case e.Undone():
            yield len(record.steps) >= event.steps, "there was no step to take back"
        case e.Voided():
            yield event.id in record.episodes, "nothing had followed from that Main Match"
        case _:
            assert_never(event)


def _step(record: Record, event: e.Undoable) -> Rules:
    if event.episode is None:
        assert isinstance(event, e.Eliminated)
        beside = record.episodes.get(event.beside or 0)
        yield event.quit or (beside and beside.loser), f"{event.player.name} is a second loser, and there was no first"
        return
    episode = record.episodes.get(event.episode.id) or after_result(event.episode)
    yield record.under_way in (None, episode), "another episode had no loser yet"
    yield event.episode.result == episode.result, "the Main Match's result is not the one that the episode began with"
    match event:
        case e.Recorded() | e.FinalBegan():
            yield episode.id not in record.episodes, "the episode had begun already"
        case e.GameBegan():
            yield _at(episode, Stage.FINAL)
            yield all(among(each, episode.finalists) for each in event.players), "its players are not the finalists"
        case e.GameWon(winner=winner):
            yield _at(episode, Stage.FINAL, Stage.PLAYING)
            yield among(winner, episode.finalists), f"{winner.name} was no finalist"
        case e.TokenGiven(player=player):
            yield _at(episode, Stage.RESULT)
            yield not same(player, episode.candidate), f"{player.name} was the candidate, who can't have a token"
            yield among(player, episode.exposed), f"{player.name} was safe already"
        case e.Challenged(candidate=candidate, choices=choices):
            yield _at(episode, Stage.RESULT, Stage.HOSTS_PICK)
            yield choices, f"{candidate.name} had nobody to pick"
            yield not among(candidate, choices), f"{candidate.name} could pick themselves"
            yield not any(among(each, episode.tokens) for each in choices), "a player with a token could be picked"
        case e.Picked():
            yield from _pick(episode, event)
        case e.Eliminated(player=player, winner=winner):
            rival = episode.rival_of(player)
            yield episode.loser is None, "the episode had its loser already"
            yield rival or not episode.duellists, f"{player.name} was not in the Death Match"
            yield rival is None or same(rival, winner), "the winner is not the other player of the Death Match"
            yield event.heir in (None, winner), "the garnets went to somebody other than the winner"
        case _:
            assert_never(event)


def _pick(episode: Episode, pick: e.Picked) -> Rules:
    """Hosts may name any two players, even one with a token."""
    candidate = pick.candidate
    opponent = pick.opponent
    yield _at(episode, *_UNPLAYED)
    yield not same(candidate, opponent), f"{candidate.name} is their own opponent"
    match pick.how:
        case "candidate":
            is_asked = episode.stage is Stage.PICKING and same(candidate, episode.candidate)
            yield is_asked, f"{candidate.name} picked, with no challenge open to them"
            yield among(opponent, episode.choices), f"{opponent.name} was not one of {candidate.name}'s choices"
        case "lot":
            yield not among(opponent, episode.tokens), f"{opponent.name} had a token, and could not be drawn"
        case "again":
            yield same(opponent, episode.rival_of(candidate)), "those two had not been picked before"


def _progress(episode: Episode, event: e.Progress) -> Rules:
    match event:
        case e.Lapsed():
            yield _at(episode, Stage.PICKING)
        case e.Resumed():
            yield episode.paused, "the clock was not paused"
        case e.Extended() | e.Paused():
            yield _at(episode, Stage.PICKING, Stage.ORDERING)
        case e.Began(how="replay"):
            yield episode.table, "there was no table to replay"
            yield event.players == episode.order[::-1], "a replay must swap the same two players' seats"
        case e.Began(players=(first, second)):
            yield _at(episode, Stage.ORDERING)
            yield same(second, episode.rival_of(first)), f"{first.name} and {second.name} are not the picked pair"
        case e.Seated():
            yield _at(episode, Stage.PLAYING)
            yield episode.table is None, "the Death Match had a table already"
        case e.Halted():
            yield episode.table, "there was no table to close"
        case _:
            assert_never(event)


def _at(episode: Episode, *stages: Stage) -> tuple[bool, str]:
    return episode.stage in stages, f"it can't happen when {episode.stage.value}"
