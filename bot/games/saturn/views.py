"""The shape of what a table shows. Every player sees the same, and in a classic game that leaves out the lean."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bot.death_match import Occasion
from bot.game import Player
from bot.games.saturn.rules.balance import Gauges
from bot.games.saturn.rules.board import Ball, Loads
from bot.games.saturn.rules.events import Cancelled, Next, Options
from bot.games.saturn.rules.marks import Mark, Ranges, load_ranges, mark_moves, possible_leans
from bot.games.saturn.rules.position import Position, Takeover
from bot.text import plain


@dataclass(frozen=True)
class View:
    id: int
    channel: int
    options: Options
    seats: tuple[Player | None, ...]
    accepted: frozenset[int]
    players: tuple[Player, ...]
    position: Position
    turn: int
    next: Next | None
    deadline: datetime | None
    cancelled: Cancelled | None
    first_gauges: Gauges
    lean: Loads | None
    colours: tuple[int, ...] = ()
    takeovers: tuple[Takeover, ...] = ()
    episode: int | None = None
    is_paused: bool = False
    occasion: Occasion = "episode"

    @property
    def loads(self) -> Loads | None:
        if self.lean is None:
            return None
        return self.position.board.loads(self.position.placed, self.lean)

    @cached_property
    def leans(self) -> list[Loads]:
        """Every lean that the table may have, as far as anyone can tell."""
        if self.lean is not None:
            return [self.lean]
        return possible_leans(self.position, self.first_gauges)

    def ranges(self, trying: Ball | None = None) -> Ranges:
        """Where each gauge's load may be now, or with one more ball."""
        return load_ranges(self.position, self.leans, trying)

    def marks(self, balls: Iterable[Ball]) -> dict[Ball, Mark]:
        """There are none at a table that has turned them off."""
        return mark_moves(self.position, self.leans, balls) if self.options.marks else {}

    def name(self, seat: int) -> str:
        """Safe to put in a post."""
        return plain(self.players[seat].short_name)
