"""Turns: placing, passing, resigning, the clock, and the two ways that a game ends."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.game import GRACE, Event, Moment, Refusal
from bot.games.saturn.rules.balance import gauges, holds, rest
from bot.games.saturn.rules.board import RINGS, SIZES, Ball, Loads, plus
from bot.games.saturn.rules.events import Cancelled, Ending, Extended, Moved, Next, Opened, Options
from bot.games.saturn.rules.match import Table, apply, begin
from bot.games.saturn.rules.position import Position
from bot.text import plain


def check_turn(table: Table, moment: Moment, turn: int | None = None) -> int:
    """The actor's seat, if they may move now. A button names its turn, so a stale one can't play."""
    seat = table.seat_of(moment.account)
    if table.on_turn is not None and table.on_turn != seat:
        raise Refusal(f"It is {plain(table.players[table.on_turn].name)}'s turn. I'll ping you when it is yours.")
    if turn not in (None, table.turn) or (turn is None and moment.sent < table.changed - GRACE):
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
    return _moved(
        table,
        moment,
        seat,
        "missed" if grounded else "placed",
        ball=ball,
        grounded=grounded,
        points=0 if grounded else ball.points,
    )


def resign(table: Table, moment: Moment) -> list[Event]:
    seat = table.seat_of(moment.account)
    if table.position.resigned(seat):
        raise Refusal("You have resigned already.")
    return [_moved(table, moment, seat, "resigned")]


def on_time(table: Table, moment: Moment) -> list[Event]:
    if table.is_over or table.deadline is None or moment.now < table.deadline + GRACE:
        return []
    if table.on_turn is None:
        return [Cancelled(at=moment.now, by=None)]
    if moment.missed(table.deadline):
        return [
            Extended(at=moment.now, deadline=moment.after_downtime(timedelta(seconds=table.opened.options.clock or 0)))
        ]
    return [_moved(table, moment, table.on_turn, "timed out")]


def deadline(options: Options, moment: Moment) -> datetime | None:
    return moment.now + timedelta(seconds=options.clock) if options.clock else None


def following(position: Position, lean: Loads, last: int, until: datetime | None) -> Next:
    """The first seat after `last` that can play, or the end."""
    board, loads = position.board, position.board.loads(position.placed, lean)
    playing = [seat for seat in position.seats if not position.resigned(seat)]
    skipped: list[int] = []

    def end(ending: Ending) -> Next:
        ranks = {seat: (position.score(seat), position.outer_score(seat)) for seat in playing}
        winners = tuple(seat for seat in playing if ranks[seat] == max(ranks.values()))
        return Next(gauges=gauges(board, loads), skipped=tuple(skipped), ending=ending, winners=winners)

    if len(playing) == 1:
        return end("one player left")
    if not all(any(position.hand(seat)) for seat in position.seats):
        return end("last ball")
    for seat in sorted(playing, key=lambda seat: (seat - last - 1) % position.players):
        if position.sits_out(seat):
            continue
        if any(holds(board, plus(loads, board.load(ball))) for ball in position.options(seat)):
            return Next(gauges=gauges(board, loads), seat=seat, deadline=until, skipped=tuple(skipped))
        skipped.append(seat)
    return end("nobody can place")


def verify(events: Sequence[Event]) -> list[str]:
    assert isinstance(events[0], Opened)
    table, differences = begin(events[0]), []
    for event in events[1:]:
        if isinstance(event, Moved):
            moment = Moment(event.at, event.at)
            today = (
                move(table, moment, event.seat, event.ball)
                if event.ball
                else _moved(table, moment, event.seat, event.outcome)
            )
            differences += [
                f"turn {table.turn}: {name} was {old}, and would now be {new}"
                for (name, old), (_, new) in zip(event, today, strict=True)
                if old != new
            ]
        table = apply(table, event)
    return differences


def _moved(table: Table, moment: Moment, seat: int, outcome: str, **facts: object) -> Moved:
    assert table.next and table.on_turn is not None
    moved = Moved.model_validate({"at": moment.now, "seat": seat, "outcome": outcome, "next": table.next, **facts})
    position = replace(table.position, moves=(*table.position.moves, moved))
    if seat == table.on_turn:
        after = following(position, table.lean, seat, deadline(table.opened.options, moment))
    else:  # a resignation out of turn leaves the turn and its clock alone
        after = following(position, table.lean, table.on_turn - 1, table.deadline)
    return moved.model_copy(update={"next": after})
