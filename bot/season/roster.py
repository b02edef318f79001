"""Who plays the next Main Match."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.erasing import is_erased
from bot.game import Player
from bot.players import named_apart
from bot.season.elimination import new_in
from bot.season.episode import among
from bot.season.record import Record


class Handover(NamedTuple):
    """A seat of the Main Match that has changed hands."""

    leavers: tuple[Player, ...]
    substitute: Player


def after_step(roster: Sequence[Player], before: Record, after: Record) -> tuple[Player, ...]:
    leavers = [elimination.player for elimination in new_in(after, before)]
    players = [player for player in roster if not among(player, leavers)]
    for elimination in reversed(new_in(before, after)):
        player = elimination.player
        if elimination.place is not None and not among(player, players) and not is_erased(player.account):
            players.insert(elimination.place, named_apart(player, players))
    return tuple(players)


def with_substitutes(roster: Sequence[Player], handovers: Sequence[Handover]) -> tuple[Player, ...]:
    """A person who takes a seat takes its place in the season too. A stand-in only keeps the seat warm."""
    players = list(roster)
    for handover in handovers:
        substitute = handover.substitute
        if substitute.account is None or is_erased(substitute.account) or among(substitute, players):
            continue
        places = [place for place, player in enumerate(players) if among(player, handover.leavers)]
        others = [player for player in players if not among(player, handover.leavers)]
        others.insert(min(places, default=len(others)), named_apart(substitute, others))
        players = others
    return tuple(players)


def newcomers(before: Sequence[Player], after: Sequence[Player]) -> list[Player]:
    return [player for player in after if not among(player, before)]
