"""What has happened since a player last looked: moves, skips and changes of seat."""

from collections.abc import Iterator

from bot.games.saturn import phrases
from bot.games.saturn.rules.position import Position
from bot.games.saturn.views import View
from bot.text import count, listed, plain

_TURNS_FOR_ONLOOKERS = 4


def for_player(view: View, seat: int) -> list[str]:
    """From the seat's own last move on, oldest first."""
    return _since(view, _last_turn_of(view, seat))


def for_everyone(view: View) -> list[str]:
    """From the last move of whoever has waited longest."""
    people = [seat for seat in view.position.playing if view.players[seat].account]
    turns = [_last_turn_of(view, seat) for seat in people]
    return _since(view, min(turns, default=max(1, view.turn - _TURNS_FOR_ONLOOKERS)))


def own_move(view: View) -> str:
    """The latest move, as its player is told of it."""
    turn = view.turn - 1
    move = view.position.moves[-1]
    if not move.grounded:
        return _move(view, turn)
    text = f"💥 You tried {move.ball}. {phrases.fall(view, _after(view, turn))} You keep the ball."
    if view.position.sits_out(move.seat):
        text += " That is your third miss on this board, so you sit out until somebody places."
    return text


def _last_turn_of(view: View, seat: int) -> int:
    turns = [turn for turn, move in enumerate(view.position.moves, 1) if move.seat == seat]
    return max(turns, default=1)


def _since(view: View, first: int) -> list[str]:
    told: list[str] = []
    for turn in range(first, view.turn):
        told += _takeovers(view, turn)
        told.append(_move(view, turn))
        told += _skips(view, turn)
    return [*told, *_takeovers(view, view.turn)]


def _takeovers(view: View, turn: int) -> Iterator[str]:
    for takeover in view.takeovers:
        if takeover.turn == turn:
            yield f"🔁 {plain(view.players[takeover.seat].name)} takes {plain(takeover.leaver.name)}'s seat."


def _skips(view: View, turn: int) -> Iterator[str]:
    following = view.position.moves[turn - 1].next
    if following.skipped and not following.ending:  # an ending gives its own reasons
        names = listed(_name(view, seat, turn) for seat in following.skipped)
        yield f"⏭️ No move would hold for {names}, so they were skipped."


def _move(view: View, turn: int) -> str:
    move = view.position.moves[turn - 1]
    name = _name(view, move.seat, turn)
    if move.outcome == "resigned":
        return f"🏳️ {name} resigned."
    if move.outcome == "placed":
        return f"✅ {name} placed {move.ball} for {count(move.points, 'point')}."
    if move.grounded:
        text = f"💥 {name} tried {move.ball}, and keeps the ball. {phrases.fall(view, _after(view, turn))}"
    else:
        text = f"⏭️ {name} {move.outcome}."
    if _after(view, turn).sits_out(move.seat):
        text += " That counts as a third miss, so they sit out until somebody places."
    return text


def _after(view: View, turn: int) -> Position:
    position = view.position
    return Position(position.board, position.players, position.moves[:turn])


def _name(view: View, seat: int, turn: int) -> str:
    """Whoever held the seat on that turn."""
    for takeover in view.takeovers:
        if takeover.seat == seat and turn < takeover.turn:
            return plain(takeover.leaver.short_name)
    return view.name(seat)
