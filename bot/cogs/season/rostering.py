"""Saving a change to the roster."""

from collections.abc import Callable, Sequence

from bot.chat import access
from bot.chat.core import Interaction
from bot.chat.replies import action_of
from bot.cogs.season.loading import roster_of, season_of
from bot.hosting import Change
from bot.post import Post
from bot.season.roster import Roster, check_may_change
from bot.store import servers


async def check_is_open(interaction: Interaction) -> None:
    server = access.guild_of(interaction).id
    running = await interaction.client.hosting.running_main_match(server)
    series = (await season_of(interaction.client, server)).final
    check_may_change(match_is_running=running is not None, is_final=series is not None)


async def edit(
    interaction: Interaction,
    change: Callable[[Roster], Roster],
    posts: Sequence[Post] = (),
    invited: Sequence[int] = (),
) -> Roster:
    bot = interaction.client
    server = access.guild_of(interaction).id

    async def prepare() -> Change:
        await check_is_open(interaction)
        saved = servers.set_roster(server, change(await roster_of(bot, server)).model_dump_json())
        return Change(list(posts), statements=[saved], invited=set(invited))

    await bot.hosting.change(server, action_of(interaction), prepare)
    return await roster_of(bot, server)
