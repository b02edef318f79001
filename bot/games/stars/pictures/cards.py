"""Under the large sky: who would win what, and a small named sky for each player."""

import math
from dataclasses import dataclass

from bot.canvas import GOLD, INK, MUTED, NIGHT, WIDTH, XY, Canvas, shortened, text_width
from bot.games.stars.pictures import geometry, marks, palette
from bot.games.stars.pictures.layout import Layout, Spots, moved, shrunk
from bot.games.stars.pictures.scene import Scene, Standing, labels
from bot.games.stars.rules.scoring import CONDITIONS
from bot.text import count

_MARGIN = 24
_GAP = 12
_ROW_GAP = 26
"""Leaves room for the word on a card's lower edge."""
_PADDING = 14
_SKY_INSET = 24
_ROUNDING = 18
_BORDER = 4
_NAME_ROW = 68
_SPARKS_ROW = 62
_SPARKS_DROP = 34
_EDGE_WORD_HEIGHT = 36
_TALLEST_SKY = 200
_NAME_SIZE = 36
_TEXT_SIZE = 30
_LEADERS_HEIGHT = 150
_COLUMNS = {1: 2, 2: 2, 3: 3, 5: 3, 6: 3, 9: 3, 17: 5, 18: 5, 19: 5, 20: 5}
"""By the number of players, where four columns would leave a ragged row or a very tall picture."""
_USUAL_COLUMNS = 4
_USUAL_SKY_WIDTH = 230


@dataclass(frozen=True)
class _Grid:
    columns: int
    width: float
    height: float
    spots: Spots
    """From a card's top left corner."""
    zoom: float


def height(scene: Scene, layout: Layout) -> float:
    if not scene.names:
        return 0
    grid = _grid(scene, layout)
    rows = math.ceil(len(scene.names) / grid.columns)
    leaders = _LEADERS_HEIGHT + _GAP if scene.standing else 0
    return leaders + rows * (grid.height + _row_gap(scene)) + _GAP


def paint(canvas: Canvas, scene: Scene, layout: Layout, top: float) -> None:
    grid = _grid(scene, layout)
    names = _fitted(labels(scene.names), grid.width - 2 * _PADDING)
    if scene.standing:
        _leaders(canvas, scene.standing, names, top)
        top += _LEADERS_HEIGHT + _GAP
    for seat, name in enumerate(names):
        row, column = divmod(seat, grid.columns)
        corner = _MARGIN + column * (grid.width + _GAP), top + row * (grid.height + _row_gap(scene))
        _card(canvas, scene, grid, seat, name, corner)


def _row_gap(scene: Scene) -> float:
    return _ROW_GAP if scene.standing else _GAP


def _grid(scene: Scene, layout: Layout) -> _Grid:
    columns = _COLUMNS.get(len(scene.names), _USUAL_COLUMNS)
    width = (WIDTH - 2 * _MARGIN + _GAP) / columns - _GAP
    sky_width = width - 2 * _SKY_INSET
    spots, tall = shrunk(layout.spots, sky_width, _TALLEST_SKY)
    foot: float = _SPARKS_ROW if any(left is not None for left in scene.sparks) else 0
    if scene.standing:
        foot += _EDGE_WORD_HEIGHT / 2
    return _Grid(
        columns=columns,
        width=width,
        height=_NAME_ROW + tall + max(foot, _SKY_INSET),
        spots=moved(spots, _SKY_INSET, _NAME_ROW),
        zoom=round(math.sqrt(sky_width / _USUAL_SKY_WIDTH), 1),
    )


def _fitted(names: list[str], room: float) -> list[str]:
    """Names that look alike once they are cut short are numbered."""
    short = [shortened(name, _TEXT_SIZE, room) for name in names]
    return [
        name if short.count(name) == 1 else shortened(f"{seat + 1}. {names[seat]}", _TEXT_SIZE, room)
        for seat, name in enumerate(short)
    ]


def _name_size(name: str, room: float) -> float:
    return _NAME_SIZE if text_width(name, _NAME_SIZE) < room else _TEXT_SIZE


