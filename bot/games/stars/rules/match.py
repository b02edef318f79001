"""A match's whole state, secrets included. `apply` only records: the rules are in the modules that decide."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import reduce

from bot.game import Event, Moment, Player, Refusal
from bot.games.stars.rules import events as e
from bot.games.stars.rules.bids import Allowance, Slip, together
from bot.games.stars.rules.history import Amendment, Handover, History
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal, opening
from bot.games.stars.rules.scoring import Result
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.talk.events import Said
from bot.talk.state import Cast, Talk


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
    """Those who gave up a seat, each with the round, in the order of the history's handovers."""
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
    charged: tuple[e.Charged, ...] = ()
    were_done: frozenset[int] = frozenset()
    """Who had said that they were done with the round before."""
    tallies: tuple[e.BallotClosed, ...] = ()
    """Those of the ballots on today's result, in order."""
    talk: Talk = field(default_factory=Talk)
    over_since: datetime | None = None
    history: History = field(default_factory=History)
    next_step: datetime | None = None
    """When the finale goes on by itself."""
    restored: datetime | None = None
    reserves: Mapping[tuple[int, int], Slip] = field(default_factory=dict)
    """By round and seat."""
    from_reserve: frozenset[tuple[int, int]] = frozenset()
    """The rounds and seats whose slip is a reserve that the close placed."""

    @property
    def sky(self) -> StarMap:
        return self.start.sky

    @property
    def cast(self) -> Cast:
        return Cast(self.start.id, self.start.server_name, self.players)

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

    def seats_left_this_round(self, account: int | None) -> set[int]:
        departures = zip(self.former, self.history.handovers, strict=True)
        return {each.seat for (number, left), each in departures if number >= self.round and left.account == account}

    @property
    def time_left(self) -> timedelta | None:
        """What the clock showed when it was paused."""
        return self.deadline - self.paused if self.deadline and self.paused else None

    def deadline_passed(self, at: datetime) -> datetime | None:
        """The deadline, if it had passed at this time. None passes during a pause."""
        if self.deadline and not self.paused and at >= self.deadline:
            return self.deadline
        return None

    def is_from_a_gap(self, sent: datetime) -> bool:
        """Whether a message may be meant for a round that a restore has lost. So may any until the hosts go on."""
        return self.restored is not None and (sent < self.restored or self.paused == self.restored)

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

    def before_reserve(self, seat: int) -> "Match":
        """A reserve gives way to any other slip that counts for its round."""
        key = (self.round, seat)
        if key not in self.from_reserve:
            return self
        return replace(self, slips={**self.slips, key: ()}, from_reserve=self.from_reserve - {key})

    def purchases(self, seat: int) -> int:
        return sum(reveal.slips[seat].buy for reveal in self.reveals)

    def ledger_account(self, seat: int) -> int | None:
        """Whose season garnets the seat plays with, if anyone's."""
        return None if self.start.rehearsal else self.players[seat].account

    def garnets(self, seat: int, moment: Moment) -> int:
        account = self.ledger_account(seat)
        if account is not None:
            return moment.balances.get(account, 0)
        return self.play_garnets_left(seat)

    def play_garnets_left(self, seat: int) -> int:
        return self.play_garnets[seat] - self.settings.buy_price * self.purchases(seat)

    def allowance(self, seat: int, moment: Moment | None = None) -> Allowance:
        garnets = self.garnets(seat, moment) if moment else None
        placed = together(self.slips_of(seat))
        return Allowance(self.sky, self.settings, self.round, self.last.sparks[seat], placed, garnets)

    def after(self, *events: Event) -> "Match":
        return reduce(apply, events, self)


def begin(start: e.Started) -> Match:
    seats = len(start.players)
    return Match(
        start=start,
        settings=start.settings,
        players=start.players,
        play_garnets=(start.play_garnets,) * seats,
        reveals=(opening(start.sky, start.settings, seats),),
        opened=start.at,
        deadline=start.deadline,
    )


