"""Changing one slip in a revealed round, and recomputing all that followed."""

from bot.game import Event, Moment, Refusal
from bot.games.stars.rules import finale
from bot.games.stars.rules.bids import Allowance, Slip, together
from bot.games.stars.rules.events import Amended, Host, Shown
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal, settle
from bot.text import plain


def amend(match: Match, moment: Moment, by: Host, round: int, seat: int, number: int | None, new: Slip) -> list[Event]:
    """Put `new` in place of the seat's slip with this number, from 1. One past the last adds a slip."""
    if match.phase is Phase.CANCELLED or not 1 <= round <= match.last.round:
        raise Refusal("Only a revealed round can be amended. For the open one, use `/host strike` and `/host bid`.")
    slips = [*match.slips.get((round, seat), ()), Slip()]
    if (number is None and len(slips) > 2) or (number or 1) > len(slips):
        known = "; ".join(f"{place} is `{slip}`" for place, slip in enumerate(slips[:-1], 1)) or "there are none"
        raise Refusal(f"Say which of round {round}'s slips to change, with `slip`: {known}. {len(slips)} adds one.")
    place = (number or 1) - 1
    old, slips[place] = slips[place], new
    if old == new:
        raise Refusal("That is what the slip already says, so there is nothing to amend.")
    kept = tuple(slip for slip in slips if slip)
    reveals = _recompute(match, round, seat, kept)
    amended = Amended(at=moment.now, round=round, seat=seat, old=old, new=new, slips=kept, reveals=reveals, by=by)
    after = match.after(amended)
    if match.phase.is_sealed:
        _check_sealed_round(match, after, seat, by)
        return [amended]
    return [amended, *_score_again(after, moment)]


def _recompute(match: Match, round: int, seat: int, slips: tuple[Slip, ...]) -> tuple[Reveal, ...]:
    reveals, name = [match.reveals[round - 1]], plain(match.players[seat].name)
    for old in match.reveals[round:]:
        allowance = Allowance(match.sky, match.settings, old.round, reveals[-1].sparks[seat], Slip())
        for slip in slips if old.round == round else [old.slips[seat]]:
            if fault := allowance.fault(slip):
                raise Refusal(f"That would make {name}'s round {old.round} illegal. {fault}")
            allowance = allowance.plus(slip)
        placed = [*old.slips[:seat], allowance.placed, *old.slips[seat + 1 :]]
        reveals.append(settle(match.sky, match.settings, reveals[-1], placed))
        if reveals[-1].final_round != old.final_round:
            change = "would" if reveals[-1].final_round else "would not"
            raise Refusal(
                f"The match would end at another time: the end {change} have been called after round {old.round}. "
                "To go back that far, use `/host reopen`."
            )
    return tuple(reveals[1:])


def _check_sealed_round(before: Match, after: Match, seat: int, by: Host) -> None:
    held, name = after.last.sparks[seat], plain(after.players[seat].name)
    rival = after.is_rival(by.account, seat)
    # For a rival, the answer must not depend on the sealed bids.
    if rival and held < min(before.last.sparks[seat], after.settings.round_maximum):
        raise Refusal(
            f"Whether that is legal depends on {name}'s sealed bids, and you hold a seat. Ask a host with none."
        )
    if together(after.slips_of(seat)).total > held:
        raise Refusal(
            f"That would leave {name} {held} sparks, too few for their bids in round {after.round}. Strike those first."
        )


def _score_again(match: Match, moment: Moment) -> list[Event]:
    old, scored = match.result, finale.scored(match, moment)
    assert old
    if scored.result == old:
        return []
    shown: list[Event] = [scored, *(Shown(at=moment.now, step=step) for step in match.shown)]
    if match.phase is Phase.FINALE:
        return shown
    if (scored.result.tokens, scored.result.candidates) == (old.tokens, old.candidates):
        if match.ended:
            return [*shown, match.ended.model_copy(update={"at": moment.now})]
        return [scored.model_copy(update={"keeps_vote": True})]
    return [scored, *finale.show(match.after(scored), moment)]
