"""What any Main Match does with a player's private message: the hosts get a copy, and an edit changes nothing."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Literal

from bot.audience import HOST_LOG, confessional
from bot.game import Model, Player
from bot.post import Row, SealedPost, Thread, Upload
from bot.text import lines, plain, quote

STAYS_OPEN = timedelta(days=30)
"""How long a confessional outlasts its match, unless its player is seated in another."""
MOST_PICTURES = 4
MOST_PICTURE_BYTES = 8_000_000
"""For one message. Discord takes 10 MiB."""
LARGE_CAST = 10
"""With more players, the guard's check takes so many requests that a burst of copies has to share one."""
DIARIES_ARE_SHARED = (
    "- **Spectators read your diary** after each round's reveal, but never your slips, votes or questions. "
    "To keep an entry from them, put the word `private` in it."
)
DECLINE = "Decline this seat"
PRIVACY = "-# `/privacy` says what I keep about you."
NOT_WRITTEN_TO = (
    "That player has declined their seat, and I promised not to write to them, so nothing was sent. "
    "Write to them yourself."
)
_STAND_INS = Thread(account=0, name="The stand-ins")


class Message(Model):
    """It is stored while "which server?" waits: add fields with defaults, and never rename one."""

    verb: Literal["hear"] = "hear"
    text: str
    meant: bool = False
    """It is the text of a command, such as `/bid`."""
    edited: bool = False
    files: tuple[str, ...] = ()
    """The names of all that was attached."""
    pictures: tuple[Upload, ...] = ()
    """Those that are passed on."""
    message: int | None = None
    forwarded: bool = False
    withdrawn: bool = False
    """It was edited or deleted while "which server?" waited."""
    in_channel: bool = False
    is_seen: bool = False
    """The hosts can read it where it is, so they need no copy."""
    is_aside: bool = False
    """It answers or mentions a person, so it is not for the bot, unless it is surely a bid."""


def to_players(players: Iterable[Player], post: SealedPost) -> Iterator[SealedPost]:
    """For the confessional of each who is a person."""
    for player in players:
        if player.account is not None:
            yield post.addressed(confessional(player.account))


def receipt_for(player: Player, text: str, rows: tuple[Row, ...] = ()) -> Iterator[SealedPost]:
    """A post that stays in the confessional, and also answers the command that caused it."""
    return to_players([player], SealedPost(text=text, rows=rows, receipt=True, headline="Saved. Your receipt follows."))


def to_thread(player: Player, text: str, uploads: tuple[Upload, ...] = ()) -> SealedPost:
    """For the hosts who have no stake, where it needs nothing of them. It goes in that player's thread."""
    thread = Thread(account=player.account, name=player.name) if player.account else _STAND_INS
    return SealedPost(to=HOST_LOG, text=text, thread=thread, uploads=uploads)


def opening(players: Iterable[Player]) -> SealedPost:
    """A large cast's threads are opened now, since opening them in a burst would outlast its check."""
    threads = tuple(Thread(account=player.account, name=player.name) for player in players if player.account)
    text = "Confessionals are copied here, in a thread for each player. Keep this channel hidden from the players."
    return SealedPost(to=HOST_LOG, text=text, opens_threads=threads if len(threads) > LARGE_CAST else ())


def copied(player: Player, message: Message) -> Iterator[SealedPost]:
    if message.is_seen:
        return
    attached = f"-# Attached: {plain(', '.join(message.files))}" if message.files else None
    how = " forwarded a message" if message.forwarded else ""
    yield to_thread(player, lines(f"💬 **{plain(player.name)}**{how}", quote(message.text), attached), message.pictures)
    if len(message.files) > len(message.pictures):
        limit = f"up to {MOST_PICTURES} pictures a message, {MOST_PICTURE_BYTES // 1_000_000} MB in all"
        yield SealedPost(text=f"📎 I pass on {limit}. Of anything else the hosts get only the name. Type any bids.")
    elif message.pictures:
        yield SealedPost(text="📎 That goes to the hosts. I can't read pictures, so type any bids.")


def changed(player: Player | None, text: str | None) -> Iterator[SealedPost]:
    """An edit, or with no text, a deletion. With no player, the hosts get no copy."""
    what = "Deleting" if text is None else "Editing"
    yield SealedPost(
        text=f"{what} a message never places or changes a bid or a submission. `/status` shows what is placed."
    )
    if player and text is not None:
        yield to_thread(player, lines(f"💬 **{plain(player.name)}** edited a message", quote(text)))
