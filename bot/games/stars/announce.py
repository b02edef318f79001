"""Who is told what about each event.

Public posts come only through `posts.news`, which is never given a sealed event or the match itself. Whatever
else is said comes from functions that yield a `SealedPost`, which no public audience accepts.
"""

from collections.abc import Iterator

from bot.audience import ANNOUNCEMENTS
from bot.game import Event
from bot.games.stars import visibility
from bot.games.stars.posts import elimination, host, interventions, news, opening, reserves, seat
from bot.games.stars.posts.addresses import to_hosts, to_seats, told
from bot.games.stars.rules import events as e
from bot.games.stars.rules.bids import together
from bot.games.stars.rules.match import Match
from bot.post import Post, SealedPost
from bot.talk import posts as talk_posts
from bot.talk.events import Asked, Called, ToldWhatIsNext, Withdrew
from bot.text import lines


def announce(before: Match, event: Event, after: Match) -> Iterator[Post]:
    posts: list[Post] = []
    if isinstance(event, e.PublicEvent):
        posts += _in_public(before, event, after)
    posts += _in_private(before, event, after)
    if after.reserves and after.phase.is_sealed:
        posts += _of_reserves(event, after)
    for post in posts:
        if _may_spoil_the_finale(event):
            post = post.behind_announcements()
        if post.to == ANNOUNCEMENTS and isinstance(event, e.Shown | e.BallotOpened | e.HostAsked | e.Ended):
            post = post.model_copy(update={"tells_result": True})
        yield post


def _may_spoil_the_finale(event: Event) -> bool:
    if isinstance(event, e.Revealed):
        return event.reveal.is_final
    return isinstance(event, e.BallotOpened | e.HostAsked | e.Ended)


def _in_public(before: Match, event: e.PublicEvent, after: Match) -> Iterator[Post]:
    view = visibility.public(after)
    yield from news.of(visibility.public(before), event, view)
    if isinstance(event, e.Revealed):
        yield from news.handled_slips(view, visibility.handled(before))
    if isinstance(event, e.Shown) and after.result:  # the view has no result until the last step
        yield from news.finale_step(view, after.result, event)


def _in_private(before: Match, event: Event, after: Match) -> Iterator[SealedPost]:
    match event:
        case e.Placed():
            yield from seat.receipt(visibility.for_seat(after, event.seat), event)
        case e.Reserved():
            yield from reserves.receipt(visibility.for_seat(after, event.seat), event)
        case e.Offered():
            yield from seat.offer(visibility.for_seat(after, event.seat), event)
        case e.Struck():
            yield from seat.struck(visibility.for_seat(after, event.seat), event)
        case e.SaidDone():
            yield from seat.done(visibility.for_seat(after, event.seat))
        case e.Voted():
            yield from seat.voted(visibility.public(after), event)
        case e.Reminded():
            for each in event.seats:
                yield from seat.reminder(visibility.for_seat(after, each))
        case ToldWhatIsNext():
            yield elimination.heard_after_the_match(visibility.public(after), event.seat)
        case Asked() | Called() | Withdrew():
            yield from talk_posts.announce(after.cast, event)
        case e.Revealed():
            entries = before.talk.due_with(event.reveal.round)
            yield from talk_posts.for_spectators(before.start.diaries, f"round {event.reveal.round}", entries)
        case e.Closed(held=True):
            yield to_hosts(lines(*host.review(visibility.for_host(after, None))))
        case e.RevealChanged():
            for each in sorted(before.done - after.done):
                yield from seat.not_done_after_all(visibility.public(after), each)
        case e.Substituted():
            yield from _handover(before, event, after)
        case e.DeadlineMoved() | e.Paused() | e.Resumed() | e.Reopened() | e.Amended() | e.Cancelled():
            yield from _told_to_every_seat(before, event, after)


def _of_reserves(event: Event, match: Match) -> Iterator[SealedPost]:
    match event:
        case e.Revealed():
            for each in match.seats:
                yield from reserves.warning(visibility.for_seat(match, each), can_pay=each in event.may_buy)
        case e.Amended():
            yield from reserves.warning(visibility.for_seat(match, event.seat))
        case e.Closed():  # any that is still due was not placed. If it broke no other rule, its price did
            for each in match.seats:
                yield from reserves.warning(visibility.for_seat(match, each), can_pay=False)


def _handover(before: Match, event: e.Substituted, after: Match) -> Iterator[SealedPost]:
    view = visibility.public(after)
    notice = interventions.notice(visibility.public(before), event, view)
    yield from told(visibility.public(before), event.seat, notice, "You are no longer in this match.")
    yield from opening.substituted(view, event)
    yield from to_seats(view, [event.seat], seat.status(visibility.for_seat(after, event.seat)))


def _told_to_every_seat(before: Match, event: e.Intervention, after: Match) -> Iterator[SealedPost]:
    view = visibility.public(after)
    notice = interventions.notice(visibility.public(before), event, view)
    went_back_a_round = after.round < before.round
    for each in view.seats:
        handed_back = seat.handed_back(together(before.slips_of(each)), before.round) if went_back_a_round else None
        reserve = reserves.outlook(visibility.for_seat(after, each)) if isinstance(event, e.Reopened) else None
        yield from told(view, each, notice, reserve, handed_back)
