"""What the host's commands share: naming a host and a seat, and previewing an order."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple, TypedDict

from bot.chat import guard, questions
from bot.chat.core import Interaction
from bot.chat.replies import action_of, think
from bot.chat.replies import host_of as host_of
from bot.cogs.season.loading import season_of
from bot.cogs.server.panel import WHY as WHY
from bot.cogs.server.panel import Text as Text
from bot.cogs.server.panel import seat_names as seat_names
from bot.game import Entry, Moment
from bot.games.stars import previews
from bot.games.stars.rules import payments
from bot.games.stars.rules.events import Host
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.orders import Order
from bot.games.stars.standing import standing
from bot.hosting import Hosted
from bot.players import seat_for
from bot.post import Button, Post, SealedPost
from bot.season import mending, refereeing
from bot.season.overview import Season
from bot.season.roster import newcomers
from bot.text import lines


class _Asked(TypedDict):
    by: Host
    asked: datetime


def asked(interaction: Interaction, why: str | None) -> _Asked:
    """The fields that every order has."""
    return {"by": host_of(interaction, why), "asked": interaction.created_at}


def seat_named(hosted: Hosted[Match], name: str) -> int:
    return seat_for(hosted.state.players, name)


class InTheSeason(NamedTuple):
    """What an order would do to the steps that the season has taken on its match's result."""

    text: str
    moment: Moment
    """With the garnets that those steps would give back."""
    notices: Sequence[Post] = ()


def in_the_season(season: Season, match: Match, moment: Moment, order: Order) -> InTheSeason:
    if not season.record.steps:
        return InTheSeason("", moment)
    after = match
    entries: list[Entry] = []
    for event in order.decide(match, moment):
        before = after
        after = before.after(event)
        entries += payments.entries(before, event, after)
    made = mending.corrections(standing(match), standing(after), entries)
    events = mending.after_correction(season, moment, match.start.id, standing(after).result, made)
    text = mending.of_correction(season.record, events, match.start.id)
    notices = refereeing.notices(season, moment, events, order.by.name)
    notices += refereeing.notices_of_seating(season, moment, newcomers(match.players, after.players), order.by.name)
    if notices:
        text = lines(text, refereeing.WILL_BE_ANNOUNCED)
    return InTheSeason(text, mending.once_followed(season.record, moment, events), notices)


async def previewed(interaction: Interaction, hosted: Hosted[Match], order: Order, moment: Moment | None = None) -> str:
    moment = moment or await interaction.client.hosting.moment(hosted.server, action_of(interaction))
    return await think(interaction, partial(previews.preview, hosted.state, moment, order))


async def preview(
    interaction: Interaction, hosted: Hosted[Match], order: Order, warning: str | None = None, *extra: Button
) -> Post:
    await guard.check_host_may_look(interaction)
    season = await season_of(interaction.client, hosted.server)
    moment = await interaction.client.hosting.moment(hosted.server, action_of(interaction))
    voided, moment, _ = await think(interaction, partial(in_the_season, season, hosted.state, moment, order))
    text = await previewed(interaction, hosted, order, moment)
    data = {
        "match": hosted.id,
        "stage": previews.stage(hosted.state),
        "order": order.model_dump(mode="json"),
        "text": text,
        "voided": voided,
    }
    shown = SealedPost(text=lines(text, previews.time_as_read(hosted.state, order), warning, voided))
    return await questions.preview(interaction, shown, "order", data, *extra)
