"""Carrying a player's request to its Main Match, and asking "which server?" if they have several."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.chat import access, questions, whereabouts
from bot.chat.core import Bot, Interaction, Reply, Request
from bot.chat.replies import action_of
from bot.chat.whereabouts import Whereabouts
from bot.game import Refusal
from bot.hosting import Action, Change, Hosted
from bot.post import Button, Post, control, rows_of
from bot.store import actions, matches
from bot.store.database import Statement
from bot.text import lines

NO_MATCH = "No match has been started here. A host begins with `/host setup`, and then `/host status` shows each step."
NO_SEAT = (
    "You don't have a seat in a running match, so no host sees what you write here. If you are seated for the next "
    "one, I'll write when it starts. `/help` explains the rest."
)
_ANOTHER_GAME = "That command is for another game than this Main Match. `/status` says how to play this one."
_WHICH = "❓ You are playing in more than one server. Which is that for? Nothing is placed or copied until you choose."
_DAMAGED = "I can't open one match of yours, so nothing can be placed in it. Tell its hosts."
_MOST_BUTTONS = 25


async def matches_for(interaction: Interaction, *games: str) -> Whereabouts[Any]:
    """In a server, its latest match of these games. In private, those that this person may mean."""
    hosting = interaction.client.hosting
    if interaction.guild_id is None:
        return await whereabouts.of(hosting, action_of(interaction), *games)
    latest = await matches.latest(hosting.db, interaction.guild_id, *games)
    return Whereabouts([await hosting.load(latest)] if latest else [])


async def ask(interaction: Interaction, request: Request, *games: str) -> Reply:
    """Carry out a command, in the match that it is for."""
    found = await matches_for(interaction, *games)
    if not found.matches and not found.damaged:
        raise await no_match(interaction)
    return await send(interaction.client, action_of(interaction), found, request)


async def no_match(interaction: Interaction) -> Refusal:
    if (await matches_for(interaction, *interaction.client.main_matches)).matches:
        return Refusal(_ANOTHER_GAME)
    return Refusal(NO_MATCH if interaction.guild_id else NO_SEAT)


async def send(bot: Bot, action: Action, found: Whereabouts[Any], request: Request) -> Reply:
    if found.is_certain:
        return await request.run(bot, action, found.matches[0])
    if not found.matches:
        return await bot.hosting.change(None, action, Change([Post(text=f"❌ **Not placed.** {_DAMAGED}")]))
    return await _ask_which(bot, action, found, request)


async def _ask_which(bot: Bot, action: Action, found: Whereabouts[Any], request: Request) -> Reply:
    buttons = [
        Button(label=label(hosted), id=control("which", action.id, hosted.id), style="primary")
        for hosted in found.matches[:_MOST_BUTTONS]
    ]
    arguments = request.model_dump(mode="json")
    waiting = {
        "verb": arguments.pop("verb"),
        "arguments": arguments,
        "sent": action.sent.isoformat(),
        "typed": action.typed,
    }
    question = Post(text=lines(_WHICH, _DAMAGED if found.damaged else None), rows=rows_of(buttons))
    return await bot.hosting.change(None, action, Change([question], statements=questions.store(action, None, waiting)))


def label(hosted: Hosted[Any]) -> str:
    return (hosted.game.server_name(hosted.state) or hosted.game.name)[:80]


async def mark_withdrawn(bot: Bot, action: Action) -> list[Statement]:
    """If this edited or deleted message still waits for "which server?", keep it from the spectators."""
    stored = await actions.question(bot.db, action.id, None, action.account or 0)
    if stored is None:
        return []
    waiting = json.loads(stored)
    waiting["arguments"]["withdrawn"] = True
    return questions.store(action, None, waiting)


async def chosen(interaction: Interaction, question: str, match: str) -> Reply:
    """The answer to "which server?". It counts from the tap, or a player could choose after seeing the reveal."""
    bot = interaction.client
    waiting = await questions.recall(interaction, question, None)
    hosted = await access.main_match_behind(interaction, match)
    action = replace(action_of(interaction, f"which:{int(question)}"), typed=waiting["typed"])
    if action.account not in hosted.game.accounts(hosted.state):
        raise Refusal("You don't have a seat in this match, so nothing was placed.")
    bot.main_matches[hosted.game.name].round(hosted.state).check_may_choose(datetime.fromisoformat(waiting["sent"]))
    request = bot.requests[waiting["verb"]].model_validate(waiting["arguments"])
    reply = await request.run(bot, action, hosted)
    return "That went to the server that you chose." if action.typed else reply
