"""Where a match's posts can go, besides announcements."""

from collections.abc import Iterable, Iterator

from bot.audience import HOST_LOG, confessional
from bot.games.stars.views import PublicView
from bot.post import Row, SealedPost

_RECEIPT_FOLLOWS = "Saved. Your receipt follows."


def to_hosts(text: str) -> SealedPost:
    """For the hosts who have no seat."""
    return SealedPost(to=HOST_LOG, text=text)


def to_seats(view: PublicView, seats: Iterable[int], post: SealedPost) -> Iterator[SealedPost]:
    """For the confessional of each of these seats that a person holds."""
    for seat in seats:
        account = view.players[seat].account
        if account is not None:
            yield post.addressed(confessional(account))


def receipt_for(view: PublicView, seat: int, text: str, rows: tuple[Row, ...] = ()) -> Iterator[SealedPost]:
    """A post that stays in the seat's confessional, and also answers the command that caused it."""
    return to_seats(view, [seat], SealedPost(text=text, rows=rows, receipt=True, headline=_RECEIPT_FOLLOWS))
