"""A host's answers to the players."""

from functools import partial
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.chat import access
from bot.chat.core import Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.replies import action_of, for_hosts, host_of
from bot.cogs.season.ordering import latest_main_match
from bot.cogs.server.panel import seat_names
from bot.confessionals import NOT_WRITTEN_TO
from bot.game import Refusal
from bot.hosting import Hosted
from bot.players import seat_for
from bot.store import people
from bot.talk import rules
from bot.talk.state import Cast, Talking

_LONGEST = 1500
FORMS = {
    "reply": Form(
        "Reply in their confessional", (Field("text", "Your answer, which is signed", longest=_LONGEST, is_long=True),)
    ),
    "ruling": Form(
        "A ruling for everyone", (Field("text", "It is announced, without who asked", longest=_LONGEST, is_long=True),)
    ),
}


class Replying(commands.Cog):
    @app_commands.command(description="Answer a player in their confessional, or announce a ruling for all")
    @app_commands.describe(
        text="Your answer, which is signed", player="Who asked", ruling="Announce it to everyone, without their name"
    )
    @app_commands.autocomplete(player=seat_names)
    @for_hosts
    async def reply(
        self,
        interaction: Interaction,
        text: app_commands.Range[str, 1, 1500],
        player: str | None = None,
        ruling: bool = False,
    ) -> Reply:
        hosted = await latest_main_match(interaction)
        cast = _cast_of(hosted)
        seat = seat_for(cast.players, player) if player else None
        if seat is not None and not ruling:
            await _check_is_written_to(interaction, hosted.server, cast.players[seat].account)
        reply = partial(rules.reply, by=host_of(interaction), seat=seat, text=text, ruling=ruling)
        return await interaction.client.hosting.act(hosted, action_of(interaction), reply)


async def by_form(interaction: Interaction, match: str, account: str, text: str, *, ruling: bool) -> Reply:
    await access.check_host(interaction)
    hosted = await access.main_match_behind(interaction, match)
    if not ruling:
        await _check_is_written_to(interaction, hosted.server, access.number(account))
    by = host_of(interaction)
    reply = partial(rules.reply_to_account, by=by, account=access.number(account), text=text, ruling=ruling)
    return await interaction.client.hosting.act(hosted, action_of(interaction), reply)


def _cast_of(hosted: Hosted[Any]) -> Cast:
    if not isinstance(hosted.state, Talking):
        raise Refusal("This game carries no answers. Write to the player yourself.")
    return hosted.state.cast


async def _check_is_written_to(interaction: Interaction, server: int, account: int | None) -> None:
    if account and await people.has_declined(interaction.client.db, server, account):
        raise Refusal(NOT_WRITTEN_TO)
