"""Starting a match of When Stars Align."""

from bot.chat import access, questions
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of, host_of
from bot.cogs.server import starting
from bot.cogs.stars import finding
from bot.game import Event, Moment, Player
from bot.games.stars import visibility
from bot.games.stars.game import STARS
from bot.games.stars.posts.phrases import clock
from bot.games.stars.rules.match import Match
from bot.games.stars.sheets.map_file import standard_map


async def start(interaction: Interaction, rehearsal: bool | None = None) -> Reply:
    return await starting.start(interaction, _wanted(interaction, rehearsal), action_of(interaction), may_drop=None)


async def confirm_start(interaction: Interaction, question: str) -> Reply:
    action, waiting = await questions.confirmed(interaction, question, "start")
    return await starting.start(
        interaction, _wanted(interaction, waiting["rehearsal"]), action, may_drop=waiting["gone"]
    )


def _wanted(interaction: Interaction, rehearsal: bool | None) -> starting.Start:
    bot = interaction.client
    guild = access.guild_of(interaction)

    async def begin(moment: Moment, players: tuple[Player, ...], diaries: int | None) -> Event:
        ready = (await finding.lobby_of(bot, guild.id)).model_copy(update={"players": players})
        return ready.start(
            moment,
            host_of(interaction),
            id=interaction.id,
            server_name=guild.name,
            sky=ready.sky or standard_map(),
            seed=bot.chance.getrandbits(62),
            rehearsal=rehearsal,
            diaries=diaries,
        )

    return starting.Start(STARS, begin, _headline, "start", {"rehearsal": rehearsal})


def _headline(match: Match) -> str:
    return f"🌠 The match has started. {clock(visibility.public(match))}"
