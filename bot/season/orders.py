"""A host's steps that may wait for an answer, and what their previews say.

Each order is stored while it waits: add fields with defaults, and never rename one.
"""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from bot.game import Event, Moment
from bot.season import challenge, elimination, final, mending, posts, refereeing, results
from bot.season.episode import Stage, after_result, among
from bot.season.events import Challenged, Eliminated, FinalBegan, GameWon, Heading, Picked, Recorded
from bot.season.overview import Season
from bot.season.phrases import bold, short
from bot.text import count, lines

Order = challenge.Challenge | elimination.Eliminate | results.Record | final.Final | mending.Undo
StoredOrder = Annotated[Order, Field(discriminator="verb")]


def leaves_a_main_match_behind(season: Season, heading: Heading | None) -> bool:
    """Whether a step begins an episode of its own, right after one that had a Main Match's result."""
    latest = season.latest
    if heading is None or latest is None or latest.result is None:
        return False
    return heading.id != latest.id and latest.counts


def preview(season: Season, moment: Moment, order: Order) -> str:
    events = order.decide(season, moment.as_seen)
    is_overruling = refereeing.notices(season, moment, events, host="")
    return lines(_effects(season, moment.as_seen, events), refereeing.WILL_BE_ANNOUNCED if is_overruling else None)


def _effects(season: Season, moment: Moment, events: list[Event]) -> str:
    event = events[-1]
    if isinstance(event, Recorded):
        return lines(_skipped(season, event.episode), posts.outcome(event), *_debts(event, moment), *_oddities(event))
    if isinstance(event, FinalBegan | GameWon):
        series = season.record.after(*events).episodes[event.episode.id]
        crowning = (
            f"👑 That makes {bold(series.champion)} the champion, and ends the season." if series.champion else None
        )
        closing = "The game at the table is stopped." if season.latest and season.latest.table else None
        return lines(_skipped(season, event.episode), final.account(series, event), crowning, closing)
    if isinstance(event, Eliminated):
        return lines(*_of_elimination(season, event))
    if isinstance(event, Challenged | Picked):
        return lines(_new_episode(event.episode), f"Its candidate is {bold(event.candidate)}.")
    return mending.effects(season.record, event, moment.balances, shows_private=not moment.has_stake)


def _skipped(season: Season, heading: Heading) -> str | None:
    latest = season.latest
    if latest is None or latest.id == heading.id or not latest.counts or latest.stage is not Stage.RESULT:
        return None
    return f"⚠️ Episode {latest.number} has no loser, and this ends it without one. To correct it, use `/season undo`."


def _oddities(event: Recorded) -> Iterator[str]:
    episode = after_result(event.episode)
    if episode.exposed == (episode.candidate,):
        yield "⚠️ That leaves the candidate nobody to pick, so you would name their opponent."
    if episode.result and any(player.account is None for player in episode.result.players):
        yield "⚠️ There are stand-ins on the roster, but this is no rehearsal: it counts as an episode."


def _debts(event: Recorded, moment: Moment) -> Iterator[str]:
    for payout in event.payouts:
        left = moment.balances.get(payout.player.account or 0, 0) + payout.amount
        if left < 0:
            yield f"⚠️ That leaves {short(payout.player)} a debt of {count(-left, 'garnet')}."


def _new_episode(heading: Heading) -> str:
    return (
        f"⚠️ Episode {heading.number - 1} has its loser, so this begins **episode {heading.number}**. "
        "That has no Main Match here, so no token counts in it."
    )


def _of_elimination(season: Season, event: Eliminated) -> Iterator[str]:
    heading = event.episode
    latest = season.latest
    if heading and leaves_a_main_match_behind(season, heading):
        yield f"{_new_episode(heading)} For a second loser of the same episode, set `same_episode`."
    elif heading:
        yield f"**{after_result(heading).title}**"
    yield posts.departure(event)
    if event.private:
        yield f"With private gifts it is {count(event.garnets, 'garnet')}, which is not announced."
    is_in_latest = latest is not None and (heading is None or heading.id == latest.id)
    if latest and is_in_latest and not event.quit and among(event.player, latest.tokens):
        yield f"⚠️ {short(event.player)} holds a Token of Life."
    if heading and latest and latest.table:
        yield "The Death Match's table closes."
