"""What is said of a match. Whatever is handed a submission before its round is published gives a `SealedPost`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot import confessionals
from bot.audience import ANNOUNCEMENTS, HOST_LOG, REPLY
from bot.confessionals import receipt_for, to_players, to_thread
from bot.downtime import apology
from bot.games.hosted.rules import events as e
from bot.games.hosted.views import LONGEST, Round, View
from bot.main_match import CHECK, REFRESH, RESULT
from bot.players import introduced
from bot.post import Button, Post, Row, SealedPost, control, rows_of
from bot.text import lines, listed, plain, quote, spreadsheet, when

Sent = Mapping[int, e.Submitted]
"""One round's submissions, by seat."""
HOW = "Tap Submit, or send `submit` and your answer in your confessional. A later one replaces the earlier."
_MOST_TO_PUBLISH = 10
_DIARIES_ARE_SHARED = (
    "- **Spectators read your diary** when a round closes or the match ends. They never get your submissions, "
    "questions or what you say to the hosts. To keep an entry from them, put the word `private` in it."
)
_CLOCK_NEWS = {
    "moved": "🕘 The deadline moves.",
    "paused": "⏸️ The clock stops. Submissions are still taken, and nothing closes by itself.",
    "resumed": "▶️ The clock runs again, with the time that was left.",
}
TO_REACH_A_HOST = "- To reach a host, start a message in your confessional with `hosts`."


def clock(view: View) -> str:
    round = view.round
    if view.is_over:
        return "The Main Match is over. `/season standings` shows what follows."
    if round is None or not round.is_open:
        return "No round of submissions is open."
    if round.paused:
        return f"Round {round.number} is open, and the clock is paused."
    return f"Round {round.number} closes {when(round.deadline) if round.deadline else 'when a host closes it'}."


def account(view: View, event: e.Clocked | e.Closed | e.Cancelled) -> str:
    """For the preview, the host log and the players alike."""
    if isinstance(event, e.Cancelled):
        return "🛑 The match is cancelled, with no result. Sealed submissions stay sealed."
    if isinstance(event, e.Closed):
        return f"🔒 Round {view.round.number if view.round else ''} has closed, and the hosts have the submissions."
    schedule = f" From now on, rounds close {event.schedule}." if event.schedule else ""
    news = apology(event.away) if event.how == "offline" else _CLOCK_NEWS[event.how]
    return f"{news} {clock(view)}{schedule}"


def told(view: View, event: e.Clocked | e.Closed | e.Cancelled) -> Iterator[Post]:
    text = lines(account(view, event), event.by.signature if event.by else None)
    yield Post(to=ANNOUNCEMENTS, text=text)
    yield Post(to=HOST_LOG, text=text)
    if not isinstance(event, e.Closed):
        yield from to_players(view.cast.players, SealedPost(text=text))


def started(view: View, event: e.Started) -> Iterator[Post]:
    names = introduced(event.players)
    yield Post(to=ANNOUNCEMENTS, text=lines(f"# {plain(view.name)}", f"The Main Match begins, for {names}."))
    yield Post(to=HOST_LOG, text=f"🎲 **{plain(view.name)}** has started. {event.by.signature}")
    yield confessionals.opening(event.players)
    welcome = lines(
        "## Your confessional",
        f"You are playing **{plain(view.name)}** in **{plain(event.server_name)}**. The hosts explain it and score it.",
        "- If they ask for sealed submissions, I'll tell you here.",
        "- Anything else that you write is your diary. **All of it is copied to the hosts** who aren't playing.",
        _DIARIES_ARE_SHARED if event.diaries else None,
        "- To reach a host, start with `hosts`.",
    )
    yield from to_players(event.players, SealedPost(text=welcome))


def opened(view: View, event: e.Opened) -> Iterator[Post]:
    text = lines(f"## {plain(view.name)}, round {event.round}", quote(event.text), f"**{clock(view)}**", f"-# {HOW}")
    yield Post(to=ANNOUNCEMENTS, text=text, rows=_submit_button(view), pings_cast=True)
    yield Post(to=HOST_LOG, text=f"📝 {clock(view)} {event.by.signature}")
    yield from to_players(view.cast.players, SealedPost(text=text, rows=_submit_button(view)))


def reminders(view: View, seats: Iterable[int]) -> Iterator[SealedPost]:
    text = f"⏰ You have submitted nothing for **{plain(view.name)}**. {clock(view)}"
    return to_players((view.cast.players[seat] for seat in seats), SealedPost(text=text, rows=_submit_button(view)))


def entered(view: View, event: e.Submitted, *, replaces: bool) -> str:
    instead = ", in place of the earlier one" if replaces else ""
    return lines(
        f"✍️ This is entered for **{view.cast.name(event.seat)}** in round {event.round}{instead}:", quote(event.text)
    )


def receipt(view: View, event: e.Submitted, *, replaces: bool) -> Iterator[SealedPost]:
    player = view.cast.players[event.seat]
    instead = ", in place of the earlier one" if replaces else ""
    signature = event.by.signature if event.by else None
    headline = f"✅ **Submitted** for round {event.round}{instead}:"
    said = lines(headline, quote(event.text), signature)
    yield from receipt_for(player, lines(said, clock(view)))
    yield to_thread(player, said)


def offer(view: View, event: e.Offered) -> SealedPost:
    button = Button(label="Submit this", id=control("submit.offer", view.cast.id, event.message), style="primary")
    text = lines(
        "📓 That is **not submitted**. If this is your answer, tap the button:", quote(event.text), clock(view)
    )
    return SealedPost(text=text, rows=((button,),))


