"""The board from above. The rings are always drawn level: only the gauges say how they tilt."""

from bot.canvas import FAINT, GOLD, INK, MUTED, NIGHT, WIDTH, XY, Canvas, marks
from bot.game import Model
from bot.games.saturn.rules.balance import Gauges
from bot.games.saturn.rules.board import SIZES, Ball, Board, Hand
from bot.post import Picture

HINGES = (("Inner", "south", "north"), ("Middle", "west", "east"), ("Outer", "south", "north"))
BANDS = ("level", "slight", "strong", "critical")
_CENTRE, _REACH = (WIDTH / 2, 670), 540
_RING_COLOURS = ("#4a3d73", "#28507a", "#23615f")
_HINGE_COLOURS = ("#c3adff", "#8cc8ff", "#7fe3d6")
_BAND_COLOURS = ("#7be0a3", "#ffe066", "#ffb066", "#ff6b6b")
_BALL = (33, 44, 55)


class Scene(Model):
    board: Board
    title: str
    names: tuple[str, ...]
    balls: tuple[tuple[Ball, int], ...]
    hands: tuple[Hand, ...]
    scores: tuple[int, ...]
    gauges: Gauges
    on_turn: int | None
    ringed: Ball | None
    """The latest move, or the one being considered."""


def reading(hinge: int, gauge: int) -> str:
    return BANDS[abs(gauge)] + (f" {HINGES[hinge][1 + (gauge > 0)]}" if gauge else "")


def draw(picture: Picture) -> bytes:
    scene = Scene.model_validate(picture.scene)
    canvas, signs = Canvas(1560 + 66 * len(scene.names), 900), marks(scene.names)
    scale = _REACH / scene.board.rings[-1].rim
    canvas.text((36, 46), scene.title, 46, room=WIDTH - 72)
    _rings(canvas, scene.board, scale)
    filled = {ball[1:]: (ball, seat) for ball, seat in scene.balls}
    for number, ring in enumerate(scene.board.rings, 1):
        for hole, (east, north) in enumerate(ring.holes, 1):
            spot, held = _at(east * 10 * scale, north * 10 * scale), filled.get((number, hole))
            if scene.ringed and scene.ringed[1:] == (number, hole):
                canvas.ring(spot, _BALL[held[0].weight - 1] * 1.25 + 8 if held else 56, 7, GOLD)
            if held:
                canvas.badge(
                    spot,
                    _BALL[held[0].weight - 1],
                    held[1],
                    f"{signs[held[1]]}{held[0].weight}",
                    27 + 7 * held[0].weight,
                )
            else:
                canvas.disc(spot, 41, NIGHT)
                canvas.text(spot, str(hole), 44, align=0.5)
    _gauges(canvas, scene.gauges, 1285)
    _hands(canvas, scene, signs, 1510)
    return canvas.png()


def _at(east: float, north: float) -> XY:
    return _CENTRE[0] + east, _CENTRE[1] - north


def _rings(canvas: Canvas, board: Board, scale: float) -> None:
    rims = [ring.rim * scale for ring in board.rings]
    width = rims[1] - rims[0]
    for rim, colour in zip(rims[::-1], _RING_COLOURS[::-1], strict=True):
        canvas.disc(_CENTRE, rim - 3, colour)
        canvas.disc(_CENTRE, rim - width + 3, NIGHT)
    # Each ring swings on two pins set in the ring inside it, and the dashed lines are their axes.
    canvas.line(_at(-_REACH - 12, 0), _at(_REACH + 12, 0), 4, MUTED, dash=14)
    canvas.line(_at(0, -rims[1]), _at(0, rims[1]), 4, MUTED, dash=14)
    canvas.disc(_CENTRE, rims[0] - width - 22, "#e8c27a")
    canvas.text(_CENTRE, "Saturn", 48, NIGHT, align=0.5)
    for hinge, rim in enumerate(rims):
        for side in (-1, 1):
            ends = [side * (rim - width - (26 if hinge == 0 else 14)), side * (rim - width + 14)]
            start, stop = (_at(0, end) if hinge == 1 else _at(end, 0) for end in ends)
            canvas.line(start, stop, 20, _HINGE_COLOURS[hinge])
    for letter, east, north in (("N", 0, 1), ("E", 1, 0), ("S", 0, -1), ("W", -1, 0)):
        canvas.text(_at(east * (_REACH + 34), north * (_REACH + 24)), letter, 36, MUTED, align=0.5)
    for ring, (name, *_) in enumerate(HINGES):
        canvas.text((30, 120 + 46 * ring), f"{name} ×{ring + 1}", 36, _HINGE_COLOURS[ring])


def _gauges(canvas: Canvas, gauges: Gauges, top: float) -> None:
    for hinge, gauge in enumerate(gauges):
        (name, low, high), y = HINGES[hinge], top + 66 * hinge
        canvas.text((36, y), name, 38, _HINGE_COLOURS[hinge])
        canvas.text((240, y), low[0].upper(), 36, MUTED, align=0.5)
        canvas.text((790, y), high[0].upper(), 36, MUTED, align=0.5)
        for cell in range(-3, 4):
            x = 515 + cell * 70
            canvas.line(
                (x - 31, y),
                (x + 31, y),
                44 if cell == gauge else 16,
                _BAND_COLOURS[abs(cell)] if cell == gauge else FAINT,
            )
        canvas.text((840, y), reading(hinge, gauge), 38)


def _hands(canvas: Canvas, scene: Scene, signs: list[str], top: float) -> None:
    columns = (650, 820, 980, 1120)
    for x, heading in zip(columns, (*SIZES, "score"), strict=True):
        canvas.text((x, top), heading, 34, MUTED, align=0.5)
    canvas.text((36, top), "Balls in hand", 34, MUTED)
    for seat, name in enumerate(scene.names):
        y, colour = top + 62 + 66 * seat, GOLD if seat == scene.on_turn else INK
        canvas.badge((60, y), 22, seat, signs[seat])
        canvas.text((100, y), f"{'▶ ' * (seat == scene.on_turn)}{name}", 38, colour, room=500)
        for x, number in zip(columns, (*scene.hands[seat], scene.scores[seat]), strict=True):
            canvas.text((x, y), str(number), 42, colour, align=0.5)
