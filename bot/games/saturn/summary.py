"""A table for a web page: its board, scores and moves, in plain text."""

from collections.abc import Iterator

from bot import pages
from bot.games.saturn import picture
from bot.games.saturn.rules.board import RINGS
from bot.games.saturn.rules.events import Moved
from bot.games.saturn.scenes import board_picture
from bot.games.saturn.views import View
from bot.pages.death_match import Played
from bot.text import count, listed


def played(view: View, title: str) -> Played:
    board = board_picture(view)
    return Played(
        title=title,
        standing=list(_standing(view)),
        moves=[_move(view, move) for move in view.position.moves],
        picture=pages.embedded(board.filename, picture.draw(board)),
        alt=board.alt,
        players=view.players,
    )


def _standing(view: View) -> Iterator[str]:
    yield _outcome(view)
    for seat, player in enumerate(view.players):
        points = count(view.position.score(seat), "point")
        resigned = ", and resigned" if view.position.resigned(seat) else ""
        yield f"{player.name}: {points}, with {view.position.outer_score(seat)} on the outer ring{resigned}."


def _outcome(view: View) -> str:
    assert view.next
    winners = [view.players[seat].name for seat in view.next.winners]
    if len(winners) > 1:
        return f"{listed(winners)} shared the win."
    if winners:
        return f"{winners[0]} won."
    if view.cancelled:
        return "This game was stopped before its end."
    return f"This game is at turn {view.turn}."


def _move(view: View, move: Moved) -> str:
    name = view.players[move.seat].name
    if move.outcome == "placed":
        return f"{name} placed {move.ball} for {count(move.points, 'point')}."
    if move.grounded:
        return f"{name} tried {move.ball}, and the {RINGS[move.grounded - 1]} ring came down."
    return f"{name} {move.outcome}."
