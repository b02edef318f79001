"""Who is told what about each event. This is the one place where a match's secrets are given an address."""

from collections.abc import Iterator

from bot.game import Event
from bot.games.stars import visibility
from bot.games.stars.posts import finale, host, opening, reveal, scenes, seat
from bot.games.stars.posts.common import clock, secret, signed, slip_text, to_seats
from bot.games.stars.posts.interventions import describe
from bot.games.stars.rules import events as e
from bot.games.stars.rules.bids import together
from bot.games.stars.rules.match import Match
from bot.post import ANNOUNCEMENTS, HOST_LOG, Post
from bot.text import lines, plain


def announce(before: Match, event: Event, after: Match) -> Iterator[Post]:
    if (
        account := describe(visibility.public(before), event, visibility.public(after))
        if _is_intervention(event)
        else None
    ):
        yield from _intervention(before, event, after, account)
    yield from _play(before, event, after)


def _is_intervention(event: Event) -> bool:
    return isinstance(event, e.DeadlineMoved) or getattr(event, "by", None) is not None


def _intervention(before: Match, event: Event, after: Match, account: str) -> Iterator[Post]:
    view, by = visibility.public(after), getattr(event, "by", None)
    text = lines(account, clock(view) if isinstance(event, e.Resumed) else None, signed(by) if by else None)
    told = f"**In {plain(view.server_name)}:** {text}"
    if isinstance(event, e.Placed | e.Struck):
        yield secret(text)
        outlook = seat.outlook(after.allowance(event.seat)) if isinstance(event, e.Struck) else []
        yield from to_seats(view, [event.seat], lines(told, *outlook))
        return
    yield Post(to=HOST_LOG, text=text)
    if isinstance(event, e.Amended):
        yield Post(
            to=ANNOUNCEMENTS,
            text=lines("## Correction", text, "### Owners now", *reveal.holdings(view)),
            picture=scenes.owners(view),
        )
        yield from reveal.auctions(view, "Correction", {*event.old.bids, *event.new.bids})
    else:
        yield Post(to=ANNOUNCEMENTS, text=text)
    if isinstance(event, e.Substituted):
        yield from to_seats(visibility.public(before), [event.seat], lines(told, "You are no longer in this match."))
        yield from opening.welcome(view, event.seat)
        status = seat.status(visibility.for_seat(after, event.seat))
        yield from to_seats(view, [event.seat], status.text, rows=status.rows)
        return
    for each in view.seats:
        void = before.slips_of(each) if before.round > after.round else ()
        returned = (
            f"Your round {before.round} slip, {slip_text(together(void))}, is no longer placed. Send it again then."
            if void
            else None
        )
        yield from to_seats(view, [each], lines(told, returned))


def _play(before: Match, event: Event, after: Match) -> Iterator[Post]:
    view = visibility.public(after)
    match event:
        case e.Started():
            yield Post(to=HOST_LOG, text=f"🌠 A match has started. {signed(event.by)}")
            yield from opening.started(view)
        case e.Placed():
            yield from seat.receipt(visibility.for_seat(after, event.seat), event)
        case e.Offered():
            yield from seat.offer(visibility.for_seat(after, event.seat), event)
        case e.SaidDone():
            yield from seat.done(visibility.for_seat(after, event.seat))
        case e.Reminded():
            for each in event.seats:
                yield from seat.reminder(visibility.for_seat(after, each))
        case e.Closed():
            yield from _closed(event, after)
        case e.Revealed():
            yield from reveal.revealed(view)
            yield from _logged(f"Round {event.reveal.round} is revealed.", event.by)
            # Their first entries were secret, and may have been withheld.
            for done in before.interventions:
                what = "entered" if isinstance(done, e.Placed) else "struck"
                yield from _logged(
                    f"In round {event.reveal.round}, a slip of {view.name(done.seat)}'s was {what} at "
                    f"<t:{int(done.at.timestamp())}:f>.",
                    done.by,
                )
        case _:
            yield from _finale(event, after)


def _closed(event: e.Closed, after: Match) -> Iterator[Post]:
    yield from _logged(f"Round {after.round} is closed by hand.", event.by)
    if event.held:
        yield Post(to=ANNOUNCEMENTS, text=f"🔒 Round {after.round} has closed. The host will reveal it soon.")
        yield Post(
            to=HOST_LOG,
            text=f"🔒 Round {after.round} waits for you. `/host status` shows it, and `/host reveal` publishes it.",
        )
        yield secret(lines(*host.review(visibility.for_host(after, None))))


def _finale(event: Event, after: Match) -> Iterator[Post]:
    view = visibility.public(after)
    match event:
        case e.Scored(keeps_vote=True):
            standing = lines("The amended result leaves the tie as it was.", *finale.verdicts(view, event.result))
            yield Post(to=ANNOUNCEMENTS, text=standing)
        case e.Shown() if after.result:
            yield from finale.step(view, after.result, event.step)
            yield from _logged(f'The finale goes on, from the step "{event.step}".', event.by)
        case e.BallotOpened():
            yield from finale.ballot(view)
        case e.Voted():
            yield from to_seats(
                view, [event.seat], f"✅ **Your vote for {view.name(event.candidate)} is counted.**", receipt=True
            )
            yield secret(f"🗳️ **{view.name(event.seat)}** voted for {view.name(event.candidate)}.")
        case e.BallotClosed():
            yield finale.tally(view, event)
            yield from _logged("The ballot is closed by hand.", event.by)
        case e.HostAsked():
            yield from finale.host_asked(view)
        case e.Ended():
            yield from finale.ended(view, event)
            yield from _logged(f"The tie is settled by a {event.how}.", event.by)
            yield Post(to=HOST_LOG, text="🏁 The match is over. `/host export` gives its bid log.")


def _logged(text: str, by: e.Host | None) -> Iterator[Post]:
    if by:
        yield Post(to=HOST_LOG, text=f"{text} {signed(by)}")
