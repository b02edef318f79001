"""The colours of the sky. No player is white, which is kept for proofs and for what has just changed."""

from bot.canvas import INK

PLAYERS = (
    "#ff6b6b",
    "#4aaeff",
    "#ffe04d",
    "#3ddc84",
    "#ad8bff",
    "#ff9d3c",
    "#ff9ee0",
    "#62f0f0",
    "#b4c94a",
    "#c9a28a",
)
HIGHLIGHT = INK
LINK = "#6f7db8"
"""A link that nobody owns."""
QUIET_LINK = "#4a568c"
"""The same, behind one player's constellation."""
EMPTY_SLOT = "#7f8cc4"
PANEL = "#1a2248"
DANGER = "#ff8f8f"


def colour_of(seat: int) -> str:
    return PLAYERS[seat % len(PLAYERS)]


def is_dotted(seat: int) -> bool:
    """More than ten colours can't be told apart, so the second ten seats have dotted links and slots."""
    return seat // len(PLAYERS) % 2 == 1
