"""A match's whole state, secrets included. `apply` only records: the rules are in the modules that decide."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import reduce
from typing import Any

from bot.game import Event, Moment, Player, Refusal
from bot.games.stars.rules import events as e
from bot.games.stars.rules.bids import Allowance, Slip, together
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal, opening
from bot.games.stars.rules.scoring import Result
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap


@dataclass(frozen=True)
class Match:
    start: e.Started
    settings: Settings
    players: tuple[Player, ...]
    play_garnets: tuple[int, ...]
    reveals: tuple[Reveal, ...]
    """By round number, so the first is the opening position."""
    opened: datetime
    deadline: datetime | None
    phase: Phase = Phase.BIDDING
    round: int = 1
    paused: datetime | None = None
    reminded: bool = False
    closed: e.Closed | None = None
    """The latest close: of this round if it is held for review, otherwise of the one before."""
    slips: Mapping[tuple[int, int], tuple[Slip, ...]] = field(default_factory=dict)
    """By round and seat."""
    payers: Mapping[tuple[int, int], int | None] = field(default_factory=dict)
    """By round and seat, the account that a purchase is charged to. A seat can change hands afterwards."""
    brought: Mapping[int, int] = field(default_factory=dict)
    former: tuple[tuple[int, Player], ...] = ()
    """Those who gave up a seat, each with the round."""
    offers: tuple[e.Offered, ...] = ()
    offers_made: Mapping[int, int] = field(default_factory=dict)
    done: frozenset[int] = frozenset()
    interventions: tuple[e.Placed | e.Struck, ...] = ()
    """What hosts did to this round's sealed slips."""
    result: Result | None = None
    shown: tuple[e.Step, ...] = ()
    ballot: e.BallotOpened | None = None
    votes: Mapping[int, int] = field(default_factory=dict)
    candidates: tuple[int, ...] = ()
    ended: e.Ended | None = None

    @property
    def sky(self) -> StarMap:
        return self.start.sky

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def last(self) -> Reveal:
        return self.reveals[-1]

    @property
    def accounts(self) -> list[int]:
        return [player.account for player in self.players if player.account is not None]

    @property
    def stepped_out(self) -> list[int]:
        """Those who gave up a seat in this round, and so could still come back to it."""
        return [player.account for number, player in self.former if number >= self.round and player.account]

    @property
    def time_left(self) -> timedelta | None:
        """What the clock showed when it was paused."""
        return self.deadline - self.paused if self.deadline and self.paused else None

    def seat_of(self, account: int | None) -> int:
        if account not in self.accounts:
            raise Refusal("You don't have a seat in this match. To follow it, use `/stars standings`.")
        return [player.account for player in self.players].index(account)

    def is_rival(self, account: int | None, seat: int | None = None) -> bool:
        """Whether a host must be kept from a seat's secrets. Stepping out of a seat for a while is no way round it."""
        own = seat is not None and self.players[seat].account == account
        return not own and account in (*self.accounts, *self.stepped_out)

    def slips_of(self, seat: int) -> tuple[Slip, ...]:
        """The seat's sealed slips."""
        return self.slips.get((self.round, seat), ()) if self.phase.is_sealed else ()

    def purchases(self, seat: int) -> int:
        return sum(reveal.slips[seat].buy for reveal in self.reveals)

    def ledger_account(self, seat: int) -> int | None:
        """Whose season garnets the seat plays with, if anyone's."""
        return None if self.start.rehearsal else self.players[seat].account

    def garnets(self, seat: int, moment: Moment) -> int:
        if (account := self.ledger_account(seat)) is not None:
            return moment.balances.get(account, 0)
        return self.play_garnets[seat] - self.settings.buy_price * self.purchases(seat)

    def allowance(self, seat: int, moment: Moment | None = None) -> Allowance:
        garnets = self.garnets(seat, moment) if moment else None
        placed = together(self.slips_of(seat))
        return Allowance(self.sky, self.settings, self.round, self.last.sparks[seat], placed, garnets)

    def after(self, *events: Event) -> "Match":
        return reduce(apply, events, self)


def begin(start: e.Started) -> Match:
    reveals = (opening(start.sky, start.settings, len(start.players)),)
    garnets = (start.play_garnets,) * len(start.players)
    return Match(start, start.settings, start.players, garnets, reveals, start.at, start.deadline)


def apply(match: Match, event: Event) -> Match:
    return replace(match, **_changes(match, event))


_NO_RESULT: dict[str, Any] = {"result": None, "shown": (), "votes": {}, "candidates": (), "ended": None}


