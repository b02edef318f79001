"""The seam between the season and a Death Match that the bot plays."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple

from bot.game import Decide, Event, Game, Player, State
from bot.pages.death_match import Played

Occasion = Literal["episode", "rehearsal", "final"]


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    """Places in the order of play. There are none if the table was closed, or nobody played."""
    score: str = ""
    channel_is_gone: bool = False


class Facts(NamedTuple):
    channel: int
    players: tuple[Player, ...]
    is_paused: bool
    outcome: Outcome | None


@dataclass(frozen=True)
class TableGame(Generic[State]):
    game: Game[State]
    open: Callable[..., list[Event]]
    """Takes a moment, and by name: id, episode, occasion, channel, host, players, clock, marks, mode, seed, paused."""
    close: Decide[State]
    pause: Decide[State]
    resume: Decide[State]
    facts: Callable[[State], Facts | None]
    """None for a table that is no Death Match."""
    played: Callable[[State, str], Played]
    """For a report, under this title."""
    help: Callable[[State, int], str | None]
    """What this account can do at a running table. The season speaks for a Death Match."""
    channel: Callable[[State], int]
    words: re.Pattern[str]
    """Finds a move that was typed in a confessional."""
