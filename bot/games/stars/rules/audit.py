"""Replaying a stored match under today's rules."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.game import Event, Model
from bot.games.stars.rules.closing import outcome
from bot.games.stars.rules.events import Amended, BallotClosed, Placed, Revealed, Scored, Shown, Started, Voted
from bot.games.stars.rules.match import Match, begin
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import settle
from bot.games.stars.rules.scoring import Result, loop_is_proof, score


def verify(events: Sequence[Event]) -> list[str]:
    assert isinstance(events[0], Started)
    match = begin(events[0])
    differences: list[str] = []
    for event in events[1:]:
        differences += _differences(match, event)
        match = match.after(event)
    return differences


def _differences(match: Match, event: Event) -> Iterator[str]:
    match event:
        case Placed(seat=seat, slip=slip):
            if fault := match.before_reserve(seat).allowance(seat).for_new_slip().fault(slip):
                yield f"round {match.round}: a slip by {match.players[seat].name} would be refused. {fault}"
        case Revealed(reveal=reveal) if match.phase is not Phase.REVIEW:
            yield f"round {reveal.round}: it was revealed without being closed"
        case Revealed(reveal=reveal):
            yield from _compare(f"round {reveal.round}", reveal, outcome(match))
        case Amended(reveals=reveals):
            last = match.reveals[event.round - 1]
            for reveal in reveals:
                settled = settle(match.sky, match.settings, last, reveal.slips)
                yield from _compare(f"amended round {reveal.round}", reveal, settled)
                last = reveal
        case Scored(result=result):
            scored = score(match.sky, match.settings, match.last.owners, match.last.sparks)
            yield from _compare("result", result, _with_stored_loops(match, scored, result))
            for player, own in zip(match.players, scored.measures, strict=True):
                if not loop_is_proof(match.sky, match.settings, own):
                    yield f"result: the loop that is found for {player.name} does not enclose {own.enclosed}"
        case Shown(step=step) if match.result is None:
            yield f"result: its step {step!r} was shown before the match was scored"
        case Voted(seat=seat) if match.phase is not Phase.VOTING:
            yield f"vote: {match.players[seat].name} voted with no ballot open"
        case BallotClosed(tally=tally) if match.phase is Phase.VOTING:  # an amendment repeats tallies without votes
            if Counter(tally) != Counter(match.votes.values()):
                yield "vote: the tally is not that of the votes that were cast"


def _with_stored_loops(match: Match, today: Result, stored: Result) -> Result:
    """Several loops may be equally good. A stored one stands if it proves today's total."""
    measures = list(today.measures)
    for seat, (new, old) in enumerate(zip(today.measures, stored.measures, strict=False)):
        with_old_loop = new.model_copy(update={"loop": old.loop, "inside": old.inside})
        if loop_is_proof(match.sky, match.settings, with_old_loop):
            measures[seat] = with_old_loop
    return today.model_copy(update={"measures": tuple(measures)})


def _compare(where: str, stored: Model, today: Model) -> Iterator[str]:
    new = today.model_dump()
    for name, old in stored.model_dump().items():
        if old != new[name]:
            yield f"{where}: {name} was {old}, and would now be {new[name]}"
