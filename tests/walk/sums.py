"""What must add up after every step: sparks, garnets, and the stored events."""

from collections import Counter

from bot.games.stars.game import STARS
from bot.games.stars.rules import events as e
from bot.games.stars.rules.bids import Slip, together
from bot.games.stars.rules.phase import Phase
from bot.season.game import SEASON

_ADJUSTMENT = "Set by "
_CORRECTIONS = (e.Amended, e.Reopened)


async def replays(bot, records):
    for stored in records.matches.values():
        if (await bot.hosting.load(stored.id)).state != stored.state:
            yield f"the live state of a {stored.game.name} match is not the fold of its stored events"
        if stored.id in records.new_events:
            for difference in stored.game.verify(stored.events):
                yield f"verify: {difference}"


def sparks(records):
    for stored in records.of(STARS):
        if stored.id in records.new_events:
            for seat in stored.state.seats:
                for fault in _seats_sparks(stored.state, seat):
                    yield f"sparks: seat {seat} {fault}"


def slips(before, after):
    """No step places two slips for a seat. A close places a reserve only for a seat that had placed nothing."""
    for stored in after.of(STARS):
        if stored.id not in before.matches:
            continue
        match = before.matches[stored.id].state
        placed = Counter()
        for event in after.new_events.get(stored.id, ()):
            if isinstance(event, e.Placed) and event.is_reserve:
                if match.slips_of(event.seat) or event.slip.bids != _left(match, event.seat).bids:
                    yield f"slips: seat {event.seat} was given {event.slip} as its reserve"
            elif isinstance(event, e.Placed):
                placed[event.seat, str(event.slip)] += 1
            elif isinstance(event, e.Closed):
                yield from _unplaced_reserves(match)
            match = STARS.apply(match, event)
        yield from (f"slips: {slip} was placed {times} times" for slip, times in placed.items() if times > 1)


def _left(match, seat):
    return match.reserves.get((match.round, seat)) or match.reserves.get((e.EVERY_ROUND, seat), Slip())


def _unplaced_reserves(match):
    for seat in match.seats:
        left = _left(match, seat)
        if left and not left.buy and not match.slips_of(seat) and not match.allowance(seat).fault(left):
            yield f"slips: seat {seat}'s reserve, {left}, was not placed"


def _seats_sparks(match, seat):
    rules = match.settings
    held = rules.starting_sparks
    stakes = Counter()
    for reveal in match.reveals[1:]:
        slip = reveal.slips[seat]
        if slip != together(match.slips.get((reveal.round, seat), ())):
            yield f"is revealed as {slip} in round {reveal.round}, which is not what it placed"
        if slip.total > min(held, rules.round_maximum):
            yield f"bid {slip.total} of {held} in round {reveal.round}"
        used = max(slip.total, min(held, rules.round_minimum))
        held -= used
        if slip.buy:
            held += rules.buy_sparks
        stakes.update(slip.bids)
        expected = (held, used - slip.total, dict(stakes))
        found = (reveal.sparks[seat], reveal.discards[seat], reveal.stakes[seat])
        if found != expected:
            yield f"has sparks, discards and stakes of {found} after round {reveal.round}, not {expected}"
    sealed = together(match.slips_of(seat))
    if sealed.total > min(held, rules.round_maximum):
        yield f"has sealed {sealed}, with {held} sparks"


class Garnets:
    def __init__(self):
        self._expected = Counter()
        """By server and season: adjustments plus payouts, less purchases."""

    def faults(self, before, after, *, adjusting):
        """`adjusting` says whether the step was a host's `/host garnets`."""
        if after.ledger[: len(before.ledger)] != before.ledger:
            yield "garnets: an old line of the ledger has changed"
        adjustments = [line for line in after.ledger[len(before.ledger) :] if line.reason.startswith(_ADJUSTMENT)]
        if adjustments and not adjusting:
            yield f"garnets: no host asked for {adjustments}"
        yield from self._conserved(before, after, adjustments)
        for server in {line.server for line in after.ledger}:
            if not adjustments and not _may_cause_debt(before, after, server):
                yield from _new_debts(_spare(before, server), _spare(after, server))

    def _conserved(self, before, after, adjustments):
        for line in adjustments:
            self._expected[line.server, line.season] += line.amount
        for stored in after.of(STARS):
            earlier = _net(before.matches[stored.id].state) if stored.id in before.matches else 0
            self._expected[stored.server, after.season(stored.server)] += _net(stored.state) - earlier
        for stored in after.of(SEASON):
            earlier = _seasons_net(before.matches[stored.id].state) if stored.id in before.matches else 0
            self._expected[stored.server, after.season(stored.server)] += _seasons_net(stored.state) - earlier
        totals = Counter()
        for line in after.ledger:
            totals[line.server, line.season] += line.amount
        for key in {*totals, *self._expected}:
            if totals[key] != self._expected[key]:
                yield f"garnets: season {key[1]}'s ledger holds {totals[key]}, not {self._expected[key]}"


def _seasons_net(record):
    """The hosts' payouts, less what has left the game with a loser."""
    results = [step.event for step in record.steps if step.event.kind == "recorded"]
    paid = sum(payout.amount for result in results for payout in result.payouts)
    return paid - sum(each.garnets for each in record.departures if each.heir is None)


def _net(match):
    """A match's payouts less its purchases. Stand-ins and rehearsals use no season garnets."""
    if match.start.rehearsal or match.phase is Phase.CANCELLED:
        return 0
    net = 0
    for reveal in match.reveals:
        bought = [seat for seat in match.seats if reveal.slips[seat].buy and match.payers[reveal.round, seat]]
        net -= match.settings.buy_price * len(bought)
    if match.phase is Phase.FINISHED:
        net += sum(match.result.garnets[seat] for seat in match.seats if match.players[seat].account)
    return net


def _spare(records, server):
    """Each balance, less what a sealed purchase will take."""
    spare = records.balances(server)
    match = records.running(server)
    if match:
        for account in {*spare, *match.accounts}:
            spare[account] -= STARS.committed(match, account)
    return spare


def _may_cause_debt(before, after, server):
    """A correction or a host's penalty can. So can a substitution, if the leaver's debt goes with the seat."""
    for stored in after.of(SEASON, server):
        for event in after.new_events.get(stored.id, ()):
            if event.kind == "undone" or (event.kind == "recorded" and any(each.amount < 0 for each in event.payouts)):
                return True
    for stored in after.of(STARS, server):
        for event in after.new_events.get(stored.id, ()):
            if isinstance(event, _CORRECTIONS):
                return True
            if isinstance(event, e.Substituted):
                leaver = before.matches[stored.id].state.players[event.seat].account
                return _spare(before, server)[leaver] < 0
    return False


def _new_debts(before, after):
    for account, spare in after.items():
        if spare < min(0, before[account]):
            yield f"garnets: an account went from {before[account]} to {spare}, with no correction or adjustment"
