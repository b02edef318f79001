"""The season at a glance: players down, episodes across, and garnets at the side."""

from collections.abc import Iterator, Mapping
from typing import Literal

from bot.canvas import FAINT, GOLD, INK, MUTED, NIGHT, WIDTH, Canvas, drawn_name, text_width
from bot.game import Model, Player
from bot.post import Picture
from bot.season.episode import Episode, Stage, among, same
from bot.season.overview import Season
from bot.season.record import episode_of
from bot.text import count, listed

Cell = Literal["won", "safe", "Death Match", "out", ""]
_LOOKS: dict[Cell, tuple[str, str, str]] = {
    "won": ("W", GOLD, NIGHT),
    "safe": ("S", FAINT, INK),
    "Death Match": ("D", "#6ec6ff", NIGHT),
    "out": ("X", "#ff8a80", NIGHT),
}
"""A letter, so that colour is never needed, then the cell's colour and the letter's."""
_MARGIN = 24
_TOP = 200
_ROW = 72
_TEXT = 40
_NAMES = 300
_GARNETS = 130
_WIDEST_CELL = 110


class Row(Model):
    name: str
    cells: tuple[Cell, ...]
    garnets: int | None


class Chart(Model):
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


def of(season: Season, balances: Mapping[int, int]) -> Picture:
    """Those who are left come first, and then the others, from the last to leave."""
    left = sorted(
        season.roster, key=lambda each: (not same(each, season.champion), -balances.get(each.account or 0, 0))
    )
    players = list(left)
    for departure in reversed(season.record.departures):
        if not among(departure.player, players):
            players.append(departure.player)
    episodes = season.episodes
    rows = tuple(
        Row(
            name=drawn_name(player),
            cells=tuple(_cell(season, episode, player) for episode in episodes),
            garnets=balances.get(player.account, 0) if player.account and player in left else None,
        )
        for player in players
    )
    columns = tuple("F" if episode.finalists else str(episode.number) for episode in episodes)
    chart = Chart(title=f"Season {season.number}", columns=columns, rows=rows)
    return Picture(game="season", filename="season.png", alt=" ".join(_described(chart)), scene=chart.model_dump())


def _cell(season: Season, episode: Episode, player: Player) -> Cell:
    if episode.champion and among(player, episode.finalists):
        return "won" if same(player, episode.champion) else "out"
    gone_after = _gone_after(season, player)
    if same(player, episode.loser) or gone_after == episode.id:
        return "out"
    if episode.stage is Stage.MAIN_MATCH or episode.finalists or (gone_after is not None and gone_after < episode.id):
        return ""
    if among(player, (episode.candidate, episode.opponent, episode.winner)) and episode.stage is not Stage.RESULT:
        return "Death Match"
    if episode.result and among(player, episode.result.tokens):
        return "won"
    players = episode.result.players if episode.result else episode.roster
    came_later = players and not among(player, players)
    is_undecided = episode == season.latest and episode.stage is not Stage.OVER and not episode.opponent
    if came_later or (is_undecided and not among(player, episode.given)):
        return ""
    return "safe"


def _gone_after(season: Season, player: Player) -> int | None:
    """The id of the episode in or after which they left for good. Whoever left before the first is out in that."""
    own = [each for each in season.record.departures if same(each.player, player)]
    if not season.is_out(player):
        return None
    ids = [episode.id for episode in season.episodes]
    return max((id for id in ids if id <= episode_of(own[-1])), default=ids[0])


def _described(chart: Chart) -> Iterator[str]:
    yield f"{chart.title}, by episode."
    columns = ["the final" if column == "F" else column for column in chart.columns]
    for row in chart.rows:
        facts = []
        for kind in ("won", "Death Match", "out"):
            where = [column for column, cell in zip(columns, row.cells, strict=True) if cell == kind]
            if where:
                facts.append(f"{kind} in {listed(where)}")
        if row.garnets is not None:
            facts.append(count(row.garnets, "garnet"))
        yield f"{row.name}: {', '.join(facts) or 'no win or Death Match'}."


def draw(picture: Picture) -> bytes:
    chart = Chart.model_validate(picture.scene)
    canvas = Canvas(_TOP + _ROW * (len(chart.rows) + 1) + _MARGIN)
    room = WIDTH - 2 * _MARGIN - _GARNETS
    width = min(_WIDEST_CELL, (room - _NAMES) / max(1, len(chart.columns)))
    names = min(room - width * len(chart.columns), 1.5 * _NAMES)
    middles = [_MARGIN + names + width * (place + 0.5) for place in range(len(chart.columns))]
    canvas.text((_MARGIN, 56), chart.title, 56)
    canvas.text((_MARGIN, _TOP - _ROW), "Episode", _TEXT, MUTED)
    canvas.text((WIDTH - _MARGIN, _TOP - _ROW), "♦", _TEXT, MUTED, align=1)
    for middle, column in zip(middles, chart.columns, strict=True):
        canvas.text((middle, _TOP - _ROW), column, min(_TEXT, 0.58 * width), MUTED, align=0.5)
    for place, row in enumerate(chart.rows):
        y = _TOP + _ROW * place
        canvas.text((_MARGIN, y), row.name, _TEXT, MUTED if "out" in row.cells else INK, room=names - 12)
        for middle, cell in zip(middles, row.cells, strict=True):
            _draw_cell(canvas, (middle, y), width, cell)
        if row.garnets is not None:
            canvas.text((WIDTH - _MARGIN, y), str(row.garnets), _TEXT, align=1, room=_GARNETS)
    _draw_key(canvas, _TOP + _ROW * len(chart.rows) + _MARGIN)
    return canvas.png()


def _draw_cell(canvas: Canvas, middle: tuple[float, float], width: float, cell: Cell) -> None:
    if cell:
        letter, colour, ink = _LOOKS[cell]
        canvas.box(middle, (width - 6, _ROW - 8), 10, colour)
        canvas.text(middle, letter, min(_TEXT, 0.75 * width), ink, align=0.5)


def _draw_key(canvas: Canvas, y: float) -> None:
    x = float(_MARGIN)
    for cell in _LOOKS:
        _draw_cell(canvas, (x + 28, y), 58, cell)
        canvas.text((x + 64, y), cell, 34, MUTED)
        x += 88 + text_width(cell, 34)
    canvas.text((WIDTH - _MARGIN, y), "♦ garnets", 34, MUTED, align=1)
