"""The plain data that passes between a Main Match and the server, the season and the inbox."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple

from bot.confessionals import STAYS_OPEN
from bot.game import Model, Player, Refusal
from bot.post import Button, control

REFRESH = Button(label="Refresh", id=control("panel", "status"))
NEXT = Button(label="Next step", id=control("panel", "status"))
CHECK = Button(label="Check", id=control("panel", "check"))
CONFESSIONALS = Button(label="Confessional channels", id=control("ties"))
RESULT = Button(label="Record a result", id=control("season.result"), style="primary")


class Result(Model):
    """What a season needs to know of a finished Main Match. It is stored."""

    players: tuple[Player, ...]
    tokens: tuple[Player, ...]
    candidate: Player | None
    rehearsal: bool = False

    @property
    def by_seat(self) -> list[tuple[bool, bool]]:
        """Who has a token, and who is the candidate. Unlike the players, no erasure changes it."""
        return [(player in self.tokens, player == self.candidate) for player in self.players]


class Handover(NamedTuple):
    """A seat that has changed hands."""

    leavers: tuple[Player, ...]
    substitute: Player


class Standing(NamedTuple):
    """A match that is over with no result was cancelled."""

    result: Result | None = None
    without_a_token: tuple[Player, ...] = ()
    """While the match is still running, once its tokens have been announced."""
    handovers: tuple[Handover, ...] = ()
    leaves_no_mark: bool = False
    """It is a rehearsal, and no episode."""
    scored_by_hosts: str | None = None
    """Its name, if the hosts record its result."""
    has_open_round: bool = False
    """For such a match, whether the result has to wait."""


class Round(NamedTuple):
    opened: datetime
    """No round closes with a gap unread, so no message older than this can be missing."""
    awaited: Collection[int]
    """The accounts whose messages could change it. There are none unless it is open."""
    over_since: datetime | None = None
    """When the whole match ended."""

    def is_listening(self, sent: datetime) -> bool:
        return self.over_since is None or sent < self.over_since + STAYS_OPEN

    def check_may_choose(self, sent: datetime) -> None:
        """A player in two servers says which a message was for. Once its round has closed, that is too late."""
        if sent < self.opened:
            raise Refusal("That round closed before you chose a server, so nothing was placed. Send it again.")


class Order(NamedTuple):
    """A host's command that every Main Match takes."""

    verb: Literal["close", "deadline", "pause", "resume", "cancel", "bid"]
    why: str | None = None
    text: str = ""
    """The deadline, or the bid."""
    player: str = ""


class NextMatch(NamedTuple):
    """A game's part of the panel while no match is running."""

    prepared: str | None
    start: Button
