"""Saving a change to the next match."""

from collections.abc import Callable, Sequence

from bot.chat import access
from bot.chat.core import Interaction
from bot.chat.replies import action_of
from bot.cogs.stars import finding
from bot.games.stars.game import STARS
from bot.games.stars.rules import between_matches, lobby
from bot.hosting import Action, Change
from bot.post import Post
from bot.store import servers


async def edit(
    interaction: Interaction,
    change: Callable[[lobby.Lobby], lobby.Lobby],
    posts: Sequence[Post] = (),
    action: Action | None = None,
) -> lobby.Lobby:
    bot = interaction.client
    server = access.guild_of(interaction).id

    async def prepare() -> Change:
        latest = await bot.hosting.latest(STARS, server)
        between_matches.check_lobby_is_open(latest.state if latest else None)
        after = change(await finding.lobby_of(bot, server))
        saved = servers.set_lobby(server, STARS.name, after.model_dump_json())
        return Change(list(posts), statements=[saved])

    await bot.hosting.change(server, action or action_of(interaction), prepare)
    return await finding.lobby_of(bot, server)
