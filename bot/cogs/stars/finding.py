"""Finding the match that a command is meant for."""

from bot.chat import access, whereabouts
from bot.chat.core import Bot, Interaction, Reply, Request
from bot.games.stars.game import STARS
from bot.games.stars.rules.lobby import Lobby
from bot.games.stars.rules.match import Match
from bot.hosting import Hosted
from bot.store import servers


async def lobby_of(bot: Bot, server: int | None) -> Lobby:
    stored = await servers.lobby(bot.db, server, STARS.name) if server else None
    return Lobby.model_validate_json(stored) if stored else Lobby()


async def running_match(bot: Bot, server: int) -> Hosted[Match] | None:
    hosted = await bot.hosting.latest(STARS, server)
    return hosted if hosted and not hosted.state.phase.is_over else None


async def server_match(interaction: Interaction) -> Hosted[Match]:
    """The server's latest match, even if it is over."""
    hosted = await interaction.client.hosting.latest(STARS, access.guild_of(interaction).id)
    if hosted is None:
        raise await whereabouts.no_match(interaction)
    return hosted


async def matches_for(interaction: Interaction) -> list[Hosted[Match]]:
    return (await whereabouts.matches_for(interaction, STARS.name)).matches


async def ask(interaction: Interaction, request: Request) -> Reply:
    return await whereabouts.ask(interaction, request, STARS.name)
