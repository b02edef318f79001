"""The garnets that a season moves: the hosts' payouts, and those of somebody who leaves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.erasing import is_erased
from bot.game import Entry, Event, Moment, PrivateEntry, entries_for
from bot.season.elimination import new_in, returning
from bot.season.events import Eliminated, Recorded, Recounted
from bot.season.overview import Season
from bot.season.record import Record, episode_of
from bot.text import clean


def entries(before: Record, event: Event, after: Record) -> Iterator[Entry]:
    for elimination in new_in(after, before):
        yield from _forfeit(elimination)
    for elimination in returning(before, after):
        for entry in _forfeit(elimination):
            yield entry._replace(amount=-entry.amount, reason="Elimination taken back")
    for elimination in disinherited(before, after):
        for entry in _forfeit(elimination):
            if entry.account != elimination.player.account:
                yield entry._replace(amount=-entry.amount, reason="Death Match voided")
    yield from _payouts(after.steps_since(before))
    for entry in _payouts(before.steps_since(after)):
        yield entry._replace(amount=-entry.amount, reason="Result taken back")
    if isinstance(event, Recounted):
        old = before.elimination(event.step)
        difference = {"garnets": event.garnets - old.garnets, "private": event.private - old.private}
        for entry in _forfeit(old.model_copy(update=difference)):
            yield entry._replace(reason=f"{entry.reason}, corrected")


def disinherited(before: Record, after: Record) -> list[Eliminated]:
    """The quits that still stand, but have lost their heir. Each is as it was before."""
    heirless = [number for event, _, number in after.steps if isinstance(event, Eliminated) and not event.heir]
    return [
        event
        for event, _, number in before.steps
        if number in heirless and isinstance(event, Eliminated) and event.heir
    ]


def once_paid(moment: Moment, made: Iterable[Entry]) -> Moment:
    balances = Counter(moment.balances)
    private = Counter(moment.private_garnets)
    for entry in made:
        balances[entry.account] += entry.amount
        if isinstance(entry, PrivateEntry):
            private[entry.account] += entry.amount
    return replace(moment, balances=balances, private_garnets=private)


def _payouts(steps: Sequence[Event]) -> Iterator[Entry]:
    for step in steps:
        if isinstance(step, Recorded):
            reason = f"Episode {step.episode.number}: {step.name or 'the Main Match'}"
            yield from (Entry(each.player.account or 0, each.player.name, each.amount, reason) for each in step.payouts)


def _forfeit(elimination: Eliminated) -> Iterator[Entry]:
    player = elimination.player
    heir = elimination.heir
    garnets = elimination.garnets
    private = elimination.private
    if not player.account:
        return
    yield from entries_for(player.account, player.name, -garnets, "Left the season", private=-private)
    if heir and heir.account:
        yield from entries_for(heir.account, heir.name, garnets, f"Won from {clean(player.name)}", private=private)


def recount(season: Season, moment: Moment, main_match: int, corrections: Sequence[Entry]) -> list[Event]:
    """Leave the garnets as if the Main Match had been right at first. `moment` is from before the corrections."""
    made = list(corrections)
    events: list[Event] = []
    record = season.record
    for number in _eliminations_since(season, main_match):
        recounted = _recounted(record.elimination(number), number, moment, made)
        if recounted:
            after = record.after(recounted)
            made += entries(record, recounted, after)  # an heir may have left since, too
            events.append(recounted)
            record = after
    return events


def _eliminations_since(season: Season, main_match: int) -> list[int]:
    """For each person who has left since that match, the number of the step that put them out."""
    numbers = {}
    for event, _, number in season.record.steps:
        if isinstance(event, Eliminated) and not event.is_rehearsed and episode_of(event) >= main_match:
            account = event.player.account
            if account and not is_erased(account) and season.is_out(event.player):
                numbers[account] = number
    return sorted(numbers.values())


def _recounted(old: Eliminated, number: int, moment: Moment, made: Sequence[Entry]) -> Recounted | None:
    account = old.player.account
    assert account
    own = [entry for entry in made if entry.account == account]
    change = sum(entry.amount for entry in own)
    seen_change = sum(entry.amount for entry in own if not isinstance(entry, PrivateEntry))
    garnets = _forfeit_after(old.garnets, moment.balances.get(account, 0), change)
    seen = _forfeit_after(old.garnets - old.private, moment.public_balances.get(account, 0), seen_change)
    if garnets == old.garnets and garnets - seen == old.private:
        return None
    return Recounted(at=moment.now, step=number, garnets=garnets, private=garnets - seen)


def _forfeit_after(forfeit: int, balance: int, change: int) -> int:
    """Somebody who left in debt forfeited nothing, and a gain pays that debt first."""
    if forfeit == 0 and balance < 0:
        return max(0, balance + change)
    return max(0, forfeit + change)
