"""Answering commands and buttons: acknowledge at once, act, and then say in private how it went."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.audience import REPLY, confessional
from bot.chat import access
from bot.chat.core import Interaction, Reply
from bot.chat.messages import NETWORK_ERRORS, despite_files, render
from bot.chat.pacing import for_server
from bot.chat.reasons import is_refusal, reason
from bot.game import Decide, Game, Moment, Player, Refusal, State
from bot.hosting import Action
from bot.post import Post
from bot.store import database
from bot.talk.events import Host
from bot.text import clean, plain
from bot.thinking import Answer

log = logging.getLogger(__name__)
Options = ParamSpec("Options")
Cog = TypeVar("Cog")
Command = Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, Reply]]
Callback = Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, None]]

NOT_SAVED = (
    "❌ **Not placed.** I could not save that, so nothing changed. Try again in a minute, "
    "and tell a host if it goes on."
)
_NOT_SHOWN = "⚠️ I could not show you my answer ({why}). Check the status before you try again."
_BAD_CONTENT = (400, 413)


def action_of(interaction: Interaction, once: str | None = None) -> Action:
    by_owner = interaction.guild is not None and interaction.guild.owner_id == interaction.user.id
    action = Action(interaction.id, interaction.user.id, interaction.created_at, once=once, by_owner=by_owner)
    return replace(action, in_private=interaction.guild_id is None)


def player_of(user: discord.User | discord.Member) -> Player:
    if user.bot:
        raise Refusal("That is a bot's account. Choose a person.")
    return Player(account=user.id, name=clean(user.display_name) or user.name, username=user.name)


def host_of(interaction: Interaction, why: str | None = None) -> Host:
    return Host(account=interaction.user.id, name=interaction.user.display_name, why=clean(why or ""))


async def press(
    interaction: Interaction, game: Game[State], match: str, decide: Decide[State], once: str | None = None
) -> Reply:
    """Carry out a tap, in the match that its button names."""
    hosted = await access.match_behind(interaction, game, match)
    return await interaction.client.hosting.act(hosted, action_of(interaction, once), decide)


async def look(
    interaction: Interaction, game: Game[State], match: str, show: Callable[[State, Moment], Reply]
) -> Reply:
    """For a tap whose answer is slow and changes nothing, so that the server's games need not wait for it."""
    hosted = await access.match_behind(interaction, game, match)
    moment = await interaction.client.hosting.moment(hosted.server, action_of(interaction))
    return await interaction.client.look_ups.run(hosted.server, functools.partial(show, hosted.state, moment))


async def think(interaction: Interaction, work: Callable[[], Answer]) -> Answer:
    """Work out a slow answer, without holding up any other server."""
    return await interaction.client.look_ups.run(_whose_work(interaction), work)


def _whose_work(interaction: Interaction) -> int:
    """The server, or in private, the account."""
    return interaction.guild_id or interaction.user.id


def choices(names: Iterable[str], typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=name) for name in names if typed.casefold() in name.casefold()][:25]


def answers(command: Command[Cog, Options]) -> Callback[Cog, Options]:
    """For a command that returns its reply, or raises a refusal."""

    @functools.wraps(command)
    async def callback(cog: Cog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs) -> None:
        await answer(interaction, lambda: command(cog, interaction, *args, **options))

    return callback


def for_hosts(command: Command[Cog, Options]) -> Callback[Cog, Options]:
    """As `answers`, for hosts alone. A server can override Discord's own check, so the bot makes its own."""

    @functools.wraps(command)
    async def checked(cog: Cog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs) -> Reply:
        await access.check_host(interaction)
        return await command(cog, interaction, *args, **options)

    return answers(checked)


async def answer(interaction: Interaction, work: Callable[[], Awaitable[Reply]]) -> None:
    for_server.set(_whose_work(interaction))
    try:
        await _answer(interaction, work)
    except Exception:
        if not interaction.client.is_closed():  # a stop cuts off whatever is in flight, and that is no fault
            raise


