"""The people and stand-ins who share a match, and their names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Self

from bot.game import STAND_IN_MARK, Model, Player, Refusal
from bot.text import clean, listed, plain

PLAYERS = range(2, 21)
_STAND_INS = ("Vega", "Rigel", "Sirius", "Altair", "Deneb", "Polaris", "Mira", "Castor", "Electra", "Hadar")


class Seats(Model):
    players: tuple[Player, ...] = ()

    @property
    def has_stand_ins(self) -> bool:
        return self.seats(None)

    def seats(self, account: int | None) -> bool:
        return any(player.account == account for player in self.players)

    def with_player(self, player: Player) -> Self:
        if self.seats(player.account):
            raise Refusal(f"{plain(player.name)} already has a seat.")
        return self._with([*self.players, named_apart(player, self.players)])

    def with_stand_ins(self, number: int) -> Self:
        players = list(self.players)
        for _ in range(number):
            players.append(stand_in(players))
        return self._with(players)

    def without(self, who: int | str) -> Self:
        """Without the player who has this account or name."""
        rest = [player for player in self.players if not answers_to(player, who)]
        if len(rest) == len(self.players):
            raise Refusal("Choose somebody who has a seat. `/host status` lists them.")
        return self._with(rest)

    def check_are_enough(self) -> None:
        if len(self.players) not in PLAYERS:
            raise Refusal(f"A match needs at least {PLAYERS[0]} players, and 7 is usual. Seat them with `/host add`.")

    def _with(self, players: Sequence[Player]) -> Self:
        if len(players) > max(len(self.players), PLAYERS[-1]):
            raise Refusal(f"A match has at most {PLAYERS[-1]} seats. Free one with `/host remove`.")
        return self.model_copy(update={"players": tuple(players)})


def answers_to(player: Player, who: int | str) -> bool:
    return who == player.account or str(who).casefold() in (player.name.casefold(), player.short_name.casefold())


def named_apart(player: Player, others: Sequence[Player]) -> Player:
    """The player under a name that nobody else in the match has, whatever its case."""
    name = _first_free(_names_for(player), others)
    return player.model_copy(update={"name": name})


def stand_in(others: Sequence[Player]) -> Player:
    """A computer player. Its full name marks it as one."""
    return Player(account=None, name=_first_free(_stand_in_names(), others) + STAND_IN_MARK)


def _first_free(names: Iterator[str], others: Sequence[Player]) -> str:
    """The names never run out, so one is free."""
    taken = {name.casefold() for other in others for name in (other.name, other.short_name)}
    return next(name for name in names if name.casefold() not in taken)


def _names_for(player: Player) -> Iterator[str]:
    name = clean(player.name) or player.username
    yield name
    if player.username:
        yield f"{name} ({player.username})"
    for number in count(2):
        yield f"{name} ({number})"


def _stand_in_names() -> Iterator[str]:
    yield from _STAND_INS
    for lap in count(2):
        for name in _STAND_INS:
            yield f"{name} {lap}"


def introduced(players: Sequence[Player]) -> str:
    """For a post, with the stand-ins last, and marked once."""
    people = listed(plain(player.name) for player in players if player.account is not None)
    stand_ins = listed(plain(player.short_name) for player in players if player.account is None)
    if not stand_ins:
        return people
    return f"{people}, with {stand_ins}{STAND_IN_MARK}" if people else stand_ins + STAND_IN_MARK


def balances_by_seat(players: Sequence[Player], balances: Mapping[int, int]) -> tuple[int | None, ...]:
    """A stand-in has none."""
    return tuple(balances.get(player.account, 0) if player.account else None for player in players)


def seat_named(players: Sequence[Player], name: str) -> int | None:
    """The seat with exactly this name, mention or username, whatever the case. A name comes before a username."""
    wanted = clean(name).casefold()
    names = [player.name.casefold() for player in players]
    mentions = [f"<@{player.account}>" for player in players]
    usernames = [(player.username or player.name).casefold() for player in players]
    short_names = [player.short_name.casefold() for player in players]
    for spellings in (names, mentions, usernames, short_names):
        if wanted in spellings:
            return spellings.index(wanted)
    return None


def seats_named_in(players: Sequence[Player], text: str) -> set[int]:
    """One name can hold another, as "Vega 2" does, so the longest counts."""
    spellings = [
        spelling
        for player in players
        for spelling in (player.name, player.short_name, player.username, f"<@{player.account}>")
        if spelling
    ]
    any_name = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    found = re.findall(rf"(?<!\w)(?:{any_name})(?!\w)", clean(text), re.IGNORECASE)
    return {seat for name in found if (seat := seat_named(players, name)) is not None}


def seat_for(players: Sequence[Player], name: str) -> int:
    seat = seat_named(players, name)
    if seat is None:
        raise Refusal("Nobody with that name has a seat. Choose one from the list that appears as you type.")
    return seat
