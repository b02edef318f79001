"""From the final reveal to the elimination candidate."""

from collections.abc import Collection
from random import Random

from bot.game import Event, Moment, Refusal
from bot.games.stars.rules.events import BallotClosed, BallotOpened, Ended, Host, HostAsked, Scored, Shown, Step, Voted
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.payments import with_totals
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.scoring import score
from bot.text import listed, plain

STEPS: tuple[Step, ...] = ("largest", "path", "distance", "enclosed", "tokens", "candidate")
"""They follow the last round's reveal. The garnets come after them, and end the match."""


def scored(match: Match, moment: Moment) -> Scored:
    return Scored(at=moment.now, result=score(match.sky, match.settings, match.last.owners, match.last.sparks))


def show(match: Match, moment: Moment, by: Host | None = None, *, one_step: bool = False) -> list[Event]:
    events = _next_step(match, moment, by)
    while not one_step and match.after(*events).phase is Phase.FINALE:
        events += _next_step(match.after(*events), moment, None)
    return with_totals(match, moment, events)


def catch_up(match: Match, moment: Moment, seen: Collection[Step]) -> list[Event]:
    """The steps that were seen before a correction, on the new result. A tie that it makes must still be settled."""
    events: list[Event] = []
    for step in STEPS:
        if step in seen:
            events += _next_step(match.after(*events), moment, None)
    return events


def _next_step(match: Match, moment: Moment, by: Host | None) -> list[Event]:
    """The fewest connections name the candidate. A tie goes to the token holders, or with none, to the host."""
    assert match.result
    candidates = match.result.candidates
    left = [step for step in STEPS if step not in match.shown]
    if not left and candidates:
        return [Ended(at=moment.now, candidate=candidates[0], how="connections", by=by)]
    if not left:
        return [Ended(at=moment.now, candidate=None, how="nobody", by=by)]
    shown = Shown(at=moment.now, step=left[0], by=by)
    if shown.step != "candidate" or len(candidates) <= 1:
        return [shown]
    if match.result.tokens:
        return [shown, _ballot(match, moment, candidates, revote=False)]
    return [shown, HostAsked(at=moment.now, candidates=candidates)]


def check_voter(match: Match, seat: int) -> None:
    if match.phase is not Phase.VOTING or match.result is None:
        raise Refusal(f"There is no vote to cast: {match.phase.value}.")
    if seat not in match.result.tokens:
        raise Refusal("Only players with a Token of Life vote.")
    if seat in match.votes:
        chosen = match.players[match.votes[seat]]
        raise Refusal(f"You have voted for {plain(chosen.name)}, and a vote is final.")


def vote(match: Match, seat: int, candidate: int, moment: Moment, ballot: int | None = None) -> list[Event]:
    check_voter(match, seat)
    assert match.result and match.ballot
    if ballot not in (None, match.ballot.number) or match.deadline_passed(moment.sent):
        raise Refusal("That ballot has closed. If there is a revote, use `/vote`.")
    _check_candidate(match, candidate)
    voted = Voted(at=moment.now, seat=seat, candidate=candidate)
    after = match.after(voted)
    if len(after.votes) == len(match.result.tokens):
        return [voted, *close_ballot(after, moment)]
    return [voted]


def close_ballot(match: Match, moment: Moment, by: Host | None = None) -> list[Event]:
    assert match.ballot
    if by and moment.sent < match.ballot.at:
        raise Refusal("What you meant to close had just closed, so this ballot stays open.")
    votes = list(match.votes.values())
    tally = {candidate: votes.count(candidate) for candidate in match.candidates}
    closed = BallotClosed(at=moment.now, tally=tally, by=by)
    leaders = _most_voted(tally)
    if len(leaders) == 1:
        return with_totals(match, moment, [closed, Ended(at=moment.now, candidate=leaders[0], how="vote")])
    if match.ballot.revote:
        return [closed, HostAsked(at=moment.now, candidates=leaders)]
    return [closed, _ballot(match, moment, leaders, revote=True)]


def _most_voted(tally: dict[int, int]) -> tuple[int, ...]:
    """If nobody voted, all the candidates are still tied."""
    most = max(tally.values())
    return tuple(candidate for candidate, votes in tally.items() if votes == most)


def decide(match: Match, moment: Moment, by: Host, candidate: int | None) -> list[Event]:
    """The host's pick, or with None, a draw."""
    if match.phase is not Phase.DECIDING:
        hint = " `/host close` ends the ballot." if match.phase is Phase.VOTING else ""
        raise Refusal(f"There is no tie for you to settle: {match.phase.value}.{hint}")
    if candidate is None:
        drawn = Random(f"{match.start.seed} draw").choice(match.candidates)
        return with_totals(match, moment, [Ended(at=moment.now, candidate=drawn, how="draw", by=by)])
    _check_candidate(match, candidate)
    rivals = [seat for seat in match.candidates if seat != candidate]
    if any(match.players[seat].account == by.account for seat in rivals):
        raise Refusal("You are one of the tied players, so another host has to pick. You can draw lots instead.")
    return with_totals(match, moment, [Ended(at=moment.now, candidate=candidate, how="pick", by=by)])


def _check_candidate(match: Match, candidate: int) -> None:
    if candidate not in match.candidates:
        names = listed((plain(match.players[seat].name) for seat in match.candidates), "or")
        raise Refusal(f"Choose one of the tied players: {names}.")


def _ballot(match: Match, moment: Moment, candidates: tuple[int, ...], *, revote: bool) -> BallotOpened:
    number = match.ballot.number + 1 if match.ballot else 1
    deadline = moment.now + match.settings.schedule.length
    return BallotOpened(at=moment.sent, number=number, revote=revote, candidates=candidates, deadline=deadline)
