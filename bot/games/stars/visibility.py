"""What the public, a seat and a host may know. Each view lists what may be seen, and none deletes a secret."""

from bot.game import Moment
from bot.games.stars.rules import closing, reserves
from bot.games.stars.rules.events import Offered, Placed
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal
from bot.games.stars.views import Handled, HostView, PublicView, Sealed, SeatView


def public(match: Match, *, with_aids: bool = False) -> PublicView:
    """`with_aids` is for stand-ins, and hosts who have no stake. Others have them if the settings say so."""
    has_aids = with_aids or match.settings.aids or not match.phase.is_sealed
    return PublicView(
        has_aids=has_aids,
        id=match.start.id,
        server_name=match.start.server_name,
        rehearsal=match.start.rehearsal,
        sky=match.sky,
        settings=match.settings,
        players=match.players,
        phase=match.phase,
        round=match.round,
        deadline=match.deadline,
        paused=match.paused is not None,
        reveals=match.reveals if has_aids else tuple(map(_without_owners, match.reveals)),
        result=match.result if _finale_is_told(match) else None,
        next_step=match.next_step,
        ballot=match.ballot,
        candidates=match.candidates,
        ended=match.ended,
        tallies=match.tallies,
        shares_diaries=match.start.diaries is not None,
        history=match.history,
    )


def _without_owners(reveal: Reveal) -> Reveal:
    return reveal.model_copy(update={"owners": dict.fromkeys(reveal.owners, ())})


def _finale_is_told(match: Match) -> bool:
    return "tokens" in match.shown and match.phase is not Phase.FINALE


def for_seat(match: Match, seat: int, moment: Moment | None = None) -> SeatView:
    """With a moment, the view knows the seat's garnets."""
    return SeatView(
        public=public(match, with_aids=match.players[seat].account is None),
        seat=seat,
        allowance=match.allowance(seat, moment),
        slips=match.slips_of(seat),
        offers=tuple(offer for offer in _distinct_offers(match) if offer.seat == seat),
        done=seat in match.done,
        vote=match.votes.get(seat),
        reserves=reserves.of_seat(match, seat),
        reserve_due=reserves.due(match, seat),
    )


def for_host(match: Match, account: int | None) -> HostView:
    """A host who holds a seat learns who has bid, and nothing of what. Nor who has voted: the totals would show how."""
    is_seated = match.is_rival(account)
    return HostView(
        public=public(match, with_aids=not is_seated),
        have_bid=frozenset(seat for seat in match.seats if match.allowance(seat).placed.bids),
        done=match.done,
        have_voted=frozenset() if is_seated else frozenset(match.votes),
        sealed=None if is_seated else _sealed(match),
        reserved_rounds={seat: list(reserves.of_seat(match, seat)) for seat in match.seats},
    )


def handled(match: Match) -> list[Handled]:
    """What hosts did to the round's slips. A host with a seat may know this much once the round is revealed."""
    return [
        Handled("entered" if isinstance(event, Placed) else "struck", event.seat, event.at, event.by)
        for event in match.interventions
        if event.by
    ]


def _distinct_offers(match: Match) -> tuple[Offered, ...]:
    """A slip that was offered again is listed once, or its copies would crowd out the rest."""
    latest = {(offer.seat, offer.round, *map(str, offer.slips)): offer for offer in match.offers}
    return tuple(sorted(latest.values(), key=lambda offer: offer.number))


def _sealed(match: Match) -> Sealed:
    return Sealed(
        slips=tuple(match.slips_of(seat) for seat in match.seats),
        offers=_distinct_offers(match),
        outcome=closing.outcome(match) if match.phase is Phase.REVIEW else None,
        result=match.result,
    )
