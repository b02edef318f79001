"""Questions that a button answers later, perhaps after a restart."""

import json
from datetime import timedelta
from typing import Any

import discord

from bot.chat import access
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of
from bot.game import Refusal
from bot.hosting import Action, Change
from bot.post import Button, Post, control
from bot.store import actions
from bot.store.database import Statement

_KEPT = timedelta(days=7)
_PREVIEW_LASTS = timedelta(minutes=15)


def store(action: Action, server: int | None, data: dict[str, Any]) -> list[Statement]:
    stale = discord.utils.time_snowflake(action.sent - _KEPT)
    return [actions.forget_before(stale), actions.ask(action.id, server, action.account or 0, json.dumps(data))]


async def recall(interaction: Interaction, question: str, server: int | None) -> dict[str, Any]:
    data = await actions.question(interaction.client.db, access.number(question), server, interaction.user.id)
    if data is None:
        raise Refusal("That button is out of date, or is not yours. Start again.")
    found: dict[str, Any] = json.loads(data)
    return found


async def preview(interaction: Interaction, post: Post, handler: str, data: dict[str, Any], *extra: Button) -> Post:
    """Show a host what would happen, with a one-use button that makes it happen."""
    server = access.guild_of(interaction).id
    action = action_of(interaction)
    question = store(action, server, {**data, "handler": handler})
    await interaction.client.hosting.change(server, action, Change(statements=question))
    buttons = (
        Button(label="Confirm", id=control(handler, action.id), style="danger"),
        *extra,
        Button(label="Never mind", id=control("dismiss", action.id)),
    )
    return post.model_copy(update={"text": f"### Preview: nothing has changed yet\n{post.text}", "rows": (buttons,)})


async def confirmed(interaction: Interaction, question: str, handler: str) -> tuple[Action, dict[str, Any]]:
    await access.check_host(interaction)
    return await agreed(interaction, question, handler)


async def agreed(interaction: Interaction, question: str, handler: str) -> tuple[Action, dict[str, Any]]:
    """For a question that anyone may be asked."""
    data = await recall(interaction, question, interaction.guild_id)
    age = interaction.created_at - discord.utils.snowflake_time(int(question))
    if data["handler"] != handler or age > _PREVIEW_LASTS:
        raise Refusal("That preview is over 15 minutes old, so nothing was changed. Run the command again.")
    return action_of(interaction, f"confirm:{int(question)}"), data


async def dismiss(interaction: Interaction, question: str) -> Reply:
    """Uses up the preview's Confirm button."""
    await recall(interaction, question, interaction.guild_id)
    action = action_of(interaction, f"confirm:{int(question)}")
    change = Change(statements=[actions.forget(int(question))])
    await interaction.client.hosting.change(interaction.guild_id, action, change)
    return await never_mind(interaction)


async def never_mind(interaction: Interaction) -> Reply:
    return "Nothing was changed."
