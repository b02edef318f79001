"""What a player is told once the match is over."""

from bot.games.stars.views import PublicView
from bot.post import SealedPost
from bot.text import lines, plain


def what_is_next(view: PublicView, seat: int) -> str:
    """Once the match is over. It may be said long after, so it holds wherever the episode has got to."""
    candidate = view.ended.candidate if view.ended else None
    if candidate == seat:
        return (
            "**After the match,** you pick an opponent for the Death Match, from those with no token. "
            "Whatever you write here goes to the hosts."
        )
    stays_open = "This confessional stays open, and the hosts still read it."
    if candidate is None:
        return f"**After the match,** the hosts will say what follows. {stays_open}"
    return f"**After the match,** {view.name(candidate)} picks an opponent for the Death Match. {stays_open}"


def heard_after_the_match(view: PublicView, seat: int) -> SealedPost:
    over = f"📓 The match in {plain(view.server_name)} is over, and that went to its hosts."
    return SealedPost(text=lines(over, what_is_next(view, seat)))
