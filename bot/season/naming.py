"""Players' names in running text, safe to put in a post."""

from collections.abc import Iterable

from bot.game import Player
from bot.text import listed, plain


def short(player: Player | None) -> str:
    return plain(player.short_name) if player else "nobody"


def bold(player: Player | None) -> str:
    return f"**{short(player)}**" if player else "nobody"


def names(players: Iterable[Player], last: str = "and") -> str:
    return listed(map(short, players), last) or "nobody"
