"""The words for diaries, questions and hosts' answers."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.audience import ANNOUNCEMENTS, HOST_LOG, confessional, diaries
from bot.confessionals import to_thread
from bot.post import Button, Post, SealedPost, control
from bot.talk.events import Asked, Called, Host, Said, Withdrew, Wrote
from bot.talk.state import Cast
from bot.text import clean, count, lines, plain, quote

_LONGEST_CALL = 600
"""Escaped and quoted, it must fit in one message with its ping. The player's thread has all of it."""
_LONGEST_IN_STATUS = 200
_MOST_IN_STATUS = 5
PASSED_ON = "🙋 I have passed that to the hosts who aren't playing. Any answer will arrive here."
_UNSEEN_CALL = "🙋 Somebody is asking for a host. A host with no seat can read it in `/host status`."


def announce(cast: Cast, event: Said) -> Iterator[SealedPost]:
    match event:
        case Asked():
            button = Button(label="Ask the hosts", id=control("ask", cast.id, event.number), style="primary")
            yield SealedPost(text="❔ If you want a host's answer, tap to send them your message.", rows=((button,),))
            yield to_thread(cast.players[event.seat], "❔ I offered to pass that on to you.")
        case Called():
            yield from _called(cast, event)
        case Withdrew():
            yield SealedPost(
                text="📓 The spectators won't see that entry now. To show them a new version, send it again."
            )


def _called(cast: Cast, call: Called) -> Iterator[SealedPost]:
    yield SealedPost(text=PASSED_ON)
    yield to_thread(cast.players[call.seat], "🙋 I passed their message on to you, in the log.")
    buttons = (
        Button(label="Reply", id=control("reply", cast.id, call.account), style="primary"),
        Button(label="Rule for all", id=control("ruling", cast.id, call.account)),
    )
    yield SealedPost(
        to=HOST_LOG,
        text=lines(f"🙋 **{cast.name(call.seat)}** writes to you:", quote(_cut(call.text, _LONGEST_CALL))),
        rows=(buttons,),
        pings_hosts=call.pings,
        if_withheld=_UNSEEN_CALL if call.pings else None,
    )


def unanswered(cast: Cast, calls: Sequence[Called]) -> Iterator[str]:
    """For a host's status."""
    if calls:
        yield f"**{count(len(calls), 'call')} not answered yet.** Use `/host reply`."
    for call in calls[-_MOST_IN_STATUS:]:
        yield f"🙋 {cast.name(call.seat)}: {plain(_cut(call.text, _LONGEST_IN_STATUS))}"


def answer(cast: Cast, seat: int, by: Host, text: str, *, ruling: bool) -> Iterator[Post]:
    host = f"**{plain(by.name)}**"
    how = "has ruled for everyone" if ruling else "answers"
    words = lines(f"🎙️ {host}, a host in {plain(cast.server_name)}, {how}:", quote(text))
    yield SealedPost(to=confessional(cast.players[seat].account or 0), text=words)
    yield to_thread(cast.players[seat], lines(f"🎙️ {host} {how}, to **{cast.name(seat)}**:", quote(text)))
    if ruling:
        yield from announced(by, text)
    else:
        yield SealedPost(text=f"Sent to {cast.name(seat)}'s confessional, with your name.")


def announced(by: Host, text: str) -> Iterator[Post]:
    """A ruling. It is given neither the question nor who asked."""
    yield Post(to=ANNOUNCEMENTS, text=lines(f"⚖️ **A ruling for everyone, by {plain(by.name)}**", quote(text)))
    yield Post(text="The ruling is in announcements. It does not say who asked.")


def for_spectators(channel: int | None, when: str, entries: Sequence[Wrote]) -> Iterator[SealedPost]:
    """Sealed all the same: no player may read it."""
    by_writer = groupby(sorted(entries, key=lambda entry: entry.name), key=lambda entry: entry.name)
    pages = [f"**{plain(name)}**\n" + "\n\n".join(quote(entry.text) for entry in own) for name, own in by_writer]
    if channel and entries:
        yield SealedPost(to=diaries(channel), text="\n\n".join([f"## Diaries from {when}", *pages]))


def _cut(text: str, longest: int) -> str:
    one_line = clean(text)
    return one_line if len(one_line) <= longest else f"{one_line[:longest]}…"
