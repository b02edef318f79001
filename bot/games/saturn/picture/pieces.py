"""What sits on the rings: numbered holes, their marks, and the balls."""

from functools import lru_cache
from math import cos, pi, sin, tau

from PIL import Image

from bot import masks
from bot.canvas import INK, MUTED, NIGHT, XY, Canvas
from bot.games.saturn.picture import geometry, palette, spheres
from bot.games.saturn.picture.geometry import Plane
from bot.games.saturn.picture.palette import mixed
from bot.games.saturn.picture.scene import Scene
from bot.games.saturn.rules.board import Ball
from bot.games.saturn.rules.marks import Mark

_BALL_RADII = (30, 42, 54)
_BALL_LIFT = 0.2  # how far above its hole a ball's centre is seen, in radii
_HOLE_RADIUS = 40
_HOLE_FLATTENING = 0.8
_NUMBER_SIZE = 42
_SIGNS: dict[Mark, str] = {"holds": "✔", "risky": "?", "falls": "✖"}
_SIGN_RADIUS = 19
_SIGN_OFFSET = (42, -22)
_FALLS_NUMBER = "#9aa3cc"
_HALO_GAP = 12
_HALO_WIDTH = 7
_DASHES = tuple((start, start + 28) for start in range(0, 360, 45))
_COMPASS_GAPS = {"N": 84, "E": 36, "S": 54, "W": 36}  # a ball stands over the far rim, and a wall under the near one
_BELOW_CAPTION = 148
_BURST_SPIKES = 9
_BURST_RADIUS = 88


def paint(canvas: Canvas, scene: Scene, rings: list[Plane]) -> None:
    _compass(canvas, rings[-1])
    if scene.miss:
        _impact(canvas, rings[scene.miss.grounded - 1])
    far_to_near = sorted(scene.balls, key=lambda placed: -geometry.hole(scene.board, rings, placed[0]).north)
    for ball, seat in far_to_near:
        _placed_ball(canvas, scene, rings, ball, seat)
    _holes(canvas, scene, rings)  # after the balls, so that none hides a number
    if scene.miss:
        _missed_ball(canvas, scene, rings, scene.miss.ball, scene.miss.seat)
    elif scene.trying and scene.on_turn is not None:
        _tried_ball(canvas, scene, rings, scene.trying, scene.on_turn)


def sign(canvas: Canvas, centre: XY, mark: Mark, radius: float = _SIGN_RADIUS) -> None:
    canvas.disc(centre, radius + 3, NIGHT)
    if mark == "falls":  # most holes fall, and they should not shout
        canvas.text(centre, _SIGNS[mark], radius * 1.9, palette.MARKS[mark], align=0.5)
        return
    canvas.disc(centre, radius, palette.MARKS[mark])
    canvas.text(centre, _SIGNS[mark], radius * 1.8, NIGHT, align=0.5)


def _compass(canvas: Canvas, outer: Plane) -> None:
    for quarter, (letter, gap) in enumerate(_COMPASS_GAPS.items()):
        x, y = outer.around(quarter * pi / 2, outer.rim + gap).seen
        canvas.text((x, max(y, _BELOW_CAPTION)), letter, 38, MUTED, align=0.5)


def _holes(canvas: Canvas, scene: Scene, rings: list[Plane]) -> None:
    taken = {ball.spot for ball, _ in scene.balls}
    marks = {ball.spot: mark for ball, mark in scene.marks}
    for ball in scene.board.moves([], hand=(1, 0, 0)):
        if ball.spot in taken:
            continue
        centre = geometry.hole(scene.board, rings, ball).seen
        if scene.extra and scene.extra.spot == ball.spot:
            _oval(canvas, centre, _HOLE_RADIUS, NIGHT)
        else:
            _hole(canvas, centre, ball, marks.get(ball.spot))


