"""Giving a seat to somebody else, and what becomes of its garnets and purchases."""

from collections.abc import Iterator
from dataclasses import replace

from bot.game import Event, Moment, Player, Refusal
from bot.games.stars.rules import payments, reserves
from bot.games.stars.rules.events import Charged, Host, Substituted
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.players import named_apart, stand_in
from bot.text import plain


def substitute(match: Match, moment: Moment, seat: int, newcomer: Player | None, by: Host) -> list[Event]:
    """With no newcomer, a stand-in takes the seat."""
    if newcomer:
        _check_may_take(match, seat, newcomer)
        if newcomer.account == by.account:
            _check_may_seat_themselves(match, seat, by)
    elif match.players[seat].account is None:
        raise Refusal("A stand-in already holds that seat. Name the person who takes it.")
    player = named_apart(newcomer, match.players) if newcomer else stand_in(match.players)
    garnets = _garnets_with_the_seat(match, moment, seat)
    brought = _garnets_brought(match, player, moment)
    without_private_gifts = replace(moment, balances=moment.public_balances)
    private = garnets - _garnets_with_the_seat(match, without_private_gifts, seat)
    substituted = Substituted(
        at=moment.now, seat=seat, player=player, garnets=garnets, brought=brought, private=private, by=by
    )
    return [*_paid_with_own_garnets(match, moment, seat), substituted]


def _check_may_take(match: Match, seat: int, newcomer: Player) -> None:
    name = plain(newcomer.name)
    if newcomer.account in match.accounts:
        raise Refusal(f"{name} already has a seat in this match. Choose someone else.")
    if match.seats_left_this_round(newcomer.account) - {seat}:
        raise Refusal(
            f"{name} held another seat in this round, and nobody may learn two seats' secrets. "
            "They can go back to that seat now, or take this one in a later round."
        )


def _check_may_seat_themselves(match: Match, seat: int, host: Host) -> None:
    """A host with no seat can read every secret. A stand-in's don't count: it bids at once, so no time would do."""
    if match.start.rehearsal or match.is_rival(host.account):
        return
    rivals = [other for other in match.seats if other != seat and match.players[other].account is not None]
    if any(match.slips_of(rival) for rival in rivals):
        raise Refusal(
            "As a host you can read this round's sealed slips, so you can't take a seat in it. "
            "Take it just after the reveal, before anyone bids. Until then a stand-in can hold it."
        )
    if any(reserves.of_seat(match, rival) for rival in rivals):
        raise Refusal("As a host you can read the players' reserve slips, so you can't take a seat. Seat someone else.")
    if match.phase is Phase.VOTING and any(rival in match.votes for rival in rivals):
        raise Refusal("As a host you can read this ballot's votes, so you can't take a seat in it. Seat someone else.")


def _garnets_with_the_seat(match: Match, moment: Moment, seat: int) -> int:
    """A leaver keeps what is left of the garnets that they brought. The rest goes with the seat, as does a debt.

    This is announced, so it must not depend on a sealed purchase.
    """
    held = match.garnets(seat, moment)
    if held < 0:
        return held
    return max(0, held - match.brought.get(seat, 0))


def _garnets_brought(match: Match, newcomer: Player, moment: Moment) -> int:
    if match.start.rehearsal or newcomer.account is None:
        return 0
    return max(0, moment.balances.get(newcomer.account, 0))


def _paid_with_own_garnets(match: Match, moment: Moment, seat: int) -> Iterator[Charged]:
    """Purchases go with the seat's garnets, which are spent first. Whatever the leaver added stays theirs to pay."""
    leaver = match.ledger_account(seat)
    if leaver is None:
        return
    uncommitted = max(0, match.garnets(seat, moment) - payments.committed(match, leaver))
    added = match.brought.get(seat, 0) - uncommitted
    for number in range(match.round, 0, -1):
        amount = min(added, payments.still_with_the_seat(match, number, seat, leaver))
        if amount > 0:
            yield Charged(at=moment.now, round=number, seat=seat, account=leaver, amount=amount)
            added -= amount
