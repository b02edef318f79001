"""What a player's private message leads to, besides a receipt: the hosts' copy, and notes on what did not count."""

from bot.audience import HOST_LOG
from bot.confessionals import to_thread
from bot.game import Player
from bot.games.stars.posts import elimination
from bot.games.stars.posts.addresses import to_hosts
from bot.games.stars.rules.bids import Slip
from bot.games.stars.views import PublicView
from bot.post import Post, SealedPost
from bot.text import lines, plain


def diary_note(note: str) -> SealedPost:
    return SealedPost(text=f"📓 {note}")


def not_placed(player: Player, reason: str) -> SealedPost:
    return to_thread(player, f"❌ **{plain(player.name)}**'s slip was not placed. {reason}")


def vote_not_counted(player: Player) -> SealedPost:
    return to_thread(player, "❓ A typed vote is not counted, so I showed them the ballot.")


def came_late(name: str) -> Post:
    """Not sealed, or nobody might learn of it. It says nothing of the slip."""
    return Post(
        to=HOST_LOG,
        text=f"⚠️ A slip that **{plain(name)}** sent in time reached me after the reveal, and is not placed.",
    )


def how_to_add(slip: Slip, round: int, number: int) -> SealedPost:
    return to_hosts(f"To add it: `/host amend round:{round} slip:{number} bids:{slip}`")


def ballot(view: PublicView, note: str | None = None) -> SealedPost:
    return SealedPost(text=lines(note, elimination.ballot_question(view)), rows=elimination.ballot_buttons(view))
