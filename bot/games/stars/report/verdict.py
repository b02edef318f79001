"""What the page opens with: where the match stands, the result, and the reasons for it."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.games.stars.posts.phrases import TITLES, amount
from bot.games.stars.report import holders
from bot.games.stars.rules.events import BallotClosed
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.scoring import CONDITIONS, Condition, Result
from bot.games.stars.views import PublicView
from bot.text import count, listed


class Award(NamedTuple):
    title: str
    winner: int | None
    detail: str


class Payout(NamedTuple):
    seat: int
    garnets: int
    sources: str


class Verdict(NamedTuple):
    headline: str
    reasons: list[str]
    tokens: str
    awards: list[Award]
    payouts: list[Payout]
    notes: list[str]


def standing_result(view: PublicView) -> Result | None:
    """None while the result is a secret, and once it is void."""
    return None if view.phase in (Phase.FINALE, Phase.CANCELLED) else view.result


def of(view: PublicView) -> Verdict:
    result = standing_result(view)
    notes = list(_notes(view))
    if result is None:
        headline, reason = _without_result(view)
        return Verdict(headline, [reason], tokens="", awards=[], payouts=[], notes=notes)
    return Verdict(
        headline=_headline(view, result),
        reasons=list(_reasons(view, result)) if view.last.is_final else [_supposed(view, result)],
        tokens=_tokens(view, result),
        awards=[_award(view, result, condition) for condition in CONDITIONS],
        payouts=_payouts(view, result) if view.phase is Phase.FINISHED else [],
        notes=notes,
    )


def _without_result(view: PublicView) -> tuple[str, str]:
    if view.phase is Phase.CANCELLED:
        when = f"after round {view.last.round}" if view.last.round else "before any reveal"
        return "The match was cancelled", f"It stopped {when}, with no tokens, no candidate and no payouts."
    if view.phase is Phase.FINALE:
        return "The result is being revealed", "The bidding is over. The final measures are still a secret."
    reason = "Nothing is won yet, and this round's bids are sealed."
    if view.last.final_round:
        reason += f" Round {view.last.final_round} is the final round."
    if view.phase is Phase.REVIEW:
        return f"Round {view.round} is closed, and waits for the host's reveal", reason
    return f"Round {view.round} is open", reason


def _headline(view: PublicView, result: Result) -> str:
    if not view.last.is_final:
        return f"Not finished: the log stops after round {view.last.round}"
    seats = view.still_in_danger(result)
    if not seats:
        return "There is no elimination candidate"
    if len(seats) == 1:
        return f"{holders.names_now(view, seats)} is the elimination candidate"
    return f"{holders.names_now(view, seats)} are tied for elimination"


def _supposed(view: PublicView, result: Result) -> str:
    if not result.candidates:
        return "Nothing is won yet. Had it ended here, nobody would be the candidate."
    fate = "be the candidate" if len(result.candidates) == 1 else "tie for elimination"
    fewest = count(result.measures[result.candidates[0]].connections, "connection")
    names = holders.names_now(view, result.candidates)
    return f"Nothing is won yet. Had it ended here, {names} would {fate}, with no token and {fewest}."


def _reasons(view: PublicView, result: Result) -> Iterator[str]:
    if not result.candidates:
        yield "Every player won a Token of Life."
        return
    yield _fewest_connections(view, result)
    if len(result.candidates) == 1:
        return
    if not result.tokens:
        yield "Nobody holds a token, so there is no vote."
    for number, closed in enumerate(view.tallies):
        yield _tally(view, closed, "The revote" if number else "The token holders' vote")
    if last_word := _last_word(view, result):
        yield last_word


def _fewest_connections(view: PublicView, result: Result) -> str:
    names = holders.names_now(view, result.candidates)
    fewest = result.measures[result.candidates[0]].connections
    others = {
        seat: result.measures[seat].connections
        for seat in view.seats
        if seat not in result.tokens and seat not in result.candidates
    }
    if len(result.candidates) > 1:
        return f"Of the players without a token, {names} tie for the fewest connections: {fewest} each."
    if not others:
        return f"{names} is the only player without a token."
    next_fewest = min(others.values())
    closest = holders.names_now(view, (seat for seat in others if others[seat] == next_fewest))
    return (
        f"Of the players without a token, {names} has the fewest connections: {fewest}. "
        f"Next came {closest}, with {next_fewest}."
    )


def _tally(view: PublicView, closed: BallotClosed, ballot: str) -> str:
    if not any(closed.tally.values()):
        return f"{ballot} closed with no votes cast."
    most_first = sorted(closed.tally, key=lambda seat: -closed.tally[seat])
    totals = (f"{holders.names_now(view, [seat])} {closed.tally[seat]}" for seat in most_first)
    return f"{ballot}: {', '.join(totals)}."


def _last_word(view: PublicView, result: Result) -> str | None:
    """How a tie was settled, or what it waits for."""
    names = holders.names_now(view, view.still_in_danger(result))
    if view.phase is Phase.VOTING:
        if view.ballot and view.ballot.revote:
            return f"A revote between {names} is open."
        return "The token holders are voting."
    if view.phase is Phase.DECIDING:
        return "The host will pick the candidate, or draw lots."
    if view.ended is None:
        return "The sheet does not say how the tie was settled."
    endings = {
        "vote": f"The vote chose {names}.",
        "pick": f"The host picked {names}.",
        "draw": f"The host drew lots, and the lot fell on {names}.",
    }
    return endings.get(view.ended.how)


def _tokens(view: PublicView, result: Result) -> str:
    names = holders.names_now(view, result.tokens)
    if not view.last.is_final:
        return f"Had it ended here, {names} would win a token"
    if len(result.tokens) > 1:
        return f"{names} win Tokens of Life"
    return f"{names} wins a Token of Life" if result.tokens else "Nobody wins a Token of Life"


def _award(view: PublicView, result: Result, condition: Condition) -> Award:
    leaders = result.leaders[condition]
    if not leaders:
        return Award(TITLES[condition], None, "everyone has 0")
    best = amount(view.sky, result, leaders[0], condition)
    if len(leaders) > 1:
        return Award(TITLES[condition], None, f"{holders.names_now(view, leaders)} tie on {best}")
    if condition == "enclosed":
        best = f"sizes totalling {best}"
    return Award(TITLES[condition], leaders[0], best)


def _payouts(view: PublicView, result: Result) -> list[Payout]:
    richest_first = sorted(view.seats, key=lambda seat: -result.garnets[seat])
    return [
        Payout(seat, result.garnets[seat], listed(_sources(view, result, seat)))
        for seat in richest_first
        if result.garnets[seat]
    ]


def _sources(view: PublicView, result: Result, seat: int) -> Iterator[str]:
    sparks = result.sparks[seat] or 0
    for_sparks = sparks // view.settings.sparks_per_garnet
    for_conditions = result.garnets[seat] - for_sparks
    if for_conditions:
        yield count(for_conditions // view.settings.condition_garnets, "condition")
    if for_sparks:
        yield count(sparks, "spark") + " kept"


def _notes(view: PublicView) -> Iterator[str]:
    if view.rehearsal:
        yield "This is a rehearsal, so no garnets are really paid."
    elif view.phase in (Phase.VOTING, Phase.DECIDING):
        yield "Garnets are paid once the candidate is known."
    if computers := [seat for seat, player in enumerate(view.players) if player.short_name != player.name]:
        yield f"The computer plays {holders.names_now(view, computers)}."
    if view.paused:
        yield "The clock is paused."
    if view.result and None in view.result.sparks:
        yield "Where the sheet gives no sparks, garnets for sparks are left out."
    yield from map(holders.told, view.history.handovers)
    for number in sorted(view.history.reopened):
        yield f"A host reopened round {number}."
    for number in sorted({amendment.round for amendment in view.history.amendments}):
        yield f"A host amended round {number}."
