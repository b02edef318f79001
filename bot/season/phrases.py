"""Players' names in running text, safe to put in a post, and writing to a player."""

from collections.abc import Iterable, Iterator

from bot.audience import confessional
from bot.game import Player
from bot.post import Post, Row
from bot.season.record import Record
from bot.text import listed, plain


def short(player: Player | None) -> str:
    return plain(player.short_name) if player else "nobody"


def bold(player: Player | None) -> str:
    return f"**{short(player)}**" if player else "nobody"


def names(players: Iterable[Player], last: str = "and") -> str:
    return listed(map(short, players), last) or "nobody"


def server(record: Record) -> str:
    return plain(record.opened.server_name)


def to_player(player: Player | None, text: str, rows: tuple[Row, ...] = ()) -> Iterator[Post]:
    if player and player.account:
        yield Post(to=confessional(player.account), text=text, rows=rows, follows_announcements=True)
