"""A whole picture from top to bottom, and the animation."""

import io
import math
from dataclasses import replace

from PIL import Image

from bot.canvas import FAINT, GOLD, MUTED, WIDTH, Canvas, legible, text_width
from bot.games.stars.pictures import cards, marks, palette, proofs, sky
from bot.games.stars.pictures.layout import Layout, in_a_panel, is_crowded, lay_out, moved
from bot.games.stars.pictures.scene import Scene

_HEADING = 128
_MARGIN = 36
_ROOM = WIDTH - 2 * _MARGIN
_TITLE_LEVEL = 46
_SUBTITLE_LEVEL = 102
_TITLE_SIZE = 50
_TEXT_SIZE = 34
_FOOTNOTE = 64
_PANEL_HEADING = 116
_PANEL_TITLE_SIZE = 44
_DIVIDER = 3
_KEY_INDENT = 34
_KEY_GAP = 60
_NOT_TO_SCALE = "Not to scale: crowded stars are moved apart"

_GIF_COLOURS = 255
_FRAME_MS = 1100
_LAST_FRAME_MS = 4000


def still(scene: Scene) -> Canvas:
    if scene.panels:
        return _paint_panels(scene)
    proves_by_position = bool(scene.ruler or scene.loop)
    return _paint(scene, lay_out(scene.sky, exactly=proves_by_position))


def animation(scene: Scene) -> bytes:
    layout = lay_out(scene.sky)
    frames = _frames(scene)
    # One palette for every frame, so that colours don't flicker.
    colours = _paint(frames[-1], layout).image.quantize(_GIF_COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (_paint(frame, layout).image.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _frames(scene: Scene) -> list[Scene]:
    frames = []
    before = scene.frames[0][1]
    for title, owners in scene.frames:
        frames.append(scene.model_copy(update={"title": title, "owners": owners, "before": before}))
        before = owners
    return frames


def _paint(scene: Scene, layout: Layout) -> Canvas:
    sky_bottom = _HEADING + layout.height
    has_footnote = bool(scene.ruler) or layout.scale is None
    cards_top = sky_bottom + _FOOTNOTE if has_footnote else sky_bottom
    canvas = Canvas(cards_top + cards.height(scene, layout), scene.pixels)
    _heading(canvas, scene)
    sky.paint(canvas, scene, replace(layout, spots=moved(layout.spots, 0, _HEADING)))
    footnote = _MARGIN, sky_bottom + _FOOTNOTE / 3
    if layout.scale is None:
        canvas.text(footnote, _NOT_TO_SCALE, _TEXT_SIZE, MUTED)
    elif scene.ruler:
        proofs.scale_bar(canvas, footnote, layout.scale, scene.sky.unit)
    if scene.names:
        cards.paint(canvas, scene, layout, cards_top)
    return canvas


def _paint_panels(scene: Scene) -> Canvas:
    """Two to a row, unless their stars would then hide each other."""
    columns = 1 if is_crowded(in_a_panel(scene.sky, WIDTH / 2)) else 2
    width = WIDTH / columns
    layout = in_a_panel(scene.sky, width)
    height = _PANEL_HEADING + layout.height
    canvas = Canvas(_HEADING + _DIVIDER + height * math.ceil(len(scene.panels) / columns), scene.pixels)
    _heading(canvas, scene)
    for place, panel in enumerate(scene.panels):
        row, column = divmod(place, columns)
        left = column * width
        top = _HEADING + row * height
        middle = left + width / 2
        room = width - _MARGIN
        canvas.line((left + _MARGIN, top + _DIVIDER), (left + room, top + _DIVIDER), _DIVIDER, FAINT)
        canvas.text((middle, top + _TITLE_LEVEL), panel.title, _PANEL_TITLE_SIZE, GOLD, align=0.5, room=room)
        canvas.text((middle, top + _SUBTITLE_LEVEL), panel.subtitle, _TEXT_SIZE, MUTED, align=0.5, room=room)
        sky.paint(canvas, panel, replace(layout, spots=moved(layout.spots, left, top + _PANEL_HEADING)))
    return canvas


def _heading(canvas: Canvas, scene: Scene) -> None:
    title = legible(scene.title) or "The sky"
    canvas.text((_MARGIN, _TITLE_LEVEL), title, _TITLE_SIZE, room=_ROOM - text_width(scene.remark, _TEXT_SIZE))
    if scene.remark:
        canvas.text((WIDTH - _MARGIN, _TITLE_LEVEL), scene.remark, _TEXT_SIZE, GOLD, align=1)
    if scene.before is None:
        canvas.text((_MARGIN, _SUBTITLE_LEVEL), scene.subtitle, _TEXT_SIZE, MUTED, room=_ROOM)
    else:
        _key(canvas, with_ties=not scene.frames)


def _key(canvas: Canvas, *, with_ties: bool) -> None:
    x: float = _MARGIN + marks.SIGN_RADIUS
    marks.gained(canvas, (x, _SUBTITLE_LEVEL), palette.EMPTY_SLOT)
    x = _key_word(canvas, x, "just gained")
    marks.lost(canvas, (x, _SUBTITLE_LEVEL), palette.EMPTY_SLOT)
    x = _key_word(canvas, x, "just lost")
    if with_ties:
        marks.tie(canvas, (x, _SUBTITLE_LEVEL))
        _key_word(canvas, x, "new tie")


def _key_word(canvas: Canvas, x: float, word: str) -> float:
    """Returns where the next sign goes."""
    canvas.text((x + _KEY_INDENT, _SUBTITLE_LEVEL), word, _TEXT_SIZE, MUTED)
    return x + _KEY_INDENT + text_width(word, _TEXT_SIZE) + _KEY_GAP
