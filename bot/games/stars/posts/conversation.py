"""The words for diaries, questions and hosts' answers."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.audience import ANNOUNCEMENTS, HOST_LOG, diaries
from bot.confessionals import to_thread
from bot.games.stars.posts.addresses import to_seats
from bot.games.stars.rules.events import Asked, Called, Host, Wrote
from bot.games.stars.views import HostView, PublicView
from bot.post import Button, Post, SealedPost, control
from bot.text import clean, count, lines, plain, quote

_LONGEST_CALL = 600
"""Escaped and quoted, it must fit in one message with its ping. The player's thread has all of it."""
_LONGEST_IN_STATUS = 200
_MOST_IN_STATUS = 5
_UNSEEN_CALL = "🙋 Somebody is asking for a host. A host with no seat can read it in `/host status`."


def may_ask(view: PublicView, asked: Asked) -> Iterator[SealedPost]:
    button = Button(label="Ask the hosts", id=control("ask", view.id, asked.number), style="primary")
    yield SealedPost(text="❔ If you want a host's answer, tap to send them your message.", rows=((button,),))
    yield to_thread(view.players[asked.seat], "❔ I offered to pass that on to you.")


def called(view: PublicView, call: Called) -> Iterator[SealedPost]:
    yield SealedPost(text="🙋 I have passed that to the hosts who aren't playing. Any answer will arrive here.")
    yield to_thread(view.players[call.seat], "🙋 I passed their message on to you, in the log.")
    buttons = (
        Button(label="Reply", id=control("reply", view.id, call.account), style="primary"),
        Button(label="Rule for all", id=control("ruling", view.id, call.account)),
    )
    yield SealedPost(
        to=HOST_LOG,
        text=lines(f"🙋 **{view.name(call.seat)}** writes to you:", quote(_cut(call.text, _LONGEST_CALL))),
        rows=(buttons,),
        pings_hosts=call.pings,
        if_withheld=_UNSEEN_CALL if call.pings else None,
    )


def unanswered(view: HostView) -> Iterator[str]:
    """For a host's status."""
    calls = view.sealed.calls if view.sealed else ()
    if calls:
        yield f"**{count(len(calls), 'call')} not answered yet.** Use `/host reply`."
    for call in calls[-_MOST_IN_STATUS:]:
        yield f"🙋 {view.public.name(call.seat)}: {plain(_cut(call.text, _LONGEST_IN_STATUS))}"


def answer(view: PublicView, seat: int, by: Host, text: str, *, ruling: bool) -> Iterator[Post]:
    host = f"**{plain(by.name)}**"
    how = "has ruled for everyone" if ruling else "answers"
    yield from to_seats(view, [seat], lines(f"🎙️ {host}, a host in {plain(view.server_name)}, {how}:", quote(text)))
    yield to_thread(view.players[seat], lines(f"🎙️ {host} {how}, to **{view.name(seat)}**:", quote(text)))
    if ruling:
        yield from announced(by, text)
    else:
        yield SealedPost(text=f"Sent to {view.name(seat)}'s confessional, with your name.")


def announced(by: Host, text: str) -> Iterator[Post]:
    """A ruling. It is given neither the question nor who asked."""
    yield Post(to=ANNOUNCEMENTS, text=lines(f"⚖️ **A ruling for everyone, by {plain(by.name)}**", quote(text)))
    yield Post(text="The ruling is in announcements. It does not say who asked.")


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


def withdrawn() -> SealedPost:
    return SealedPost(text="📓 The spectators won't see that entry now. To show them a new version, send it again.")


def for_spectators(channel: int, round: int, entries: Sequence[Wrote]) -> SealedPost:
    """Sealed all the same: no player may read it."""
    by_writer = groupby(sorted(entries, key=lambda entry: entry.name), key=lambda entry: entry.name)
    pages = [f"**{plain(name)}**\n" + "\n\n".join(quote(entry.text) for entry in own) for name, own in by_writer]
    return SealedPost(to=diaries(channel), text="\n\n".join([f"## Diaries from round {round}", *pages]))


def _cut(text: str, longest: int) -> str:
    one_line = clean(text)
    return one_line if len(one_line) <= longest else f"{one_line[:longest]}…"