def apply(match: Match, event: Event) -> Match:
    if isinstance(event, Said):
        return replace(match, talk=match.talk.after(event))
    match event:
        case e.Placed():
            return _placed(match, event)
        case e.Offered(seat=seat, number=number):
            return replace(match, offers=(*match.offers, event), offers_made={**match.offers_made, seat: number})
        case e.Reserved():
            reserves = {**match.reserves, (event.round, event.seat): event.slip}
            return replace(match, reserves={key: slip for key, slip in reserves.items() if slip})
        case e.SaidDone(seat=seat):
            return replace(match, done=match.done | {seat})
        case e.Reminded():
            return replace(match, reminded=True)
        case e.DeadlineMoved(deadline=deadline, schedule=schedule):
            settings = match.settings.model_copy(update={"schedule": schedule or match.settings.schedule})
            return replace(match, deadline=deadline, settings=settings, reminded=not (event.by or event.reminds))
        case e.Paused(at=at):
            return replace(match, paused=at)
        case e.Restored(at=at, deadline=deadline):
            paused = at if match.phase.is_timed else None
            return replace(match, restored=at, paused=paused, deadline=deadline or match.deadline, next_step=None)
        case e.Resumed(deadline=deadline):
            return replace(match, paused=None, deadline=deadline)
        case e.Closed():
            return replace(match, phase=Phase.REVIEW, closed=event, paused=None)
        case e.Revealed():
            return _revealed(match, event)
        case e.Scored(result=result, keeps_vote=True):
            return replace(match, result=result)
        case e.Scored(result=result):
            return replace(_without_result(match), result=result, phase=Phase.FINALE, deadline=None, paused=None)
        case e.Shown(step=step):
            return replace(match, shown=(*match.shown, step))
        case e.Paced(next_step=next_step):
            return replace(match, next_step=next_step)
        case e.RevealChanged():
            return _with_settings(match, match.settings.model_copy(update=event.changes))
        case e.BallotOpened(deadline=deadline, candidates=candidates):
            return replace(match, phase=Phase.VOTING, ballot=event, votes={}, deadline=deadline, candidates=candidates)
        case e.Voted(seat=seat, candidate=candidate):
            return replace(match, votes={**match.votes, seat: candidate})
        case e.BallotClosed():
            return replace(match, deadline=None, paused=None, tallies=(*match.tallies, event))
        case e.HostAsked(candidates=candidates):
            return replace(match, phase=Phase.DECIDING, candidates=candidates)
        case e.Ended():
            return replace(match, phase=Phase.FINISHED, ended=event, over_since=event.at)
        case e.Struck(seat=seat, kept=kept):
            struck = _with_slips(match, match.round, seat, kept)
            return replace(struck, done=match.done - {seat}, interventions=(*match.interventions, event))
        case e.Reopened():
            return _reopened(match, event)
        case e.Amended():
            return _amended(match, event)
        case e.Substituted():
            return _substituted(match, event)
        case e.Charged():
            return replace(match, charged=(*match.charged, event))
        case e.Cancelled():
            return replace(match, phase=Phase.CANCELLED, deadline=None, paused=None, over_since=event.at)
    raise TypeError(f"{type(event).__name__} is no event of a running match")


def _revealed(match: Match, event: e.Revealed) -> Match:
    reveal = event.reveal
    revealed = replace(match, reveals=(*match.reveals, reveal), talk=match.talk.after_reveal(reveal.round))
    if reveal.is_final:
        return replace(revealed, phase=Phase.FINALE, deadline=None, offers=(), next_step=None)
    return _open(revealed, reveal.round + 1, event)


def _without_result(match: Match) -> Match:
    return replace(match, result=None, shown=(), votes={}, candidates=(), ended=None, over_since=None, tallies=())


def _with_slips(match: Match, number: int, seat: int, slips: tuple[Slip, ...]) -> Match:
    key = (number, seat)
    changed = replace(match, slips={**match.slips, key: slips}, from_reserve=match.from_reserve - {key})
    if any(slip.buy for slip in match.slips.get(key, ())):
        return changed
    # Any purchase is a new one, and falls wholly to whoever holds the seat now.
    charged = tuple(share for share in match.charged if (share.round, share.seat) != key)
    return replace(changed, payers={**match.payers, key: match.ledger_account(seat)}, charged=charged)


def _open(match: Match, number: int, event: e.Revealed | e.Reopened) -> Match:
    return replace(
        match,
        phase=Phase.BIDDING,
        round=number,
        opened=event.at,
        deadline=event.deadline,
        paused=None,
        reminded=False,
        done=frozenset(),
        were_done=match.done,
        interventions=match.interventions if number == match.round else (),
        offers=tuple(offer for offer in match.offers if offer.round == number),
    )


