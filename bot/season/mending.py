"""Taking steps back, and saying beforehand what that would do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bot.game import Entry, Event, Model, Moment, Player, PrivateEntry, Refusal
from bot.main_match import Standing
from bot.players import PLAYERS
from bot.season import choosing, elimination, forfeits, roster
from bot.season import events as e
from bot.season.episode import Stage, among
from bot.season.overview import Season
from bot.season.phrases import short
from bot.season.record import Record, episode_of
from bot.text import lines, listed, plain

_NO_LOSER = "Whoever quit stays out, and the episode has no loser for now."


class Undo(Model):
    verb: Literal["undo"] = "undo"

    def decide(self, season: Season, moment: Moment) -> list[Event]:
        if not season.record.steps:
            raise Refusal("This season has no result, token, pick or elimination to take back.")
        last = season.record.steps[-1].event
        later = [each for each in season.episodes if each.id > episode_of(last)]
        is_running = season.latest is not None and season.latest.stage is Stage.MAIN_MATCH
        if later or (is_running and not season.running.scored_by_hosts):
            raise Refusal("A newer Main Match has started since. Between matches, use `/host add` and `/host garnets`.")
        steps = 2 if isinstance(last, e.GameWon) and _is_walkover(season.record, last) else 1  # its final had no game
        undone = e.Undone(at=moment.now, deadline=choosing.deadline(season.record, moment), steps=steps)
        _check_has_room(season, season.record.after(undone))
        return [undone]


def _is_walkover(record: Record, step: e.Undoable) -> bool:
    return isinstance(step, e.FinalBegan | e.GameWon) and len(record.episodes[step.episode.id].finalists) == 1


def _check_has_room(season: Season, after: Record) -> None:
    players = roster.after_step(season.roster, season.record, after)
    if len(players) > max(len(season.roster), PLAYERS[-1]):
        raise Refusal(
            f"That would bring somebody back to a full roster of {PLAYERS[-1]}. Free a seat with `/host remove`."
        )


def corrections(before: Standing, after: Standing, entries: Sequence[Entry]) -> Sequence[Entry]:
    """Garnets that only go with a seat correct nothing."""
    return entries if before.handovers == after.handovers else ()


def after_correction(
    season: Season, moment: Moment, main_match: int, result: e.Result | None, made: Sequence[Entry]
) -> list[Event]:
    """What a season makes of a corrected Main Match. `made` is what that does to the garnets after `moment`."""
    if any(each.id > main_match and (each.is_by_hand or each.finalists) for each in season.record.episodes.values()):
        raise Refusal("A later episode has been played, so that match can no longer be changed. Use `/host garnets`.")
    voided = _void(season.record, moment, main_match, result)
    left_standing = replace(season, record=season.record.after(*voided))
    _check_has_room(season, left_standing.record)
    returned = [entry for event in voided for entry in forfeits.entries(season.record, event, left_standing.record)]
    return [*voided, *forfeits.recount(left_standing, moment, main_match, [*made, *returned])]


def _void(record: Record, moment: Moment, main_match: int, result: e.Result | None) -> list[Event]:
    """What a season did on one result does not stand on another."""
    episode = record.episodes.get(main_match)
    if episode is None or (episode.result and result and episode.result.by_seat == result.by_seat):
        return []
    return [e.Voided(at=moment.now, id=main_match, disinherits=True)]


def once_followed(record: Record, moment: Moment, events: Sequence[Event]) -> Moment:
    """With the balances as these events leave them, so that a correction shows no total that never exists."""
    for event in events:
        moment = forfeits.once_paid(moment, forfeits.entries(record, event, record.after(event)))
        record = record.after(event)
    return moment


def of_correction(record: Record, events: Sequence[Event], main_match: int) -> str:
    """For the correction's preview."""
    said = []
    if main_match in record.after(*events).episodes:
        said.append("The episode's challenge stands.")
    for event in events:
        said.append(effects(record, event))
        record = record.after(event)
    return lines(*said)


def concerned(before: Record, after: Record) -> list[Player]:
    """The players of the steps that were taken back, wholly or in part, once each."""
    found: list[Player] = []
    for step in [*before.steps_since(after), *forfeits.disinherited(before, after)]:
        players = before.episodes[step.episode.id].finalists if isinstance(step, e.GameWon) else players_of(step)
        found += [player for player in players if not among(player, found)]
    return found


def players_of(step: e.Undoable) -> tuple[Player, ...]:
    match step:
        case e.Recorded(episode=heading):
            assert heading.result
            named = (*heading.result.tokens, heading.result.candidate, *(each.player for each in step.payouts))
            return tuple(dict.fromkeys(player for player in named if player))
        case e.TokenGiven(player=player) | e.Challenged(candidate=player) | e.GameWon(winner=player):
            return (player,)
        case e.Picked(candidate=candidate, opponent=opponent):
            return candidate, opponent
        case e.Eliminated(player=player, winner=winner):
            return (player, winner) if winner else (player,)
        case e.FinalBegan(finalists=players) | e.GameBegan(players=players):
            return players


def effects(
    before: Record, event: Event, balances: Mapping[int, int] | None = None, *, shows_private: bool = False
) -> str:
    """What an `Undone`, a `Voided` or a `Recounted` does. With `balances`, it says what each is left with."""
    after = before.after(event)
    garnets = _garnets(forfeits.entries(before, event, after), balances, shows_private)
    if isinstance(event, e.Recounted):
        leaver = short(before.elimination(event.step).player)
        return lines(f"{leaver} has left the season, so the garnets that they gave up are counted again.", *garnets)
    verb = "⚠️ This voids" if isinstance(event, e.Voided) else "↩️ This takes back"
    taken_back = listed(dict.fromkeys(_step(before, step) for step in before.steps_since(after)))
    closes = before.under_way if before.table and not after.table else None
    return lines(
        f"{verb} {taken_back}." if taken_back else _NO_LOSER,
        f"{closes.at_the_table}'s table closes." if closes else None,
        *(f"{short(each.player)} is back in the season." for each in elimination.returning(before, after)),
        *garnets,
    )


def _garnets(entries: Iterable[Entry], balances: Mapping[int, int] | None, shows_private: bool) -> Iterator[str]:
    changes = Counter[tuple[int, str]]()
    for entry in entries:
        if shows_private or not isinstance(entry, PrivateEntry):
            changes[entry.account, entry.name] += entry.amount
    for (account, name), change in changes.items():
        left = "" if balances is None else f", leaving {balances.get(account, 0) + change}"
        yield f"💎 {plain(name)}: {change:+}{left}."


def _step(record: Record, step: e.Undoable) -> str:
    match step:
        case e.Recorded():
            return f"episode {step.episode.number}'s result"
        case e.TokenGiven():
            return f"{short(step.player)}'s token"
        case e.Challenged():
            return f"{short(step.candidate)}'s challenge"
        case e.Picked(how="again") | e.GameBegan():
            return f"the seating at {e.TABLE_GAME}"
        case e.Picked():
            return f"the pick of {short(step.opponent)}"
        case e.Eliminated():
            return f"{short(step.player)}'s {'leaving' if step.quit else 'elimination'}"
        case e.FinalBegan(finalists=(player,)) | e.GameWon(winner=player) if _is_walkover(record, step):
            return f"{short(player)}'s crowning"
        case e.FinalBegan():
            return "the start of the final"
        case e.GameWon() if record.episodes[step.episode.id].champion:
            return f"{short(step.winner)}'s win in the final, and their crowning"
        case e.GameWon():
            return f"{short(step.winner)}'s win in the final"
