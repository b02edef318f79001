"""The garnets that a season moves: the hosts' payouts, and those of somebody who leaves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter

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
        yield from _reversed(_forfeit(elimination), "Elimination taken back")
    for elimination in disinherited(before, after):
        inherited = [entry for entry in _forfeit(elimination) if entry.account != elimination.player.account]
        yield from _reversed(inherited, "Death Match voided")
    yield from _payouts(after.steps_since(before))
    yield from _reversed(_payouts(before.steps_since(after)), "Result taken back")
    if isinstance(event, Recounted):
        old = before.elimination(event.step)
        difference = {"garnets": event.garnets - old.garnets, "private": event.private - old.private}
        for entry in _forfeit(old.model_copy(update=difference)):
            yield entry._replace(reason=f"{entry.reason}, corrected")


def _reversed(made: Iterable[Entry], reason: str) -> list[Entry]:
    return [entry._replace(amount=-entry.amount, reason=reason) for entry in made]


def disinherited(before: Record, after: Record) -> list[Eliminated]:
    """The quits that still stand, but have lost their heir. Each is as it was before."""
    heirless = [number for number, each in after.eliminations_by_number.items() if not each.heir]
    return [each for number, each in before.eliminations_by_number.items() if each.heir and number in heirless]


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


def recount(season: Season, moment: Moment, main_match: int, corrections: Sequence[Entry]) -> Iterator[Recounted]:
    """Leave the garnets as if the Main Match had been right at first. `moment` is from before the corrections."""
    corrected = once_paid(moment, corrections)
    record = season.record
    for account, number in _leavers_since(season, main_match):
        old = record.elimination(number)
        garnets = _forfeit_after(old.garnets, account, moment.balances, corrected.balances)
        seen = _forfeit_after(old.garnets - old.private, account, moment.public_balances, corrected.public_balances)
        recounted = Recounted(at=moment.now, step=number, garnets=garnets, private=garnets - seen)
        if (recounted.garnets, recounted.private) != (old.garnets, old.private):
            yield recounted
            # An heir may have left since, too.
            corrected = once_paid(corrected, entries(record, recounted, record.after(recounted)))


def _leavers_since(season: Season, main_match: int) -> list[tuple[int, int]]:
    """Each account that has left since that match, with the number of the step that put it out, in that order."""
    numbers = {}
    for number, event in season.record.eliminations_by_number.items():
        account = event.player.account
        is_since = not event.is_rehearsed and episode_of(event) >= main_match
        if is_since and account and not is_erased(account) and season.is_out(event.player):
            numbers[account] = number
    return sorted(numbers.items(), key=itemgetter(1))


def _forfeit_after(forfeit: int, account: int, before: Mapping[int, int], after: Mapping[int, int]) -> int:
    """Somebody who left in debt forfeited nothing, and a gain pays that debt first."""
    balance = before.get(account, 0)
    change = after.get(account, 0) - balance
    if forfeit == 0 and balance < 0:
        return max(0, balance + change)
    return max(0, forfeit + change)
