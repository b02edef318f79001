"""A whole picture from top to bottom."""

from bot.canvas import FAINT, GOLD, INK, MUTED, WIDTH, Canvas, legible, text_width
from bot.games.saturn.picture import gauges, geometry, palette, pieces, spheres, toy
from bot.games.saturn.picture.scene import HINGES, Scene, caption
from bot.post import Picture

_PIXELS = 900
_MARGIN = 36
_RIGHT = WIDTH - _MARGIN
_TITLE_LEVEL = 46
_CAPTION_LEVEL = 104
_KEY_LEVEL = toy.BOTTOM - 148
_KEY_ROW = 46
_TEXT_SIZE = 36
_GAUGES_TOP = toy.BOTTOM + 6
_HANDS_TOP = _GAUGES_TOP + gauges.HEIGHT + 2
_HAND_ROW = 70
_HAND_LEFT = 480
_HAND_RADII = (11, 16, 22)
_HAND_GAP = 4
_SIZE_GAP = 12
_SCORING = "A ball scores its weight (1, 2 or 3) times its ring"


def draw(picture: Picture) -> bytes:
    scene = Scene.model_validate(picture.scene)
    height = _HANDS_TOP + _HAND_ROW * len(scene.names) + 24
    canvas = Canvas(height, _PIXELS)
    rings = geometry.planes(scene)
    toy.paint(canvas, rings, scene.miss.grounded if scene.miss else None)
    canvas.image.paste(palette.PANEL, (0, round(toy.BOTTOM * canvas.scale), *canvas.image.size))
    pieces.paint(canvas, scene, rings)
    _heading(canvas, scene)
    _keys(canvas, scene)
    gauges.paint(canvas, scene, _GAUGES_TOP)
    canvas.box((WIDTH / 2, _HANDS_TOP), (WIDTH - 2 * _MARGIN, 3), 1, FAINT)
    for seat in range(len(scene.names)):
        _player(canvas, scene, seat, _HANDS_TOP + 12 + _HAND_ROW * (seat + 0.5))
    return canvas.png()


def _heading(canvas: Canvas, scene: Scene) -> None:
    canvas.text((_MARGIN, _TITLE_LEVEL), scene.title, 50, room=WIDTH - 2 * _MARGIN)
    if scene.on_turn is not None:
        colour = spheres.colour_of(scene, scene.on_turn)
        name_end = _RIGHT - text_width("to play", 40) - 14
        canvas.text((_RIGHT, _TITLE_LEVEL), "to play", 40, colour, align=1)
        canvas.text((name_end, _TITLE_LEVEL), _name(scene, scene.on_turn), 40, colour, align=1, room=600)
    colour = palette.MARKS[scene.verdict] if scene.verdict else MUTED
    canvas.text((_MARGIN, _CAPTION_LEVEL), caption(scene) or _SCORING, _TEXT_SIZE, colour, room=WIDTH - 2 * _MARGIN)


def _keys(canvas: Canvas, scene: Scene) -> None:
    """What each ring multiplies a ball by, and what the marks mean."""
    for ring, (name, _, _) in enumerate(HINGES):
        label = f"{name} ×{ring + 1}"
        canvas.text((_MARGIN, _KEY_LEVEL + _KEY_ROW * ring), label, _TEXT_SIZE - 2, palette.RING_NAMES[ring])
    if not scene.marks:
        return
    for row, (mark, colour) in enumerate(palette.MARKS.items()):
        y = _KEY_LEVEL + _KEY_ROW * row
        pieces.sign(canvas, (_RIGHT - 18, y), mark)
        canvas.text((_RIGHT - 50, y), mark, _TEXT_SIZE - 2, colour, align=1)


def _player(canvas: Canvas, scene: Scene, seat: int, y: float) -> None:
    if seat == scene.on_turn:
        canvas.box((WIDTH / 2, y), (WIDTH - _MARGIN, _HAND_ROW - 4), 16, palette.ON_TURN)
    has_won = seat in scene.winners
    name = f"★ {_name(scene, seat)}" if has_won else _name(scene, seat)
    colour = GOLD if has_won else INK
    spheres.ball(canvas, scene, seat, (_MARGIN + 26, y), 27)
    canvas.text((_MARGIN + 68, y), name, 38, colour, room=_HAND_LEFT - _MARGIN - 88)
    x = _HAND_LEFT
    for radius, left in zip(_HAND_RADII, scene.hands[seat], strict=True):
        for _ in range(left):
            spheres.ball(canvas, scene, seat, (x + radius, y), radius, signed=False)
            x += 2 * radius + _HAND_GAP
        x += _SIZE_GAP
    canvas.text((_RIGHT, y), str(scene.scores[seat]), 46, colour, align=1)


def _name(scene: Scene, seat: int) -> str:
    return legible(scene.names[seat]) or f"Player {scene.initials[seat]}"
