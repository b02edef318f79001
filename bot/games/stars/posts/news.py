"""What anybody may know of an event: its posts in the public channels, and its plain entries in the host log."""

from collections.abc import Iterable, Iterator

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.games.stars.posts import elimination, finale, host, interventions, opening, reveal, scenes
from bot.games.stars.posts.auctions import auctions
from bot.games.stars.posts.phrases import clock, signed
from bot.games.stars.rules import events as e
from bot.games.stars.rules.scoring import Result
from bot.games.stars.views import Handled, PublicView
from bot.post import Post
from bot.text import lines


def of(before: PublicView, event: e.PublicEvent, view: PublicView) -> Iterator[Post]:
    if isinstance(event, e.Intervention):
        yield from _intervention(before, event, view)
    match event:
        case e.Started():
            yield Post(to=HOST_LOG, text=f"🌠 A match has started. {signed(event.by)}")
            yield from opening.started(view, event.balances)
        case e.Closed():
            yield from _closed(view, event)
        case e.Revealed():
            yield from reveal.revealed(view, event.may_buy)
            yield from _logged(f"Round {event.reveal.round} is revealed.", event.by)
        case e.Scored(keeps_vote=True):
            text = lines("The amended result leaves the tie as it was.", *finale.verdicts(view, event.result))
            yield Post(to=ANNOUNCEMENTS, text=text)
        case e.BallotOpened():
            yield from elimination.ballot(view)
        case e.RevealChanged():
            yield from _settings_changed(before, event, view)
        case e.BallotClosed():  # its totals open the next post
            yield from _logged("The ballot is closed by hand.", event.by)
        case e.HostAsked():
            yield from elimination.host_asked(view)
        case e.Ended():
            yield from elimination.ended(view, event)
            if event.how in ("pick", "draw"):
                yield from _logged(f"The tie is settled by a {event.how}.", event.by)
            else:
                yield from _logged("The finale goes on to the garnets.", event.by)
            yield Post(to=HOST_LOG, text="🏁 The match is over. `/host export` gives its bid log.")


def _settings_changed(before: PublicView, event: e.RevealChanged, view: PublicView) -> Iterator[Post]:
    """The players hear of what bears on their bidding."""
    was = before.settings
    now = view.settings
    yield Post(to=HOST_LOG, text=lines(host.saved("this match", was, now), signed(event.by)))
    news = []
    if now.close_when_done and not was.close_when_done:
        news.append("A round now closes as soon as everyone has said `/done`. If you said it already, say it again.")
    if was.close_when_done and not now.close_when_done:
        news.append("A round no longer closes early when everyone has said `/done`.")
    if now.reminders != was.reminders:
        news.append("Reminders are now sent." if now.reminders else "Reminders are no longer sent.")
    if news and view.phase.is_sealed:
        yield Post(to=ANNOUNCEMENTS, text=lines(*news, clock(view), signed(event.by)), pings_cast=True)


def finale_step(view: PublicView, result: Result, shown: e.Shown) -> Iterator[Post]:
    yield from finale.step(view, result, shown.step)
    yield from _logged(f'The finale goes on, from the step "{shown.step}".', shown.by)


def handled_slips(view: PublicView, slips: Iterable[Handled]) -> Iterator[Post]:
    """Their first entries in the log were sealed, and may have been withheld."""
    for slip in slips:
        what = f"a slip of {view.name(slip.seat)}'s was {slip.how}"
        yield from _logged(f"In round {view.last.round}, {what} at <t:{int(slip.at.timestamp())}:f>.", slip.by)


def _intervention(before: PublicView, event: e.Intervention, view: PublicView) -> Iterator[Post]:
    notice = interventions.notice(before, event, view)
    yield Post(to=HOST_LOG, text=notice)
    if isinstance(event, e.Amended):
        text = lines("## Correction", notice, *reveal.holdings(view))
        yield Post(to=ANNOUNCEMENTS, text=text, picture=scenes.owners(view))
        yield from auctions(view, "Correction", {*event.old.bids, *event.new.bids})
    else:
        yield Post(to=ANNOUNCEMENTS, text=notice)


def _closed(view: PublicView, event: e.Closed) -> Iterator[Post]:
    yield from _logged(f"Round {view.round} is closed by hand.", event.by)
    if event.held:
        yield Post(to=ANNOUNCEMENTS, text=f"🔒 Round {view.round} has closed. The host will reveal it soon.")
        next_step = "`/host status` shows it, and `/host reveal` publishes it."
        yield Post(to=HOST_LOG, text=f"🔒 Round {view.round} waits for you. {next_step}")


def _logged(text: str, by: e.Host | None) -> Iterator[Post]:
    """What happens by itself needs no entry."""
    if by:
        yield Post(to=HOST_LOG, text=f"{text} {signed(by)}")
