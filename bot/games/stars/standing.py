"""What a season may know of a match."""

from bot.game import Player
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.main_match import Handover, Result, Standing


def standing(match: Match) -> Standing:
    if match.start.leaves_no_mark:
        return Standing(_result(match), leaves_no_mark=True)
    return Standing(_result(match), _without_a_token(match), _handovers(match))


def _without_a_token(match: Match) -> tuple[Player, ...]:
    if match.result is None or "tokens" not in match.shown or match.start.rehearsal:
        return ()
    return tuple(match.players[seat] for seat in match.seats if seat not in match.result.tokens)


def _result(match: Match) -> Result | None:
    if match.phase is not Phase.FINISHED or match.result is None or match.ended is None:
        return None
    candidate = match.ended.candidate
    return Result(
        players=match.players,
        tokens=tuple(match.players[seat] for seat in match.result.tokens),
        candidate=None if candidate is None else match.players[candidate],
        rehearsal=match.start.rehearsal,
    )


def _handovers(match: Match) -> tuple[Handover, ...]:
    """Somebody who has moved to another seat has not left."""
    leavers: dict[int, list[Player]] = {handover.seat: [] for handover in match.history.handovers}
    for (_, leaver), handover in zip(match.former, match.history.handovers, strict=True):
        if leaver.account not in match.accounts and leaver not in match.players:
            leavers[handover.seat].append(leaver)
    return tuple(Handover(tuple(left), match.players[seat]) for seat, left in leavers.items())
