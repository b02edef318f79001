"""A table's whole state, the secret lean included. `apply` only records."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.game import Event, Player, Refusal
from bot.games.saturn.rules import events as e
from bot.games.saturn.rules.board import Loads
from bot.games.saturn.rules.position import Position


@dataclass(frozen=True)
class Table:
    opened: e.Opened
    seats: tuple[Player | None, ...]
    accepted: frozenset[int]
    position: Position
    deadline: datetime | None
    changed: datetime
    players: tuple[Player, ...] = ()
    """Empty until the game begins."""
    lean: Loads = (0, 0, 0)
    next: e.Next | None = None
    cancelled: e.Cancelled | None = None

    @property
    def turn(self) -> int:
        return len(self.position.moves) + 1

    @property
    def on_turn(self) -> int | None:
        return self.next.seat if self.next and not self.cancelled else None

    @property
    def is_over(self) -> bool:
        return self.cancelled is not None or (self.next is not None and self.next.ending is not None)

    @property
    def loads(self) -> Loads:
        return self.position.board.loads(self.position.placed, self.lean)

    @property
    def accounts(self) -> list[int]:
        return [player.account for player in self.players or self.seats if player and player.account]

    def seat_of(self, account: int | None) -> int:
        if self.is_over:
            raise Refusal("That game is over. `/saturn start` opens a new table.")
        if not self.players:
            raise Refusal("That game has not begun. It is waiting for players.")
        if account not in self.accounts:
            raise Refusal("You are not playing at this table. `/saturn start` opens another.")
        return [player.account for player in self.players].index(account)


def begin(opened: e.Opened) -> Table:
    accepted = frozenset(
        seat for seat, player in enumerate(opened.seats) if player and player.account in (None, opened.starter)
    )
    return Table(opened, opened.seats, accepted, Position(opened.board, len(opened.seats)), opened.expires, opened.at)


def apply(table: Table, event: Event) -> Table:
    match event:
        case e.Joined(seat=seat, player=player):
            return replace(
                table, seats=(*table.seats[:seat], player, *table.seats[seat + 1 :]), accepted=table.accepted | {seat}
            )
        case e.Left(seat=seat):
            return replace(
                table, seats=(*table.seats[:seat], None, *table.seats[seat + 1 :]), accepted=table.accepted - {seat}
            )
        case e.Began(players=players, lean=lean, next=first):
            position = Position(table.opened.board, len(players))
            return replace(
                table,
                players=players,
                lean=lean,
                position=position,
                next=first,
                deadline=first.deadline,
                changed=event.at,
            )
        case e.Moved(next=following):
            position = replace(table.position, moves=(*table.position.moves, event))
            return replace(table, position=position, next=following, deadline=following.deadline, changed=event.at)
        case e.Extended(deadline=deadline):
            return replace(table, deadline=deadline)
        case e.TakenOver(seat=seat, player=player):
            return replace(table, players=(*table.players[:seat], player, *table.players[seat + 1 :]))
        case e.Cancelled():
            return replace(table, cancelled=event, deadline=None)
    raise TypeError(f"{type(event).__name__} is no event of an open table")
