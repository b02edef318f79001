"""A host's orders, among them the corrections. Each is previewed before the host confirms it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple, TypedDict

import discord
from discord import app_commands
from discord.ext import commands
from pydantic import TypeAdapter

from bot.chat import access, guard, questions
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of, for_hosts, host_of, player_of, think
from bot.cogs.season.loading import season_of
from bot.cogs.server import health, tying
from bot.cogs.server.panel import WHY, Text, seat_names
from bot.cogs.stars import finding
from bot.game import Decision, Entry, Moment, Player, Refusal
from bot.games.stars import previews
from bot.games.stars.reading.slips import read_exact
from bot.games.stars.rules import payments
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import Host
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.orders import Amend, Order, Reopen, StoredOrder, Strike, Substitute, may_extend
from bot.games.stars.standing import standing
from bot.hosting import Hosted
from bot.players import seat_for
from bot.post import Button, Post, SealedPost, control
from bot.season import mending, refereeing
from bot.season.overview import Season
from bot.season.roster import newcomers
from bot.store import ties
from bot.text import lines

Number = app_commands.Range[int, 1, 999]
_SEASON_MOVED_ON = "The episode has moved on since then, so nothing was changed. Run the command again."
_ORDERS: TypeAdapter[Order] = TypeAdapter(StoredOrder)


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


class Correcting(commands.Cog):
    @app_commands.command(description="Remove a slip or a purchase from the open round")
    @app_commands.describe(
        player="Whose slip",
        why=WHY,
        slip="Its number in /host status. The latest, if left out",
        purchase="Remove only the purchase",
    )
    @app_commands.autocomplete(player=seat_names)
    @for_hosts
    async def strike(
        self, interaction: Interaction, player: str, why: Text, slip: Number | None = None, purchase: bool = False
    ) -> Reply:
        hosted = await finding.server_match(interaction)
        seat = seat_named(hosted, player)
        order = Strike(seat=seat, number=slip, purchase=purchase, **asked(interaction, why))
        return await preview(interaction, hosted, order)

    @app_commands.command(description="Change one slip in a revealed round, and recompute")
    @app_commands.describe(
        player="Whose slip",
        round="Which round",
        bids="What it should say, or none",
        why=WHY,
        slip="Which slip, if they placed several",
    )
    @app_commands.autocomplete(player=seat_names)
    @for_hosts
    async def amend(
        self, interaction: Interaction, player: str, round: Number, bids: Text, why: Text, slip: Number | None = None
    ) -> Reply:
        hosted = await finding.server_match(interaction)
        is_blank = bids.strip().lower() in ("none", "nothing")
        new = Slip() if is_blank else read_exact(bids, round, hosted.state.settings)
        seat = seat_named(hosted, player)
        order = Amend(round=round, seat=seat, slip=new, number=slip, **asked(interaction, why))
        return await preview(interaction, hosted, order)

    @app_commands.command(description="Take back the last close, or the result")
    @app_commands.describe(why=WHY, deadline="Like 2h, 9pm London or Friday 8pm ET. A full round, if left out")
    @for_hosts
    async def reopen(self, interaction: Interaction, why: Text, deadline: Text | None = None) -> Reply:
        hosted = await finding.server_match(interaction)
        return await preview(interaction, hosted, Reopen(when=deadline, **asked(interaction, why)))

    @app_commands.command(description="Give a seat to someone else, or to a computer stand-in")
    @app_commands.describe(
        player="Whose seat",
        why=WHY,
        to="Who takes it",
        stand_in="Or let a computer take it",
        extend="More time for the round, like 6h",
    )
    @app_commands.autocomplete(player=seat_names)
    @for_hosts
    async def substitute(
        self,
        interaction: Interaction,
        player: str,
        why: Text,
        to: discord.Member | None = None,
        stand_in: bool = False,
        extend: Text | None = None,
    ) -> Reply:
        hosted = await finding.server_match(interaction)
        if (to is None) != stand_in:
            raise Refusal("Either name the person in `to`, or set `stand_in`.")
        newcomer = player_of(to) if to else None
        seat = seat_named(hosted, player)
        order = Substitute(seat=seat, player=newcomer, extend=extend, **asked(interaction, why))
        if newcomer is None:
            return await preview(interaction, hosted, order)
        warning = lines(
            await health.log_readers(interaction.client, access.guild_of(interaction), [newcomer]),
            "⚠️ Anyone who could read the host log at any time this round may have seen its sealed bids.",
        )
        if extend or not may_extend(hosted.state):
            return await preview(interaction, hosted, order, warning)
        label = f"Confirm and extend by {previews.usual_extension(hosted.state).lstrip('+')}"
        more_time = Button(label=label, id=control("extended", interaction.id), style="danger")
        return await preview(interaction, hosted, order, warning, more_time)

    async def confirm_order(self, interaction: Interaction, question: str) -> Reply:
        return await _confirm(interaction, question, extend=False)

    async def confirm_extended(self, interaction: Interaction, question: str) -> Reply:
        return await _confirm(interaction, question, extend=True)


async def _confirm(interaction: Interaction, question: str, *, extend: bool) -> Reply:
    hosting = interaction.client.hosting
    action, data = await questions.confirmed(interaction, question, "order")
    order = _ORDERS.validate_python(data["order"])
    if isinstance(order, Substitute) and order.player:
        await _give_own_channel(interaction, data["match"], order.seat, order.player)
    season = await season_of(interaction.client, access.guild_of(interaction).id)

    def carry_out(match: Match, moment: Moment) -> Decision:
        previews.check_stage_but_for_steps(match, data["stage"])
        voided, moment, notices = in_the_season(season, match, moment, order)
        if voided != data.get("voided", ""):
            raise Refusal(_SEASON_MOVED_ON)
        return [*notices, *previews.carry_out(match, moment, order, data["text"], data["stage"], extend, voided)]

    return await hosting.act(data["match"], action, carry_out, slow=True)


async def _give_own_channel(interaction: Interaction, match: int, seat: int, substitute: Player) -> None:
    """Where the leaver had one, and before the welcome goes out. If it can't be made, private messages do."""
    hosted = await interaction.client.hosting.load(match)
    if hosted.server in await ties.of_account(interaction.client.db, hosted.state.players[seat].account or 0):
        with suppress(Refusal, discord.HTTPException):
            await tying.make(interaction, [substitute])
