"""Finding the match that a command is meant for."""

from bot.chat import access, whereabouts
from bot.chat.core import Bot, Interaction, Reply, Request
from bot.chat.replies import action_of
from bot.chat.whereabouts import Whereabouts
from bot.cogs.which import NO_MATCH, NO_SEAT, send
from bot.game import Refusal
from bot.games.stars.game import STARS
from bot.games.stars.rules.lobby import Lobby
from bot.games.stars.rules.match import Match
from bot.hosting import Hosted
from bot.store import servers

_ANOTHER_GAME = "That is for When Stars Align, and this Main Match is another game. `/help` has the commands."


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
        raise await _no_match(interaction)
    return hosted


async def matches_for(interaction: Interaction) -> list[Hosted[Match]]:
    return (await _whereabouts(interaction)).matches


async def _whereabouts(interaction: Interaction) -> Whereabouts[Match]:
    """In a server, its latest match. In private, the matches that this person may mean."""
    hosting = interaction.client.hosting
    if interaction.guild_id is None:
        return await whereabouts.of(hosting, action_of(interaction), STARS.name)
    hosted = await hosting.latest(STARS, interaction.guild_id)
    return Whereabouts([hosted] if hosted else [])


async def ask(interaction: Interaction, request: Request) -> Reply:
    """Carry out a command, in the match that it is for."""
    found = await _whereabouts(interaction)
    if not found.matches and not found.damaged:
        raise await _no_match(interaction)
    return await send(interaction.client, action_of(interaction), found, request)


async def _no_match(interaction: Interaction) -> Refusal:
    hosting = interaction.client.hosting
    if interaction.guild_id:
        return Refusal(_ANOTHER_GAME if await hosting.running_main_match(interaction.guild_id) else NO_MATCH)
    found = await whereabouts.of(hosting, action_of(interaction), *hosting.main_games)
    return Refusal(_ANOTHER_GAME if found.matches else NO_SEAT)
