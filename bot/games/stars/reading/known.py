"""What the reader knows of the match. It comes from the writer's own view, so no reading can give away a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.ownership import stars_of
from bot.games.stars.views import SeatView

Bids = Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Known:
    stakes: Bids = field(default_factory=dict)
    """As of the last reveal."""
    placed: Bids = field(default_factory=dict)
    earlier: Mapping[int, Bids] = field(default_factory=dict)
    """The bids of each revealed round."""
    owned: tuple[str, ...] = ()
    """What "my stars" means. Without aids, it is those with a stake."""
    rivals: tuple[str, ...] = ()
    """Their names."""
    offered: Slip = field(default_factory=Slip)
    """The likeliest reading of the latest open offer."""
    is_final_round: bool = False


def known_to(view: SeatView) -> Known:
    public = view.public
    last = public.last
    return Known(
        stakes=last.stakes[view.seat],
        placed=view.allowance.placed.bids,
        earlier={reveal.round: reveal.slips[view.seat].bids for reveal in public.reveals if reveal.round},
        owned=stars_of(last.owners, view.seat) if public.has_aids else tuple(sorted(last.stakes[view.seat])),
        rivals=tuple(public.players[seat].name for seat in public.seats if seat != view.seat),
        offered=view.offers[-1].slips[0] if view.offers else Slip(),
        is_final_round=public.round == last.final_round,
    )
