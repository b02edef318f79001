"""A host's answers to the players."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat import access
from bot.chat.core import Interaction, Reply
from bot.chat.forms import Form
from bot.chat.replies import action_of, for_hosts
from bot.cogs.stars import finding
from bot.cogs.stars.host import orders
from bot.confessionals import NOT_WRITTEN_TO
from bot.game import Refusal
from bot.games.stars import talk
from bot.games.stars.game import STARS
from bot.store import people

_LONGEST = 1500
FORMS = {
    "reply": Form("Reply in their confessional", "Your answer, which is signed", longest=_LONGEST, is_long=True),
    "ruling": Form("A ruling for everyone", "It is announced, without who asked", longest=_LONGEST, is_long=True),
}


class Replying(commands.Cog):
    @app_commands.command(description="Answer a player in their confessional, or announce a ruling for all")
    @app_commands.describe(
        text="Your answer, which is signed", player="Who asked", ruling="Announce it to everyone, without their name"
    )
    @app_commands.autocomplete(player=orders.seat_names)
    @for_hosts
    async def reply(
        self,
        interaction: Interaction,
        text: app_commands.Range[str, 1, 1500],
        player: str | None = None,
        ruling: bool = False,
    ) -> Reply:
        hosted = await finding.server_match(interaction)
        seat = orders.seat_named(hosted, player) if player else None
        if seat is not None and not ruling:
            await _check_is_written_to(interaction, hosted.server, hosted.state.players[seat].account)
        reply = partial(talk.reply, by=orders.host_of(interaction), seat=seat, text=text, ruling=ruling)
        return await interaction.client.hosting.act(hosted, action_of(interaction), reply)


async def by_form(interaction: Interaction, match: str, account: str, text: str, *, ruling: bool) -> Reply:
    await access.check_host(interaction)
    hosted = await access.match_behind(interaction, STARS, match)
    if not ruling:
        await _check_is_written_to(interaction, hosted.server, access.number(account))
    by = orders.host_of(interaction)
    reply = partial(talk.reply_to_account, by=by, account=access.number(account), text=text, ruling=ruling)
    return await interaction.client.hosting.act(hosted, action_of(interaction), reply)


async def _check_is_written_to(interaction: Interaction, server: int, account: int | None) -> None:
    if account and await people.has_declined(interaction.client.db, server, account):
        raise Refusal(NOT_WRITTEN_TO)
