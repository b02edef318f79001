"""An episode's Death Match as plain data, so that a Main Match's report can show it without knowing its game."""

from typing import NamedTuple

from bot.game import Player


class Played(NamedTuple):
    """One game. A shared win is replayed, so there may be several."""

    title: str
    standing: list[str]
    moves: list[str]
    picture: str
    """An address that holds all of it."""
    alt: str
    players: tuple[Player, ...]


class DeathMatch(NamedTuple):
    headline: str
    notes: list[str]
    games: list[Played]
    stand_ins: list[Player]

    def unmarked(self, text: str) -> str:
        """An export has full names. A page says once who the stand-ins are."""
        for player in self.stand_ins:
            text = text.replace(player.name, player.short_name)
        return text