def _changes(match: Match, event: Event) -> dict[str, Any]:
    match event:
        case e.Placed():
            return _placed(match, event)
        case e.Offered(seat=seat, number=number):
            return {"offers": (*match.offers, event), "offers_made": {**match.offers_made, seat: number}}
        case e.SaidDone(seat=seat):
            return {"done": match.done | {seat}}
        case e.Reminded():
            return {"reminded": True}
        case e.DeadlineMoved(deadline=deadline, schedule=schedule):
            settings = match.settings.model_copy(update={"schedule": schedule or match.settings.schedule})
            return {"deadline": deadline, "settings": settings, "reminded": event.by is None}
        case e.Paused(at=at):
            return {"paused": at}
        case e.Resumed(deadline=deadline):
            return {"paused": None, "deadline": deadline}
        case e.Closed():
            return {"phase": Phase.REVIEW, "closed": event, "paused": None}
        case e.Revealed(reveal=reveal) if reveal.is_final:
            return {"reveals": (*match.reveals, reveal), "phase": Phase.FINALE, "deadline": None, "offers": ()}
        case e.Revealed(reveal=reveal):
            return {**_open(match, reveal.round + 1, event), "reveals": (*match.reveals, reveal)}
        case e.Scored(result=result, keeps_vote=True):
            return {"result": result}
        case e.Scored(result=result):
            return {**_NO_RESULT, "result": result, "phase": Phase.FINALE, "deadline": None, "paused": None}
        case e.Shown(step=step):
            return {"shown": (*match.shown, step)}
        case e.BallotOpened(deadline=deadline, candidates=candidates):
            return {"phase": Phase.VOTING, "ballot": event, "votes": {}, "deadline": deadline, "candidates": candidates}
        case e.Voted(seat=seat, candidate=candidate):
            return {"votes": {**match.votes, seat: candidate}}
        case e.BallotClosed():
            return {"deadline": None, "paused": None}
        case e.HostAsked(candidates=candidates):
            return {"phase": Phase.DECIDING, "candidates": candidates}
        case e.Ended():
            return {"phase": Phase.FINISHED, "ended": event}
        case e.Struck(seat=seat, kept=kept):
            return {
                **_slips(match, match.round, seat, kept),
                "done": match.done - {seat},
                "interventions": (*match.interventions, event),
            }
        case e.Reopened(round=number):
            slips = {key: placed for key, placed in match.slips.items() if key[0] <= number}
            rewound = {"reveals": match.reveals[:number], "slips": slips, "offers": (), "closed": None}
            return {**_open(match, number, event), **_NO_RESULT, **rewound}
        case e.Amended(round=number, seat=seat):
            return {**_slips(match, number, seat, event.slips), "reveals": match.reveals[:number] + event.reveals}
        case e.Substituted():
            return _substituted(match, event)
        case e.Cancelled():
            return {"phase": Phase.CANCELLED, "deadline": None, "paused": None}
    raise TypeError(f"{type(event).__name__} is no event of a running match")


def _slips(match: Match, number: int, seat: int, slips: tuple[Slip, ...]) -> dict[str, Any]:
    key = number, seat
    bought_before = any(slip.buy for slip in match.slips.get(key, ()))
    payers = match.payers if bought_before else {**match.payers, key: match.ledger_account(seat)}
    return {"slips": {**match.slips, key: slips}, "payers": payers}


def _open(match: Match, number: int, event: e.Revealed | e.Reopened) -> dict[str, Any]:
    return {
        "phase": Phase.BIDDING,
        "round": number,
        "opened": event.at,
        "deadline": event.deadline,
        "paused": None,
        "reminded": False,
        "done": frozenset(),
        "interventions": match.interventions if number == match.round else (),
        "offers": tuple(offer for offer in match.offers if offer.round == number),
    }


def _placed(match: Match, event: e.Placed) -> dict[str, Any]:
    earlier = match.slips_of(event.seat)
    if event.replaces:
        earlier = tuple(Slip(buy=True) for slip in earlier if slip.buy)

    def overtaken(offer: e.Offered) -> bool:
        same_stars = any(slip.bids.keys() & event.slip.bids.keys() for slip in offer.slips)
        return offer.seat == event.seat and (offer.number == event.offer or same_stars)

    return {
        **_slips(match, match.round, event.seat, (*earlier, event.slip)),
        "offers": tuple(offer for offer in match.offers if not overtaken(offer)),
        "interventions": (*match.interventions, event) if event.by else match.interventions,
    }


def _substituted(match: Match, event: e.Substituted) -> dict[str, Any]:
    seat, players, garnets = event.seat, list(match.players), list(match.play_garnets)
    players[seat] = event.player
    old, new, payers = match.ledger_account(seat), event.player.account, match.payers
    if old is not None and new is not None:  # purchases follow the garnets
        payers = {key: new if (key[1], payer) == (seat, old) else payer for key, payer in payers.items()}
    if old is not None:
        garnets[seat] = event.garnets + match.settings.buy_price * match.purchases(seat)
    return {
        "players": tuple(players),
        "play_garnets": tuple(garnets),
        "payers": payers,
        "brought": {**match.brought, seat: event.brought},
        "former": (*match.former, (match.round, match.players[seat])),
        "done": match.done - {seat},
        "offers": tuple(offer for offer in match.offers if offer.seat != seat),
    }
