"""Which table a command is for."""

from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.chat import access
from bot.chat.core import Interaction
from bot.game import Refusal
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import limits
from bot.games.saturn.rules.match import Table
from bot.hosting import LINGERING, Damaged, Hosted
from bot.store import matches

_NO_TABLE = "There is no such table in this channel. Go to the table's channel, or open one with `/saturn start`."


async def running(interaction: Interaction) -> list[Hosted[Table]]:
    """The server's tables, oldest first."""
    live = await interaction.client.hosting.live(access.guild_of(interaction).id)
    return sorted((hosted for hosted in live if hosted.game is SATURN), key=lambda hosted: hosted.id)


async def seats_here(interaction: Interaction, account: int) -> list[Hosted[Table]]:
    return [hosted for hosted in await _running_here(interaction) if account in hosted.state.accounts]


async def tables_here(interaction: Interaction, player: discord.User | None = None) -> list[Hosted[Table]]:
    """Those where this person sits, or else the channel's others, or else its last."""
    found = await seats_here(interaction, (player or interaction.user).id)
    if not found and player is None:
        found = await _running_here(interaction) or await _just_left(interaction) or await _last_here(interaction)
    if not found:
        # A damaged table's channel is unknown, so it may be the one that is meant. Loading it says so.
        await interaction.client.hosting.latest(SATURN, access.guild_of(interaction).id)
        raise Refusal(_NO_TABLE)
    return found


async def tables_to_show(interaction: Interaction) -> list[Hosted[Table]]:
    """A player whose game has just ended wants its result, even if others play on."""
    own = await seats_here(interaction, interaction.user.id)
    return own or await _just_left(interaction) or await tables_here(interaction)


async def tables_to_move_at(interaction: Interaction) -> list[Hosted[Table]]:
    """Those where it is this person's turn, or else the one that can best say why it is not."""
    found = await tables_to_show(interaction)
    on_turn = [hosted for hosted in found if _is_on_turn(hosted.state, interaction.user.id)]
    begun = [hosted for hosted in found if hosted.state.players]
    return on_turn or begun[:1] or found[:1]


def _is_on_turn(table: Table, account: int) -> bool:
    return table.on_turn is not None and table.players[table.on_turn].account == account


async def _running_here(interaction: Interaction) -> list[Hosted[Table]]:
    return [hosted for hosted in await running(interaction) if hosted.state.opened.channel == interaction.channel_id]


async def _just_left(interaction: Interaction) -> list[Hosted[Table]]:
    since = interaction.created_at - LINGERING
    left = await matches.left_since(interaction.client.db, interaction.user.id, since, SATURN.name)
    return await _first_here(interaction, left)


async def _last_here(interaction: Interaction) -> list[Hosted[Table]]:
    server = access.guild_of(interaction).id
    newest = await matches.newest(interaction.client.db, server, SATURN.name, limits.MOST_IN_A_SERVER)
    return await _first_here(interaction, newest)


async def _first_here(interaction: Interaction, tables: Iterable[int]) -> list[Hosted[Table]]:
    for table in tables:
        with suppress(Damaged):
            hosted = await interaction.client.hosting.load(table)
            if hosted.state.opened.channel == interaction.channel_id:
                return [hosted]
    return []
