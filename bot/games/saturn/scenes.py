"""What a table's picture shows, and its description for those who can't see it."""

from collections.abc import Iterator, Mapping

from bot.canvas import drawn_name
from bot.games.saturn.picture.scene import HINGES, Miss, Scene, caption, push_in_words, range_in_words, reading
from bot.games.saturn.rules.board import RINGS, Ball
from bot.games.saturn.rules.events import Moved
from bot.games.saturn.rules.marks import Mark
from bot.games.saturn.views import View
from bot.post import Picture
from bot.text import count, listed


def board_picture(view: View, *, trying: Ball | None = None, marks: Mapping[Ball, Mark] | None = None) -> Picture:
    """`trying` is a move that is being considered, and `marks` are for the one size that is being picked."""
    assert view.next
    position = view.position
    last = position.moves[-1] if position.moves and not trying and not marks else None
    scene = Scene(
        board=position.board,
        title="The final board" if view.next.ending else f"Turn {view.turn}",
        names=tuple(drawn_name(player) for player in view.players),
        colours=view.colours,
        balls=tuple(position.placed.items()),
        hands=tuple(position.hand(seat) for seat in position.seats),
        scores=tuple(position.score(seat) for seat in position.seats),
        gauges=view.next.gauges,
        ranges=view.ranges(),
        on_turn=view.next.seat,
        winners=view.next.winners,
        ringed=last.ball if last and last.outcome == "placed" else None,
        miss=_miss(last) if last and not view.next.ending else None,
        trying=trying,
        marks=tuple(marks.items()) if marks else (),
    )
    alt = " ".join(_description(view, scene))
    in_words = "\n".join(f"-# {gauge}" for gauge in _gauges(scene))
    return Picture(game="saturn", filename="saturn.png", alt=alt, in_words=in_words, scene=scene.model_dump())


def _miss(move: Moved) -> Miss | None:
    return Miss(ball=move.ball, seat=move.seat, grounded=move.grounded) if move.ball and move.grounded else None


def _description(view: View, scene: Scene) -> Iterator[str]:
    """The balls come last, because Discord cuts a long description."""
    yield "Saturn's three rings, hanging over a table."
    if caption(scene):
        yield f"{caption(scene)}."
    yield from _gauges(scene)
    for mark in ("holds", "risky"):
        holes = _by_ring([ball for ball, its_mark in scene.marks if its_mark == mark])
        if holes:
            yield f"Marked {mark}: {holes}."
    if any(mark == "falls" for _, mark in scene.marks):
        yield "Any other hole falls."
    for seat in view.position.seats:
        balls = ", ".join(str(ball) for ball in view.position.balls(seat)) or "no ball placed"
        yield f"{view.players[seat].short_name} has {count(scene.scores[seat], 'point')}: {balls}."


def _gauges(scene: Scene) -> Iterator[str]:
    for hinge, (name, _, high_side) in enumerate(HINGES):
        scale = f"limit {scene.board.rings[hinge].limit:g}, {high_side} is +"
        words = f"{name} gauge ({scale}): {reading(hinge, scene.gauges[hinge])}, {range_in_words(scene.load(hinge))}."
        if scene.push[hinge]:
            words += f" Pushed {push_in_words(hinge, scene.push[hinge])}: {range_in_words(scene.pushed_load(hinge))}."
        yield words


def _by_ring(balls: list[Ball]) -> str:
    groups = []
    for ring, name in enumerate(RINGS, 1):
        holes = [str(ball.hole) for ball in balls if ball.ring == ring]
        if holes:
            groups.append(f"{name} {listed(holes)}")
    return "; ".join(groups)