async def _answer(interaction: Interaction, work: Callable[[], Awaitable[Reply]]) -> None:
    if not await interaction.client.acknowledger.claim(interaction):
        return
    # A panel that only this person can see changes in place, but stays as it is if the tap is refused.
    in_place = interaction.message is not None and interaction.message.flags.ephemeral
    try:
        interaction.client.floods.check(interaction.user.id, interaction.created_at)
        access.check_bot_is_member(interaction)
        posts = await _for_actor(interaction, await work())
    except Exception as error:
        if interaction.client.is_closed():
            return
        posts = [Post(text=_apology(error))]
        in_place = False
    try:
        await _send(interaction, [part for post in posts for part in post.parts()], in_place)
    except NETWORK_ERRORS as error:
        log.warning("A reply was lost: %s", reason(error))


def _apology(error: Exception) -> str:
    if isinstance(error, Refusal):
        return f"❌ {error}"
    if isinstance(error, database.Repeated):
        return "That has been done already, and nothing more happened."
    if isinstance(error, database.Error):
        log.error("The database failed: %s", error)
        return NOT_SAVED
    if is_refusal(error):
        log.warning("Discord refused: %s", reason(error))
        return (
            f"❌ Discord refused that ({plain(reason(error))}), so it was not finished. A host can try `/host check`."
        )
    if isinstance(error, NETWORK_ERRORS):
        log.warning("Discord failed: %s", reason(error))
        return "❌ Discord did not answer me, so that was not finished. Try again in a minute."
    log.error("A command failed", exc_info=error)
    return "❌ Something went wrong on my side. Check the status before you try again, and tell whoever runs the bot."


async def _for_actor(interaction: Interaction, reply: Reply) -> list[Post]:
    # A command or a private panel shows that it is waiting until it gets an answer. A posted button does not.
    needs_answer = interaction.message is None or interaction.message.flags.ephemeral
    tie = await interaction.client.tie_of(interaction.channel_id)
    in_own_channel = tie is not None and tie.account == interaction.user.id and not tie.trouble
    in_confessional = interaction.guild_id is None or in_own_channel
    own = []
    for post in _as_posts(reply):
        is_own_receipt = post.receipt and post.to == confessional(interaction.user.id)
        if post.to == REPLY or (is_own_receipt and not in_confessional):
            own.append(post)
        elif is_own_receipt and needs_answer:  # the whole receipt is about to arrive in this very chat
            own.append(Post(text=post.headline or post.text))
    if needs_answer and not own:
        return [Post(text="Done.")]
    return own


def _as_posts(reply: Reply) -> Sequence[Post]:
    if isinstance(reply, str):
        return [Post(text=reply)]
    if isinstance(reply, Post):
        return [reply]
    return reply


async def _send(interaction: Interaction, parts: list[Post], in_place: bool) -> None:
    for number, part in enumerate(parts):
        as_edit = number == 0 and (in_place or interaction.message is None)
        try:
            await _send_part(interaction, part, as_edit)
        except Exception as error:
            if interaction.client.is_closed() or not _is_the_answers_fault(error):
                raise
            log.error("An answer could not be shown", exc_info=error)
            await _send_part(interaction, Post(text=_NOT_SHOWN.format(why=plain(reason(error)))), as_edit)


def _is_the_answers_fault(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status in _BAD_CONTENT
    return not isinstance(error, NETWORK_ERRORS)


async def _send_part(interaction: Interaction, part: Post, as_edit: bool) -> None:
    async def send(arguments: dict[str, Any]) -> None:
        if as_edit:
            edit: dict[str, Any] = {"view": None, **arguments}
            edit["attachments"] = edit.pop("files", [])
            await interaction.edit_original_response(**edit)
        else:
            await interaction.followup.send(**arguments, ephemeral=True)

    _, refusal = await despite_files(send, part, await render(interaction.client, part))
    if refusal:
        await interaction.followup.send(f"🖼️ My picture or file was refused. {refusal}", ephemeral=True)
