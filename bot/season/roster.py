"""Who plays the next Main Match."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.erasing import is_erased
from bot.game import Player
from bot.players import named_apart
from bot.season.elimination import new_in
from bot.season.episode import among, same
from bot.season.record import Record


class Handover(NamedTuple):
    """A seat of the Main Match that has changed hands."""

    leaver: Player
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
    for leaver, substitute in handovers:
        if substitute.account is None or is_erased(substitute.account) or among(substitute, players):
            continue
        for place, player in enumerate(players):
            if same(player, leaver):
                others = players[:place] + players[place + 1 :]
                players[place] = named_apart(substitute, others)
    return tuple(players)


def replaced(before: Sequence[Player], after: Sequence[Player]) -> Iterator[Handover]:
    for old, new in zip(before, after, strict=True):
        if not same(old, new):
            yield Handover(old, new)
