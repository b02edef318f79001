"""The board as a toy on a table, with its gauges and the players' hands."""

from bot.games.saturn.picture.painting import draw
from bot.games.saturn.picture.scene import BANDS, HINGES, Scene, reading

__all__ = ["BANDS", "HINGES", "Scene", "draw", "reading"]
