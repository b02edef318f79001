"""Saturn, as hosting sees it."""

import logging
import re
from collections.abc import Iterator
from datetime import datetime

from pydantic import TypeAdapter

from bot.audience import channel
from bot.death_match import TableGame
from bot.game import GRACE, Event, Game, Home, Moment
from bot.games.saturn import picture, posts, stand_in, summary, visibility
from bot.games.saturn.rules import death_match, play, seating
from bot.games.saturn.rules.events import AnyEvent, Cancelled, Extended, Joined, Left, Opened, Reprieved
from bot.games.saturn.rules.match import Table, apply, begin
from bot.post import Post

log = logging.getLogger(__name__)
_MORE_TIME = "🔌 I was offline at the deadline, so there is more time."


def _announce(before: Table, event: Event, after: Table) -> Iterator[Post]:
    if _goes_unsaid(event, after):
        return
    view = visibility.public(after)
    post = posts.table(view, _MORE_TIME if isinstance(event, Extended) else None)
    pings = () if isinstance(event, Joined | Left) else post.pings
    yield post.addressed(channel(view.channel)).model_copy(update={"live": f"saturn:{view.id}", "pings": pings})


def _goes_unsaid(event: Event, after: Table) -> bool:
    if _stand_in_on_turn(after):  # it moves at once, and the next person's board tells all
        return True
    if isinstance(event, Opened | Joined):
        return len(after.accepted) == len(after.seats)  # the first board follows at once
    if isinstance(event, Cancelled):
        return event.why == "channel gone"
    return isinstance(event, Reprieved)


def _stand_in_on_turn(table: Table) -> bool:
    return table.on_turn is not None and table.players[table.on_turn].account is None


def _due(table: Table) -> datetime | None:
    if _stand_in_on_turn(table):
        return table.opened.at  # any time in the past means at once
    due = play.due(table)
    return due + GRACE if due else None


def _wake(table: Table, moment: Moment) -> list[Event]:
    seat = table.on_turn
    if seat is None or not _stand_in_on_turn(table):
        return play.on_time(table, moment)
    try:
        ball = stand_in.choose(visibility.public(table), table.opened.options.level, table.opened.seed)
        return [play.move(table, moment, seat, ball)]
    except Exception:  # it would fail the same way on every try, and the table would never move again
        log.exception("A stand-in failed on turn %s of table %s, so it passes", table.turn, table.opened.id)
        return [play.move(table, moment, seat, None)]


SATURN: Game[Table] = Game(
    name="saturn",
    events=TypeAdapter(AnyEvent),
    begin=begin,
    apply=apply,
    announce=_announce,
    accounts=lambda table: table.accounts,
    is_over=lambda table: table.is_over,
    due=_due,
    wake=_wake,
    home=lambda table: Home(table.opened.channel, table.opened.starter),
    lose_home=seating.lose_channel,
    halt=death_match.halt,
    draw=picture.draw,
    verify=play.verify,
    stand_in_is_next=_stand_in_on_turn,
)

DEATH_MATCH = TableGame(
    game=SATURN,
    open=death_match.open_table,
    close=death_match.close,
    pause=death_match.pause,
    resume=death_match.resume,
    facts=death_match.facts,
    played=lambda table, title: summary.played(visibility.public(table), title),
    help=lambda table, account: posts.help_for(visibility.public(table), account),
    channel=lambda table: table.opened.channel,
    words=re.compile(r"(?i)\b(?:inner|middle|outer|resign|pass|saturn|board|channel|where|help)\b"),
)