def too_long_to_offer() -> SealedPost:
    return SealedPost(text=f"📓 That is **not submitted**. A submission can have {LONGEST:,} characters at most.")


def refusal(view: View, seat: int, reason: str, standing: e.Submitted | None, *, is_late: bool) -> Iterator[Post]:
    yield SealedPost(text=lines(f"❌ **Not submitted.** {reason}", "Your earlier one stands." if standing else None))
    yield to_thread(view.cast.players[seat], f"❌ That was not submitted. {reason}")
    if is_late:  # not sealed, or nobody might learn of it
        text = (
            f"⚠️ **{view.cast.name(seat)}** submitted in time, but it reached me after the close. `/host bid` adds it."
        )
        yield Post(to=HOST_LOG, text=text, pings_hosts=True)


def own_status(view: View, own: e.Submitted | None) -> SealedPost:
    said = [f"## {plain(view.name)}", clock(view)]
    if view.round and not view.is_over:
        said += [f"Round {view.round.number} asks:", quote(view.round.prompt)]
        said += ["You have submitted:", quote(own.text)] if own else ["You have submitted nothing."]
    if view.round and view.round.is_open:
        return SealedPost(text=lines(*said, f"-# {HOW}"), rows=_submit_button(view))
    return SealedPost(text=lines(*said))


def for_hosts(view: View, round: Round, sent: Sent) -> SealedPost:
    return SealedPost(
        to=HOST_LOG,
        text=lines(f"## Round {round.number}'s submissions", *_listing(view, sent, with_times=True)),
        files={f"round-{round.number}.csv": sheet(view, {round.number: sent})},
        rows=((_publish_button(view, round),),),
        pings_hosts=True,
        if_withheld=f"🔒 Round {round.number} has closed. A host with no seat gets it from `/host export`.",
    )


def published(view: View, round: Round, sent: Sent, event: e.Published) -> Iterator[Post]:
    heading = f"## {plain(view.name)}, round {round.number}: the submissions"
    yield Post(to=ANNOUNCEMENTS, text=lines(heading, *_listing(view, sent, with_times=False)))
    for to in (REPLY, HOST_LOG):
        yield Post(to=to, text=f"📣 Round {round.number}'s submissions are published. {event.by.signature}")


def _listing(view: View, sent: Sent, *, with_times: bool) -> Iterator[str]:
    for seat, each in sorted(sent.items()):
        time = f" · <t:{int(each.sent.timestamp())}:f>" if with_times else ""
        by = f" · entered by {plain(each.by.name)}" if each.by else ""
        yield f"**{view.cast.name(seat)}**{time}{by}\n{quote(each.text)}"
    silent = [view.cast.name(seat) for seat in range(len(view.cast.players)) if seat not in sent]
    if silent:
        yield f"Nothing from {listed(silent)}."


def sheet(view: View, rounds: Mapping[int, Sent]) -> str:
    rows: list[Sequence[object]] = [("round", "player", "sent (UTC)", "submission", "entered by")]
    for number, sent in rounds.items():
        for seat, player in enumerate(view.cast.players):
            each = sent.get(seat)
            said = (
                (f"{each.sent:%Y-%m-%d %H:%M:%S}", each.text, each.by.name if each.by else "") if each else ("", "", "")
            )
            rows.append((number, player.name, *said))
    return spreadsheet(rows)


def panel(view: View, missing: Sequence[int], sent: Sent | None, stage: str, stuck: list[str]) -> SealedPost:
    """A host who has a stake is given no submissions, and learns only who is missing."""
    round = view.round
    said = [f"## {plain(view.name)}", clock(view)]
    if round and round.is_open:
        said.append(f"⏳ Missing: {listed(map(view.cast.name, missing))}." if missing else "✅ Everyone has submitted.")
        steps = {"Close now": "close", "Resume": "resume"} if round.paused else {"Close now": "close", "Pause": "pause"}
        buttons = [
            Button(label=label, id=control("hosted", step, view.cast.id, stage), style="primary")
            for label, step in steps.items()
        ]
    else:
        said.append("**Next:** `/season collect` opens a round, and `/season result` ends the match.")
        buttons = [Button(label="Collect submissions", id=control("collect"), style="primary"), RESULT]
    unpublished = [_publish_button(view, each) for each in view.rounds if not each.is_open and not each.is_published]
    if round and sent:
        said += [f"### Round {round.number}", *_listing(view, sent, with_times=True)]
    return SealedPost(
        text=lines(*said, *stuck), rows=rows_of([*buttons, REFRESH, CHECK, *unpublished[-_MOST_TO_PUBLISH:]])
    )


def _submit_button(view: View) -> tuple[Row, ...]:
    assert view.round
    return ((Button(label="Submit", id=control("submit", view.cast.id, view.round.number), style="primary"),),)


def _publish_button(view: View, round: Round) -> Button:
    return Button(
        label=f"Publish round {round.number}", id=control("publish", view.cast.id, round.number), style="danger"
    )


def for_a_player(view: View) -> str:
    return lines(
        f"## {plain(view.name)}",
        "The hosts run and score this match.",
        f"- They may ask for a sealed answer. {HOW}",
        "- `/status` shows what is asked, and what you have submitted.",
        TO_REACH_A_HOST,
    )


def for_a_watcher(view: View) -> str:
    return lines(f"## {plain(view.name)}", "The hosts run and score this match. Follow it in the announcements.")
