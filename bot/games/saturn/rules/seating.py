"""Opening a table, filling it, and breaking it up."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from bot.erasing import is_erased
from bot.game import Event, Moment, Player, Refusal
from bot.games.saturn.rules import limits, play
from bot.games.saturn.rules.board import Board, Loads
from bot.games.saturn.rules.events import Began, Cancelled, Joined, Left, Opened, Options, TakenOver
from bot.games.saturn.rules.match import Table, apply, begin
from bot.games.saturn.rules.position import Position
from bot.players import named_apart, stand_in
from bot.text import plain

WAIT = timedelta(days=1)
"""How long a table waits to fill, and how long a turn waits before it counts as abandoned."""
_FEWEST_PLAYERS = 2
_MOST_PLAYERS = 4


def seats_for(people: Sequence[Player], stand_ins: int, size: int | None) -> tuple[Player | None, ...]:
    """The people, the stand-ins, and open seats up to the table's size."""
    if len({person.account for person in people}) < len(people):
        raise Refusal("Invite each player once, and not yourself: you have a seat already.")
    players: list[Player] = []
    for person in people:
        players.append(named_apart(person, players))
    for _ in range(stand_ins):
        players.append(stand_in(players))
    size = size or max(_FEWEST_PLAYERS, len(players))
    if not len(players) <= size <= _MOST_PLAYERS:
        room = min(size, _MOST_PLAYERS)
        raise Refusal(f"That makes {len(players)} players with you, at a table for {room}. Invite fewer.")
    open_seats = [None] * (size - len(players))
    return (*players, *open_seats)


def first_seat(people: Sequence[Player], first: Player | None) -> int | None:
    """The seat of the person who was chosen to begin."""
    if first is None:
        return None
    accounts = [person.account for person in people]
    if first.account not in accounts:
        raise Refusal("`first` must be you or somebody that you invite.")
    return accounts.index(first.account)


def open_table(
    moment: Moment,
    *,
    id: int,
    channel: int,
    board: Board,
    options: Options,
    seats: tuple[Player | None, ...],
    first: int | None,
    seed: int,
    running: Sequence[Table] = (),
    colours: tuple[int, ...] = (),
) -> list[Event]:
    """`running` holds the server's other tables that are not over."""
    assert moment.account
    limits.check_room(running, moment.account)
    opened = Opened(
        at=moment.now,
        id=id,
        channel=channel,
        starter=moment.account,
        board=board,
        options=options,
        seats=seats,
        first=first,
        seed=seed,
        expires=moment.now + WAIT,
        colours=colours,
    )
    return [opened, *begin_if_full(begin(opened), moment)]


def rematch(table: Table, moment: Moment, *, id: int, seed: int, running: Sequence[Table] = ()) -> list[Event]:
    """The same players, colours and options, with the seats moved round by one."""
    players = _with_seat_back(table, moment.account)
    if not table.is_over or moment.account not in [player.account for player in players]:
        raise Refusal("Only a player of a finished game can ask for its rematch. `/saturn start` opens a new table.")
    old = table.opened
    moved_round = (*players[1:], players[0])
    seats = tuple(None if is_erased(player.account) else player for player in moved_round)
    return open_table(
        moment,
        id=id,
        channel=old.channel,
        board=old.board,
        options=old.options,
        seats=seats,
        first=0,
        seed=seed,
        running=running,
        colours=(*table.colours[1:], table.colours[0]),
    )


def join(table: Table, moment: Moment, player: Player) -> list[Event]:
    _check_waiting(table)
    seat = _seat_of(table, player.account)
    if seat in table.accepted:
        raise Refusal("You have your seat. The game begins when the table is full.")
    if seat is None:
        if None not in table.seats:
            raise Refusal("The other seats are kept for invited players. `/saturn start` opens another table.")
        seat = table.seats.index(None)
    invited = table.seats[seat]
    others = [other for other in table.seats if other]
    joined = Joined(at=moment.now, seat=seat, player=invited or named_apart(player, others))
    return [joined, *begin_if_full(apply(table, joined), moment)]


def leave(table: Table, moment: Moment) -> list[Event]:
    _check_waiting(table)
    seat = _seat_of(table, moment.account)
    if seat is None:
        raise Refusal("You have no seat or invitation at this table.")
    player = table.seats[seat]
    if player and moment.account == table.opened.starter:
        return [Cancelled(at=moment.now, by=player.name)]
    return [Left(at=moment.now, seat=seat)]


