"""A season, as hosting sees it. It is stored and woken as a match is, and runs only while a choice is timed."""

from pydantic import TypeAdapter

from bot.game import Game
from bot.season import audit, chart, choosing, confessional, forfeits, posts
from bot.season.events import AnyEvent
from bot.season.record import Record, apply, begin

SEASON: Game[Record] = Game(
    name="season",
    events=TypeAdapter(AnyEvent),
    begin=begin,
    apply=apply,
    announce=posts.announce,
    accounts=confessional.correspondents,
    is_over=lambda record: choosing.due(record) is None,
    due=choosing.due,
    wake=choosing.on_time,
    garnets=forfeits.entries,
    draw=chart.draw,
    verify=audit.verify,
)
