"""When Stars Align, as hosting sees it."""

import logging
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from pydantic import TypeAdapter

from bot.game import Decision, Game, Moment
from bot.games.stars import lookups, picture, stand_in, visibility
from bot.games.stars.announce import announce
from bot.games.stars.posts import host
from bot.games.stars.rules import audit, bidding, closing, finale, payments
from bot.games.stars.rules.events import AnyEvent, Closed
from bot.games.stars.rules.match import Match, apply, begin
from bot.games.stars.rules.phase import Phase
from bot.talk.events import Said

log = logging.getLogger(__name__)


def _stand_in_to_act(match: Match) -> int | None:
    if match.phase is Phase.BIDDING:
        awaited = set(match.seats) - match.done
    elif match.phase is Phase.VOTING and match.result:
        awaited = set(match.result.tokens) - match.votes.keys()
    else:
        return None
    return min((seat for seat in awaited if match.players[seat].account is None), default=None)


def _due(match: Match) -> datetime | None:
    if _stand_in_to_act(match) is None:
        return closing.due(match)
    return match.start.at  # a time that has passed, so the stand-in acts at once


def _wake(match: Match, moment: Moment) -> Decision:
    seat = _stand_in_to_act(match)
    if seat is None:
        return closing.on_time(match, moment)
    if match.deadline and not match.paused:  # a stand-in is never late, even if the bot was down
        just_in_time = match.deadline - timedelta(milliseconds=1)
        moment = replace(moment, sent=min(moment.sent, just_in_time))
    try:
        return _stand_in_acts(match, seat, moment)
    except Exception:  # the clock waits for the stand-ins, so one that fails must get out of its way
        log.exception("A stand-in failed in match %s", match.start.id)
        return _stand_in_gives_up(match, seat, moment)


def _stand_in_acts(match: Match, seat: int, moment: Moment) -> Decision:
    view = visibility.for_seat(match, seat, moment)
    if match.phase is Phase.VOTING:
        return finale.vote(match, seat, stand_in.choose_vote(view, match.start.seed), moment)
    slip = stand_in.choose_slip(view, match.start.seed)
    placed = [bidding.place(match, seat, slip, moment)] if slip else []
    return [*placed, *bidding.say_done(match.after(*placed), seat, moment)]


def _stand_in_gives_up(match: Match, seat: int, moment: Moment) -> Decision:
    view = visibility.public(match)
    if match.phase is Phase.VOTING:
        drawn = Random(f"{match.start.seed} {seat}").choice(match.candidates)
        return [host.stand_in_failed(view, seat, "votes by lot"), *finale.vote(match, seat, drawn, moment)]
    return [host.stand_in_failed(view, seat, "bids nothing this round"), *bidding.say_done(match, seat, moment)]


STARS: Game[Match] = Game(
    name="stars",
    events=TypeAdapter(AnyEvent),
    begin=begin,
    apply=apply,
    announce=announce,
    accounts=lambda match: match.accounts,
    is_over=lambda match: match.phase.is_over,
    due=_due,
    wake=_wake,
    draw=picture.draw,
    verify=audit.verify,
    garnets=payments.entries,
    committed=payments.committed,
    garnets_note=lookups.play_garnets,
    stepped_out=lambda match: match.stepped_out,
    correspondents=lambda match: match.players,
    one_at_a_time=True,
    halt=closing.halt,
    closes=lambda event: isinstance(event, Closed),
    is_talk=lambda event: isinstance(event, Said),
    stand_in_is_next=lambda match: _stand_in_to_act(match) is not None,
    server_name=lambda match: match.start.server_name,
)
