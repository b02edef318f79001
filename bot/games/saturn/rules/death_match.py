"""A table whose two seats are fixed by a season, and whose clock its hosts can pause."""

from datetime import timedelta

from bot.death_match import Facts, Occasion, Outcome
from bot.game import Event, Moment, Player, Refusal
from bot.games.saturn.rules import seating
from bot.games.saturn.rules.board import standard_board
from bot.games.saturn.rules.events import Cancelled, Extended, Mode, Opened, Options, Paused, Resumed
from bot.games.saturn.rules.match import Table, begin


def open_table(
    moment: Moment,
    *,
    id: int,
    episode: int,
    channel: int,
    host: int,
    players: tuple[Player, ...],
    clock: int | None,
    seed: int,
    paused: bool = False,
    occasion: Occasion = "episode",
    marks: bool = True,
    mode: Mode = "classic",
) -> list[Event]:
    """The players are in order of play. No limit on tables holds it up."""
    opened = Opened(
        at=moment.now,
        id=id,
        channel=channel,
        starter=host,
        board=standard_board(),
        options=Options(clock=clock, marks=marks, mode=mode),
        seats=players,
        first=0,
        seed=seed,
        expires=moment.now,
        episode=episode,
        occasion=occasion,
    )
    events = [opened, *seating.begin_if_full(begin(opened), moment)]
    return [*events, Paused(at=moment.now)] if paused and clock else events


def facts(table: Table) -> Facts | None:
    if table.opened.episode is None:
        return None
    return Facts(table.opened.channel, table.players, table.paused is not None, _outcome(table))


def _outcome(table: Table) -> Outcome | None:
    if table.cancelled:
        return Outcome((), channel_is_gone=table.cancelled.why == "channel gone")
    if table.next is None or not table.is_over:
        return None
    if len(table.next.winners) > 1 and not table.position.placed:  # or two absent players would replay it for ever
        return Outcome(())
    return Outcome(table.next.winners, _score(table))


def close(table: Table, moment: Moment) -> list[Event]:
    return [] if table.is_over else [Cancelled(at=moment.now, by="the hosts")]


def _score(table: Table) -> str:
    if any(table.position.resigned(seat) for seat in table.position.seats):
        return "by resignation"
    lower, higher = sorted(table.position.score(seat) for seat in table.position.seats)
    if lower == higher:
        return f"on the outer ring's points, at {higher} each"
    return f"{higher} to {lower}"


def pause(table: Table, moment: Moment) -> list[Event]:
    if table.is_over or table.paused or table.deadline is None:
        raise Refusal("The Death Match has no running clock to pause. `/season resume` starts a paused one.")
    if moment.account in table.accounts:
        raise Refusal("You are playing this Death Match, so another host has to pause it.")
    return [Paused(at=moment.now)]


def halt(table: Table, moment: Moment) -> list[Event]:
    """Only hosts can resume a table, so a friendly one just gets the usual time back."""
    if table.opened.episode is None or table.paused or table.deadline is None or table.opened.options.clock is None:
        return []
    whole_turn = moment.now + timedelta(seconds=table.opened.options.clock)
    return [Extended(at=moment.now, deadline=whole_turn), Paused(at=moment.now)]


def resume(table: Table, moment: Moment) -> list[Event]:
    if table.is_over or table.paused is None or table.deadline is None:
        raise Refusal("The Death Match is not paused. `/season pause` stops its clock.")
    stopped = max(table.paused, table.changed)  # a turn that began in the pause has all of its time
    return [Resumed(at=moment.now, deadline=moment.now + (table.deadline - stopped))]
