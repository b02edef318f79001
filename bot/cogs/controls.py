"""Interactions that reach no command: buttons and menus, and commands that fail before their own code.

A button's id holds all that its handler needs, so it works after a restart.
"""

import inspect
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import forms, questions, self_test
from bot.chat.core import Bot, Handler, Interaction, Reply
from bot.chat.messages import NETWORK_ERRORS
from bot.chat.replies import answer
from bot.game import Refusal
from bot.text import plain

log = logging.getLogger(__name__)
_OUT_OF_DATE = (
    "Your Discord has an old version of that command, so nothing happened. Restart Discord and try again. "
    "If it goes on, tell whoever runs the bot."
)


class Controls(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        bot.controls["dismiss"] = questions.dismiss
        bot.controls[self_test.HANDLER] = self_test.run
        bot.tree.error(_answer_failure)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        control = str(data.get("custom_id"))
        name, *arguments = control.split(":")
        if name.partition(".")[0] not in self.bot.table_games and await self._is_anothers(interaction):
            await answer(interaction, _refuse)
        elif interaction.type is discord.InteractionType.modal_submit:
            texts = forms.texts_in(self.bot.forms[name], data) if name in self.bot.forms else []
            await answer(interaction, lambda: self._handle(interaction, name, [*arguments, *texts]))
        elif interaction.type is discord.InteractionType.component and name in self.bot.forms:
            with suppress(*NETWORK_ERRORS):  # nothing has happened yet, so they can just tap again
                await interaction.response.send_modal(forms.modal(self.bot.forms[name], control))
        elif interaction.type is discord.InteractionType.component:
            if data.get("values"):
                arguments[-1:] = [",".join(data["values"])]  # a menu's choices take the place of its last argument
            await answer(interaction, lambda: self._handle(interaction, name, arguments))

    async def _is_anothers(self, interaction: Interaction) -> bool:
        """Hosts can see the buttons in a player's confessional channel."""
        post = interaction.message
        tie = await self.bot.tie_of(interaction.channel_id) if post and not post.flags.ephemeral else None
        return tie is not None and tie.account != interaction.user.id

    async def _handle(self, interaction: Interaction, name: str, arguments: list[str]) -> Reply:
        handler = self.bot.controls.get(name)
        if handler is None or not _accepts(handler, interaction, *arguments):
            raise Refusal("That button does not work. Run its command again.")
        return await handler(interaction, *arguments)


async def _refuse() -> Reply:
    raise Refusal("Only the player whose confessional this is can use its buttons. `/host bid` enters a bid for them.")


def _accepts(handler: Handler, *arguments: object) -> bool:
    """A handler may gain optional arguments, which the buttons posted before then lack."""
    try:
        inspect.signature(handler).bind(*arguments)
    except TypeError:
        return False
    return True


async def _answer_failure(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    async def fail() -> Reply:
        raise _explained(error)

    if interaction.type is discord.InteractionType.autocomplete:
        with suppress(*NETWORK_ERRORS):
            await interaction.response.autocomplete([])
    elif interaction.id in interaction.client.answered and isinstance(error, app_commands.CommandInvokeError):
        log.error("A command failed while it answered", exc_info=error.original)
    else:
        await answer(interaction, fail)


def _explained(error: app_commands.AppCommandError) -> Exception:
    match error:
        case app_commands.CommandInvokeError():
            return error.original
        case app_commands.TransformerError():
            return _bad_option(error)
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            log.warning("Discord sent a command that is out of date: %s", error)
            return Refusal(_OUT_OF_DATE)
        case app_commands.CheckFailure():
            return Refusal("You can't use that command here and now. Ask a host.")
    return error


def _bad_option(error: app_commands.TransformerError) -> Refusal:
    if isinstance(error.__cause__, Refusal):
        return error.__cause__
    if isinstance(error.value, discord.User):
        name = plain(error.value.display_name)
        return Refusal(f"{name} is not in this server. Invite them first, or choose a member.")
    if error.type is discord.AppCommandOptionType.channel:
        return Refusal("I can't see that channel. Allow me View Channel in its permissions, or choose another.")
    return Refusal("I can't use what you gave for one of the options. Choose from the list that Discord offers.")