def _leaders(canvas: Canvas, standing: Standing, names: list[str], top: float) -> None:
    width = WIDTH - 2 * _MARGIN
    canvas.box((WIDTH / 2, top + _LEADERS_HEIGHT / 2), (width, _LEADERS_HEIGHT), _ROUNDING, palette.PANEL)
    canvas.text((WIDTH / 2, top + 30), "If the match ended now", _TEXT_SIZE, GOLD, align=0.5)
    room = width / len(CONDITIONS)
    for place, condition in enumerate(CONDITIONS):
        x = _MARGIN + (place + 0.5) * room
        name, colour = _leader(standing.leaders[condition], names)
        canvas.text((x, top + 74), condition.capitalize(), _TEXT_SIZE, MUTED, align=0.5)
        canvas.text((x, top + 116), name, _name_size(name, room - _GAP), colour, align=0.5, room=room - _GAP)


def _leader(seats: tuple[int, ...], names: list[str]) -> tuple[str, str]:
    if len(seats) == 1:
        return names[seats[0]], palette.colour_of(seats[0])
    if seats:
        return f"{len(seats)} tied", INK
    return "nobody", INK


def _card(canvas: Canvas, scene: Scene, grid: _Grid, seat: int, name: str, corner: XY) -> None:
    x, y = corner
    centre = x + grid.width / 2, y + grid.height / 2
    fate = _fate(scene.standing, seat)
    canvas.box(centre, (grid.width, grid.height), _ROUNDING, fate[1] if fate else palette.PANEL)
    if fate:
        inside = grid.width - 2 * _BORDER, grid.height - 2 * _BORDER
        canvas.box(centre, inside, _ROUNDING - _BORDER, palette.PANEL)
        _edge_word(canvas, (centre[0], y + grid.height - _BORDER), *fate)
    size = _name_size(name, grid.width - 2 * _PADDING)
    canvas.text((centre[0], y + 31), name, size, palette.colour_of(seat), align=0.5, room=grid.width - _GAP)
    _small_sky(canvas, scene, moved(grid.spots, x, y), grid.zoom, seat)
    left = scene.sparks[seat] if scene.sparks else None
    if left is not None:
        level = y + max(spot[1] for spot in grid.spots.values()) + _SPARKS_DROP
        canvas.text((centre[0], level), count(left, "spark"), _TEXT_SIZE, INK, align=0.5, room=grid.width - _GAP)


def _fate(standing: Standing | None, seat: int) -> tuple[str, str] | None:
    """A word and its colour."""
    if standing is None:
        return None
    if seat in standing.tokens:
        return "token", GOLD
    if seat not in standing.candidates:
        return None
    return ("candidate" if len(standing.candidates) == 1 else "at risk"), palette.DANGER


def _edge_word(canvas: Canvas, centre: XY, word: str, colour: str) -> None:
    canvas.box(centre, (text_width(word, _TEXT_SIZE) + 2 * _PADDING, _EDGE_WORD_HEIGHT), 16, colour)
    canvas.text(centre, word, _TEXT_SIZE, NIGHT, align=0.5)


def _small_sky(canvas: Canvas, scene: Scene, spots: Spots, zoom: float, seat: int) -> None:
    for a, b in scene.sky.links:
        if seat in geometry.link_owners(scene.owners, (a, b)):
            marks.strand(canvas, spots[a], spots[b], 4.5 * zoom, seat)
    colour = palette.colour_of(seat)
    for star, spot in spots.items():
        if seat in scene.gained(star):
            canvas.disc(spot, 11 * zoom, palette.HIGHLIGHT)
            canvas.disc(spot, 8 * zoom, palette.PANEL)
        if seat in scene.owners.get(star, ()):
            canvas.disc(spot, 7 * zoom, colour)
            if palette.is_dotted(seat):
                canvas.disc(spot, 3 * zoom, palette.PANEL)
        elif seat in scene.lost(star):
            marks.cross(canvas, spot, 7 * zoom, 4 * zoom, palette.HIGHLIGHT)
        else:
            canvas.disc(spot, 3 * zoom, palette.QUIET_LINK)