def _reopened(match: Match, event: e.Reopened) -> Match:
    slips = {(number, seat): placed for (number, seat), placed in match.slips.items() if number <= event.round}
    reopened = replace(_open(_without_result(match), event.round, event), slips=slips)
    for seat in match.seats:
        reopened = _with_reserve_waiting(reopened, seat)
    history = match.history.after_reopening(event.round)
    return replace(reopened, reveals=match.reveals[: event.round], offers=(), closed=None, history=history)


def _with_reserve_waiting(match: Match, seat: int) -> Match:
    """The very slip that the close placed waits for the next, even if the seat's reserves have changed since."""
    key = (match.round, seat)
    placed = together(match.slips_of(seat))
    usual = match.reserves.get((e.EVERY_ROUND, seat), Slip())
    if key in match.from_reserve and placed not in (usual, Slip(bids=usual.bids)):
        match = replace(match, reserves={**match.reserves, key: placed})
    return match.before_reserve(seat)


def _amended(match: Match, event: e.Amended) -> Match:
    amendment = Amendment(round=event.round, seat=event.seat, old=event.old, new=event.new)
    return replace(
        _with_slips(match, event.round, event.seat, event.slips),
        reveals=match.reveals[: event.round] + event.reveals,
        history=match.history.after_amendment(amendment),
    )


def _placed(match: Match, event: e.Placed) -> Match:
    match = match.before_reserve(event.seat)
    earlier = match.slips_of(event.seat)
    if event.replaces:
        earlier = tuple(Slip(buy=True) for slip in earlier if slip.buy)
    return replace(
        _with_slips(match, match.round, event.seat, (*earlier, event.slip)),
        offers=tuple(offer for offer in match.offers if not _overtakes(event, offer)),
        interventions=(*match.interventions, event) if event.by else match.interventions,
        from_reserve=match.from_reserve | {(match.round, event.seat)} if event.is_reserve else match.from_reserve,
    )


def _overtakes(placed: e.Placed, offer: e.Offered) -> bool:
    """An offer is used up when it is taken, or when its seat bids on one of its stars."""
    same_stars = any(slip.bids.keys() & placed.slip.bids.keys() for slip in offer.slips)
    return offer.seat == placed.seat and (offer.number == placed.offer or same_stars)


def _substituted(match: Match, event: e.Substituted) -> Match:
    seat = event.seat
    players = list(match.players)
    players[seat] = event.player
    garnets = list(match.play_garnets)
    if match.ledger_account(seat) is not None:
        garnets[seat] = event.garnets + match.settings.buy_price * match.purchases(seat)
    handover = Handover(
        seat=seat,
        leaver=match.players[seat].short_name,
        newcomer=event.player.short_name,
        round=match.round,
        while_open=match.phase is Phase.BIDDING,
    )
    return replace(
        match,
        history=match.history.after_handover(handover),
        players=tuple(players),
        play_garnets=tuple(garnets),
        payers=_payers_after(match, event),
        brought={**match.brought, seat: event.brought},
        former=(*match.former, (match.round, match.players[seat])),
        reserves={(number, owner): slip for (number, owner), slip in match.reserves.items() if owner != seat},
        done=match.done - {seat},
        were_done=match.were_done - {seat},
        offers=tuple(offer for offer in match.offers if offer.seat != seat),
    )


def _payers_after(match: Match, event: e.Substituted) -> Mapping[tuple[int, int], int | None]:
    """When a seat's garnets go to its substitute, so do its purchases."""
    old = match.ledger_account(event.seat)
    new = event.player.account
    if old is None or new is None:
        return match.payers
    payers = dict(match.payers)
    for (number, seat), payer in match.payers.items():
        if seat == event.seat and payer == old:
            payers[number, seat] = new
    return payers


def _with_settings(match: Match, settings: Settings) -> Match:
    """Whoever said `/done` while it closed nothing did not agree to close the round, so they must say it again."""
    if settings.close_when_done and not match.settings.close_when_done:
        match = replace(match, done=frozenset(seat for seat in match.done if match.players[seat].account is None))
    return replace(match, settings=settings)
