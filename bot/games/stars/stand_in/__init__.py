"""A computer player. It sees only its seat's view, and the same view and seed always give the same move.

Each round it sizes up its rivals (`rivals`), prices every star (`prices`), searches for the set of stars that is worth
most to it (`worth`, `plan`), and bids toward that set (`bids`) at its own pace (`temperament`).

So that every Python gives the same move, none of these uses `exp`, `pow`, or `sum` on floats.
"""

from random import Random

from bot.games.stars.rules.bids import Slip
from bot.games.stars.stand_in.bids import choose_bids
from bot.games.stars.stand_in.plan import choose_plan
from bot.games.stars.stand_in.position import Position
from bot.games.stars.stand_in.temperament import temperament_of
from bot.games.stars.stand_in.worth import Judge
from bot.games.stars.views import SeatView


def choose_slip(view: SeatView, seed: int) -> Slip:
    position = Position(view)
    if not view.allowance.sparks:
        return Slip(buy=position.buys)
    chance = Random(f"{seed} {view.seat} {view.public.round}")
    judge = Judge(position, temperament_of(position, seed))
    plan = choose_plan(judge, chance)
    return Slip(bids=choose_bids(judge, plan, chance), buy=position.buys)


def choose_vote(view: SeatView, seed: int) -> int:
    """It sends the rival who played best to the Death Match."""
    public = view.public
    result = public.result
    assert result and public.ballot
    chance = Random(f"{seed} {view.seat} vote {public.ballot.number}")

    def strength(seat: int) -> tuple[int, int, float]:
        return result.garnets[seat], len(result.measures[seat].stars), chance.random()

    return max(public.candidates, key=strength)