def begin_now(table: Table, moment: Moment) -> list[Event]:
    _check_waiting(table)
    if moment.account != table.opened.starter:
        raise Refusal("Only the player who opened the table can begin early.")
    if len(table.accepted) < _FEWEST_PLAYERS:
        raise Refusal("Saturn needs 2 players. Wait for one, or open a table with `stand_ins`.")
    return [_began(table, moment)]


def cancel(table: Table, moment: Moment, name: str, is_host: bool) -> list[Event]:
    if table.is_over:
        raise Refusal("That game is over already.")
    _check_seats_are_free(table, moment, is_host)
    if not is_host and moment.account != table.opened.starter:
        raise Refusal("Only the player who opened the table, or a host, can cancel it. You can `/saturn resign`.")
    return [Cancelled(at=moment.now, by=name)]


def lose_channel(table: Table, moment: Moment) -> list[Event]:
    if table.is_over:
        return []
    return [Cancelled(at=moment.now, by=None, why="channel gone")]


def take_over(table: Table, moment: Moment, is_host: bool) -> list[Event]:
    """Give the seat on turn to a stand-in: its own player may, a host may, and anyone may once it is abandoned."""
    _check_seats_are_free(table, moment, is_host)
    seat = table.on_turn
    if seat is None or table.players[seat].account is None:
        raise Refusal("No person is on turn at this table.")
    if not is_host and table.seat_of(moment.account) != seat and not _is_abandoned(table, moment, seat):
        raise Refusal(
            f"{plain(table.players[seat].name)} has not abandoned the game. Try after they time out, or after a day."
        )
    return [TakenOver(at=moment.now, seat=seat, player=stand_in(table.players))]


def _check_seats_are_free(table: Table, moment: Moment, is_host: bool) -> None:
    if table.opened.episode and (not is_host or moment.account in table.accounts):
        raise Refusal("This is a Death Match, so only a host who is not in it can do that. `/saturn resign` loses it.")


def _with_seat_back(table: Table, account: int | None) -> list[Player]:
    """The players, with this person in place of the stand-in that took their seat. Others who left stay away."""
    players = list(table.players)
    for takeover in table.takeovers:
        if takeover.leaver.account == account:
            players[takeover.seat] = takeover.leaver
    return players


def _is_abandoned(table: Table, moment: Moment, seat: int) -> bool:
    moves = table.position.moves_by(seat)
    if moves and moves[-1].outcome == "timed out":
        return True
    return moment.now - table.changed > WAIT


def _seat_of(table: Table, account: int | None) -> int | None:
    return next((seat for seat, player in enumerate(table.seats) if player and player.account == account), None)


def _check_waiting(table: Table) -> None:
    if table.players or table.is_over:
        raise Refusal("That table is no longer waiting for players. `/saturn start` opens another.")


def begin_if_full(table: Table, moment: Moment) -> list[Event]:
    if len(table.accepted) < len(table.seats):
        return []
    return [_began(table, moment)]


def _began(table: Table, moment: Moment) -> Began:
    opened = table.opened
    chance = Random(opened.seed)
    order = _order_of_play(table, chance)
    seated = [table.seats[seat] for seat in order]
    players = tuple(player for player in seated if player)
    colours = tuple(opened.colours[seat] for seat in order) if opened.colours else ()
    lean = _draw_lean(opened.board, chance)
    position = Position(opened.board, len(players))
    first = play.following(position, lean, last=-1, until=play.deadline(opened.options, moment))
    return Began(at=moment.now, players=players, lean=lean, next=first, colours=colours)


def _order_of_play(table: Table, chance: Random) -> list[int]:
    """Round the table from whoever was chosen to begin, or else from a seat drawn by lot."""
    seats = sorted(table.accepted)
    first = table.opened.first
    start = seats.index(first) if first in table.accepted else chance.randrange(len(seats))
    return seats[start:] + seats[:start]


def _draw_lean(board: Board, chance: Random) -> Loads:
    north, east, outer = (chance.randint(-board.greatest_lean, board.greatest_lean) for _ in range(3))
    return north, east, outer
