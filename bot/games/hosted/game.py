"""A match that the hosts score, as hosting sees it."""

from collections.abc import Iterator

from pydantic import TypeAdapter

from bot.game import Event, Game, Moment
from bot.games.hosted import posts
from bot.games.hosted.rules import audit, rounds
from bot.games.hosted.rules import events as e
from bot.games.hosted.rules.match import Match, apply
from bot.games.hosted.rules.orders import Intervention
from bot.post import Picture, Post
from bot.talk import posts as talk_posts
from bot.talk.events import Said
from bot.text import lines, listed
from bot.times import how_read


def _announce(before: Match, event: Event, after: Match) -> Iterator[Post]:
    view = after.view
    if isinstance(event, Said):
        yield from talk_posts.announce(after.cast, event)
    match event:
        case e.Started():
            yield from posts.started(view, event)
        case e.Opened():
            yield from posts.opened(view, event)
        case e.Submitted():
            yield from posts.receipt(view, event, replaces=event.seat in before.sent_in(event.round))
        case e.Offered():
            yield posts.offer(view, event)
        case e.Reminded():
            yield from posts.reminders(view, event.seats)
        case e.Clocked(how="restored"):
            return
        case e.Clocked() | e.Closed() | e.Cancelled():
            yield from posts.told(view, event)
        case e.Published(round=number):
            yield from posts.published(view, after.rounds[number - 1], after.sent_in(number), event)
    if isinstance(event, e.Closed | e.Submitted) and view.round and not view.round.is_open:
        yield posts.for_hosts(view, view.round, after.sent_in(view.round.number))
    if isinstance(event, e.Closed | e.Ended):
        when = f"round {len(after.rounds)}" if isinstance(event, e.Closed) else "the end of the match"
        yield from talk_posts.for_spectators(after.start.diaries, when, before.talk.entries)


def preview(match: Match, moment: Moment, intervention: Intervention) -> str:
    (event,) = intervention.decide(match, moment)
    view = apply(match, event).view
    if isinstance(event, e.Submitted):
        return posts.entered(view, event, replaces=event.seat in match.sent_in(event.round))
    if isinstance(event, e.Closed):
        return f"Nothing yet from {listed(map(view.cast.name, match.missing))}. Confirm to close the round now."
    assert isinstance(event, e.Clocked | e.Cancelled)
    when = intervention.order.text
    deadline = match.open_round.deadline if match.open_round else None
    return lines(posts.account(view, event), f"🕘 {how_read(when, intervention.asked, deadline)}" if when else None)


def _draw(picture: Picture) -> bytes:
    raise ValueError("This game has no pictures")


HOSTED: Game[Match] = Game(
    name="hosted",
    events=TypeAdapter(e.AnyEvent),
    begin=Match,
    apply=apply,
    announce=_announce,
    accounts=lambda match: match.accounts,
    is_over=lambda match: match.over_since is not None,
    due=rounds.due,
    wake=rounds.on_time,
    draw=_draw,
    verify=audit.verify,
    one_at_a_time=True,
    closes=lambda event: isinstance(event, e.Closed),
    is_talk=lambda event: isinstance(event, Said | e.Published),
    server_name=lambda match: match.start.server_name,
    correspondents=lambda match: match.start.players,
    halt=rounds.halt,
)