def _hole(canvas: Canvas, centre: XY, ball: Ball, mark: Mark | None) -> None:
    """A hole that holds is bright, a risky one is outlined, and one that falls is dim. Each has its sign too."""
    x, y = centre
    lip = mixed(palette.RINGS[ball.ring - 1], palette.WHITE, 0.35)
    _oval(canvas, (x, y + 3), _HOLE_RADIUS, lip)
    _oval(canvas, centre, _HOLE_RADIUS, NIGHT)
    ink = INK
    if mark == "holds":
        _oval(canvas, centre, _HOLE_RADIUS + 2, palette.MARKS[mark])
        ink = NIGHT
    elif mark == "risky":
        _oval(canvas, centre, _HOLE_RADIUS + 4, palette.MARKS[mark])
        _oval(canvas, centre, _HOLE_RADIUS - 3, NIGHT)
    elif mark == "falls":
        ink = _FALLS_NUMBER
    if mark:
        sign(canvas, (x + _SIGN_OFFSET[0], y + _SIGN_OFFSET[1]), mark)
    canvas.text(centre, str(ball.hole), _NUMBER_SIZE, ink, align=0.5)


def _seated(scene: Scene, rings: list[Plane], ball: Ball) -> tuple[XY, float]:
    """A ball's centre and radius. Its size tells its weight, so distance doesn't shrink it."""
    x, y = geometry.hole(scene.board, rings, ball).seen
    radius = _BALL_RADII[ball.weight - 1]
    return (x, y - radius * _BALL_LIFT), radius


def _placed_ball(canvas: Canvas, scene: Scene, rings: list[Plane], ball: Ball, seat: int) -> None:
    centre, radius = _seated(scene, rings, ball)
    _oval(canvas, (centre[0] + radius * 0.14, centre[1] + radius * 0.36), radius, NIGHT, opacity=0.5)
    if ball == scene.ringed:
        canvas.ring(centre, radius + _HALO_GAP, _HALO_WIDTH, INK)
    spheres.ball(canvas, scene, seat, centre, radius)


def _tried_ball(canvas: Canvas, scene: Scene, rings: list[Plane], ball: Ball, seat: int) -> None:
    centre, radius = _seated(scene, rings, ball)
    canvas.disc(centre, radius + _HALO_GAP + 8, NIGHT, opacity=0.75)
    canvas.arcs(centre, radius + _HALO_GAP + 4, _HALO_WIDTH + 2, _DASHES, INK)
    spheres.ball(canvas, scene, seat, centre, radius)
    if scene.verdict:
        sign(canvas, (centre[0] + radius * 0.9, centre[1] - radius * 0.9), scene.verdict, _SIGN_RADIUS + 6)


def _missed_ball(canvas: Canvas, scene: Scene, rings: list[Plane], ball: Ball, seat: int) -> None:
    """Only its outline, crossed out, since it goes back to the hand."""
    centre, radius = _seated(scene, rings, ball)
    canvas.disc(centre, radius + 10, NIGHT, opacity=0.85)
    canvas.arcs(centre, radius + 6, _HALO_WIDTH + 2, _DASHES, spheres.colour_of(scene, seat))
    canvas.text(centre, _SIGNS["falls"], radius * 1.7, INK, align=0.5)


def _impact(canvas: Canvas, plane: Plane) -> None:
    """A burst where the ring meets the table."""
    beyond_rim = _BURST_RADIUS / 2 * max(cos(plane.downhill), 0)  # on the far side, a ball would hide it
    contact = plane.around(plane.downhill, plane.rim + beyond_rim).on_table.seen
    for share, colour in ((1, palette.DANGER), (0.62, palette.MARKS["risky"]), (0.3, palette.WHITE)):
        canvas.stamp(masks.polygon(_burst(), round(_BURST_RADIUS * share * canvas.scale)), contact, colour)


def _burst() -> tuple[XY, ...]:
    corners = []
    for corner in range(2 * _BURST_SPIKES):
        reach = 0.48 if corner % 2 else 1
        turn = tau * corner / (2 * _BURST_SPIKES)
        corners.append((reach * sin(turn), -reach * cos(turn) * _HOLE_FLATTENING))
    return tuple(corners)


def _oval(canvas: Canvas, centre: XY, radius: float, colour: str, opacity: float = 1) -> None:
    canvas.stamp(_oval_mask(round(radius * canvas.scale, 1), opacity), centre, colour)


@lru_cache(16)
def _oval_mask(radius: float, opacity: float) -> Image.Image:
    disc = masks.disc(radius, 0, opacity)
    return disc.resize((disc.width, 2 * round(disc.height * _HOLE_FLATTENING / 2)))
