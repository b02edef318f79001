"""Where a match's posts can go, besides announcements."""

from collections.abc import Iterable, Iterator

from bot.audience import HOST_LOG
from bot.confessionals import to_players
from bot.games.stars.views import PublicView
from bot.post import Row, SealedPost
from bot.text import lines, plain


def to_hosts(text: str) -> SealedPost:
    """For the hosts who have no seat."""
    return SealedPost(to=HOST_LOG, text=text)


def to_seats(view: PublicView, seats: Iterable[int], post: SealedPost) -> Iterator[SealedPost]:
    return to_players((view.players[seat] for seat in seats), post)


def told(view: PublicView, seat: int, *notice: str | None, rows: tuple[Row, ...] = ()) -> Iterator[SealedPost]:
    """News that they did not ask for, so it names its server."""
    return to_seats(view, [seat], SealedPost(text=in_server(view, lines(*notice)), rows=rows))


def in_server(view: PublicView, notice: str) -> str:
    return f"**In {plain(view.server_name)}:** {notice}"
