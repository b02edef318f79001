"""Which match somebody means, and asking "which server?" if they have several."""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Generic

from bot.chat import access, questions
from bot.chat.core import Bot, Interaction, Reply, Request
from bot.chat.replies import action_of
from bot.game import Refusal, State
from bot.hosting import LINGERING, Action, Change, Damaged, Hosted, Hosting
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


@dataclass
class Whereabouts(Generic[State]):
    matches: list[Hosted[State]] = field(default_factory=list)
    damaged: bool = False
    """Whether they also sit in a match that can't be opened. They may mean that one."""

    @property
    def is_certain(self) -> bool:
        return len(self.matches) == 1 and not self.damaged


async def of(hosting: Hosting, action: Action, *games: str, server: int | None = None) -> Whereabouts[Any]:
    """Their running matches, or failing that their last, and those in other servers that they have just left."""
    account = action.account or 0
    if server:  # their channel there means no other
        latest = await matches.latest(hosting.db, server, *games)
        since = await matches.seated_since(hosting.db, latest or 0, account)
        found = Whereabouts[Any]()
        if latest and since is not None and since < action.id:
            await _add(found, hosting, latest)
        return found
    seats = [seat for seat in await matches.seats(hosting.db, account, *games) if seat.since < action.id]
    found = Whereabouts[Any]()
    for seat in seats:
        await _add(found, hosting, seat.match)
    if found.matches:
        for match in await matches.left_since(hosting.db, account, action.sent - LINGERING, *games):
            await _add(found, hosting, match)
    return found


async def _add(found: Whereabouts[State], hosting: Hosting, match: int) -> None:
    try:
        hosted = await hosting.load(match)
    except Damaged:
        found.damaged = True
        return
    if all(hosted.server != other.server for other in found.matches):
        found.matches.append(hosted)


async def matches_for(interaction: Interaction, *games: str) -> Whereabouts[Any]:
    """In a server, its latest match of these games. In private, those that this person may mean."""
    hosting = interaction.client.hosting
    if interaction.guild_id is None:
        return await of(hosting, action_of(interaction), *games)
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
