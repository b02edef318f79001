"""What may be known of a table."""

from bot.games.saturn.rules import play
from bot.games.saturn.rules.balance import gauges
from bot.games.saturn.rules.match import Table
from bot.games.saturn.views import View


def public(table: Table) -> View:
    lean_is_known = table.opened.options.mode == "open" or table.is_over
    return View(
        id=table.opened.id,
        channel=table.opened.channel,
        options=table.opened.options,
        seats=table.seats,
        accepted=table.accepted,
        players=table.players,
        position=table.position,
        turn=table.turn,
        next=table.next,
        deadline=play.due(table) if table.deadline else None,
        cancelled=table.cancelled,
        first_gauges=gauges(table.position.board, table.lean),
        episode=table.opened.episode,
        occasion=table.opened.occasion,
        is_paused=table.paused is not None,
        takeovers=table.takeovers,
        lean=table.lean if lean_is_known else None,
        colours=table.colours,
    )
