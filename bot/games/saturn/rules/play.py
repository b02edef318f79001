"""Turns: placing, passing, resigning, the clock, and the two ways that a game ends."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from bot.game import GRACE, Event, Moment, Refusal
from bot.games.saturn.rules import limits
from bot.games.saturn.rules.balance import gauges, holds, rest
from bot.games.saturn.rules.board import RINGS, SIZES, Ball, Loads, plus
from bot.games.saturn.rules.events import Began, Cancelled, Extended, Moved, Next, Opened, Options, Outcome
from bot.games.saturn.rules.match import Table, apply, begin
from bot.games.saturn.rules.position import Position
from bot.text import plain


def check_turn(table: Table, moment: Moment, turn: int | None = None) -> int:
    """The actor's seat, if they may move now. A button names its turn, so a stale one can't play."""
    seat = table.seat_of(moment.account)
    if table.on_turn is not None and table.on_turn != seat:
        raise Refusal(f"It is {plain(table.players[table.on_turn].short_name)}'s turn. I'll ping you when it is yours.")
    if _is_stale(table, moment, turn):
        raise Refusal("That was for an earlier turn, so nothing was played. Use the newest board, or `/saturn board`.")
    return seat


def check_possible(table: Table, seat: int, ball: Ball) -> None:
    if not table.position.hand(seat)[ball.weight - 1]:
        raise Refusal(f"You have no {SIZES[ball.weight - 1]} ball left. Choose another: it is still your turn.")
    if ball not in table.position.options(seat):
        raise Refusal(
            f"Hole {ball.hole} of the {RINGS[ball.ring - 1]} ring is taken. Choose another: it is still your turn."
        )


def move(table: Table, moment: Moment, seat: int, ball: Ball | None) -> Moved:
    """Try a ball, or with None, pass."""
    if ball is None:
        return _moved(table, moment, seat, "passed")
    check_possible(table, seat, ball)
    board = table.position.board
    grounded = rest(board, plus(table.loads, board.load(ball))).grounded
    return _moved(table, moment, seat, "missed" if grounded else "placed", ball, grounded)


def check_may_resign(table: Table, moment: Moment) -> int:
    """The actor's seat, if they are still playing."""
    seat = table.seat_of(moment.account)
    if table.position.resigned(seat):
        raise Refusal("You have resigned already.")
    return seat


def resign(table: Table, moment: Moment) -> list[Event]:
    return [_moved(table, moment, check_may_resign(table, moment), "resigned")]


def due(table: Table) -> datetime | None:
    """When waiting ends: by the clock, or because the table is idle."""
    if table.paused:
        return None
    if table.on_turn is None:
        return table.deadline
    idle_at = limits.idle_at(table)
    return min(table.deadline or idle_at, idle_at)


def on_time(table: Table, moment: Moment) -> list[Event]:
    if table.paused:
        return []
    if limits.is_idle(table, moment):
        return [limits.expire(table, moment)]
    if table.is_over or table.deadline is None or moment.now < table.deadline + GRACE:
        return []
    if table.on_turn is None:
        return [Cancelled(at=moment.now, by=None)]
    if moment.missed(table.deadline):
        clock = timedelta(seconds=table.opened.options.clock or 0)
        return [Extended(at=moment.now, deadline=moment.after_downtime(clock))]
    return [_moved(table, moment, table.on_turn, "timed out")]


def deadline(options: Options, moment: Moment) -> datetime | None:
    return moment.now + timedelta(seconds=options.clock) if options.clock else None


def following(position: Position, lean: Loads, last: int, until: datetime | None) -> Next:
    """The first seat after `last` that can play, or the end."""
    loads = position.board.loads(position.placed, lean)
    shown = gauges(position.board, loads)
    if len(position.playing) == 1:
        return Next(gauges=shown, ending="one player left", winners=_winners(position))
    if any(position.hand(seat) == (0, 0, 0) for seat in position.seats):
        return Next(gauges=shown, ending="last ball", winners=_winners(position))
    skipped: list[int] = []
    for seat in position.in_turn_after(last):
        if position.sits_out(seat):
            continue
        if _can_place(position, loads, seat):
            return Next(gauges=shown, seat=seat, deadline=until, skipped=tuple(skipped))
        skipped.append(seat)
    return Next(gauges=shown, skipped=tuple(skipped), ending="nobody can place", winners=_winners(position))


def verify(events: Sequence[Event]) -> list[str]:
    """Where today's rules would decide a stored move differently."""
    assert isinstance(events[0], Opened)
    table = begin(events[0])
    differences: list[str] = []
    for event in events[1:]:
        if isinstance(event, Moved) and table.on_turn is None:
            return [*differences, f"turn {table.turn}: somebody moved while no game was being played"]
        differences += [f"turn {table.turn}: {difference}" for difference in _differences(table, event)]
        table = apply(table, event)
    return differences


def _differences(table: Table, event: Event) -> Iterator[str]:
    match event:
        case Began(players=players) if len(players) != len(table.accepted):
            yield f"the game began with {len(players)} players, and {len(table.accepted)} had sat down"
        case Moved(seat=seat, outcome=outcome) if seat != table.on_turn and outcome != "resigned":
            yield f"{table.players[seat].name} moved out of turn"
        case Moved(seat=seat, ball=ball) if ball and ball not in table.position.options(seat):
            yield f"{table.players[seat].name} could not have played {ball}"
        case Moved():
            for (name, old), (_, new) in zip(event, _replayed(table, event), strict=True):
                if old != new:
                    yield f"{name} was {old}, and would now be {new}"


def _is_stale(table: Table, moment: Moment, turn: int | None) -> bool:
    if turn is None:  # a typed command names no turn, so go by when it was sent
        return moment.sent < table.changed - GRACE
    return turn != table.turn


def _can_place(position: Position, loads: Loads, seat: int) -> bool:
    board = position.board
    return any(holds(board, plus(loads, board.load(ball))) for ball in position.options(seat))


def _winners(position: Position) -> tuple[int, ...]:
    best = max(map(position.rank, position.seats))
    return tuple(seat for seat in position.seats if position.rank(seat) == best)


def _replayed(table: Table, stored: Moved) -> Moved:
    moment = Moment(stored.at, stored.at)
    if stored.ball:
        return move(table, moment, stored.seat, stored.ball)
    return _moved(table, moment, stored.seat, stored.outcome)


def _moved(
    table: Table, moment: Moment, seat: int, outcome: Outcome, ball: Ball | None = None, grounded: int | None = None
) -> Moved:
    assert table.next and table.on_turn is not None
    points = ball.points if ball and not grounded else 0
    # What follows depends on this move, so the old `next` holds its place until that is worked out.
    moved = Moved(
        at=moment.now, seat=seat, outcome=outcome, ball=ball, points=points, grounded=grounded, next=table.next
    )
    position = table.position.after(moved)
    if seat == table.on_turn:
        after = following(position, table.lean, seat, deadline(table.opened.options, moment))
    else:  # a resignation out of turn leaves the turn and its clock alone
        after = following(position, table.lean, table.on_turn - 1, table.deadline)
    return moved.model_copy(update={"next": after})
