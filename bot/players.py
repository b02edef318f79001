"""Names for the people and stand-ins who share a match."""

from collections.abc import Sequence
from itertools import count

from bot.game import Player
from bot.text import clean

_STAND_INS = ("Vega", "Rigel", "Sirius", "Altair", "Deneb", "Polaris", "Mira", "Castor", "Electra", "Hadar")


def named_apart(player: Player, others: Sequence[Player]) -> Player:
    """The player under a name that nobody else in the match has, whatever its case."""
    taken = {other.name.casefold() for other in others}
    name = clean(player.name) or player.username
    names = [name, f"{name} ({player.username or 2})", *(f"{name} ({number})" for number in range(2, len(others) + 3))]
    return player.model_copy(update={"name": next(name for name in names if name.casefold() not in taken)})


def stand_in(others: Sequence[Player]) -> Player:
    """A computer player. Its name marks it as one wherever it is shown."""
    taken = {other.name.casefold() for other in others}
    names = (f"{name}{f' {lap}' * (lap > 1)} (computer)" for lap in count(1) for name in _STAND_INS)
    return Player(account=None, name=next(name for name in names if name.casefold() not in taken))
