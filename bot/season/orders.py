"""A host's steps that may wait for an answer, and what their previews say.

These are stored: add fields with defaults, and never rename one.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from bot.game import Event, Model, Moment
from bot.season import challenge, elimination, mending, posts, refereeing
from bot.season.episode import among
from bot.season.events import Challenged, Eliminated, Heading, Picked
from bot.season.overview import Season
from bot.text import count, lines, plain


class Challenge(Model):
    verb: Literal["challenge"] = "challenge"
    id: int
    """For the episode, if this begins one."""
    candidate: str | None = None
    opponent: str | None = None
    draw: bool = False
    channel: int | None = None
    elsewhere: bool = False
    absent: tuple[int, ...] = ()

    def decide(self, season: Season, moment: Moment) -> list[Event]:
        return challenge.challenge(
            season,
            moment,
            self.id,
            candidate=self.candidate,
            opponent=self.opponent,
            draw=self.draw,
            channel=self.channel,
            elsewhere=self.elsewhere,
            absent=self.absent,
        )


class Eliminate(Model):
    verb: Literal["eliminate"] = "eliminate"
    id: int
    name: str
    winner: str | None
    quit: bool
    same_episode: bool

    def decide(self, season: Season, moment: Moment) -> list[Event]:
        return elimination.eliminate(
            season, moment, self.id, self.name, self.winner, quit=self.quit, same_episode=self.same_episode
        )


class Undo(Model):
    verb: Literal["undo"] = "undo"

    def decide(self, season: Season, moment: Moment) -> list[Event]:
        return mending.undo(season, moment)


Order = Challenge | Eliminate | Undo
StoredOrder = Annotated[Order, Field(discriminator="verb")]


def leaves_a_main_match_behind(season: Season, heading: Heading | None) -> bool:
    """Whether a step begins an episode of its own, right after one whose Main Match was played here."""
    latest = season.latest
    return heading is not None and latest is not None and latest.main_match is not None and heading.id != latest.id


def preview(season: Season, moment: Moment, order: Order) -> str:
    (event,) = order.decide(season, moment.as_seen)
    is_overruling = refereeing.notices(season, moment, [event], host="")
    return lines(_effects(season, moment.as_seen, event), refereeing.WILL_BE_ANNOUNCED if is_overruling else None)


def _effects(season: Season, moment: Moment, event: Event) -> str:
    if isinstance(event, Eliminated):
        return lines(*_of_elimination(season, event))
    if isinstance(event, Challenged | Picked):
        return lines(_new_episode(event.episode), f"Its candidate is {posts.name(event.candidate)}.")
    return mending.effects(season.record, event, moment.balances, shows_private=not moment.has_stake)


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
        yield f"**Episode {heading.number}**"
    yield posts.departure(event)
    if event.private:
        yield f"With private gifts it is {count(event.garnets, 'garnet')}, which is not announced."
    is_in_latest = latest is not None and (heading is None or heading.id == latest.id)
    if latest and is_in_latest and not event.quit and among(event.player, latest.tokens):
        yield f"⚠️ {plain(event.player.name)} holds a Token of Life."
    if heading and latest and latest.table:
        yield "The Death Match's table closes."
