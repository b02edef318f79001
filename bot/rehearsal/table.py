"""Seating a guest among stand-ins, and serving them the page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import simcord

from bot.audience import ANNOUNCEMENTS
from bot.game import Event, Moment, Player
from bot.games.saturn.game import DEATH_MATCH, SATURN
from bot.games.saturn.rules.events import Opened
from bot.games.stars.game import STARS
from bot.games.stars.rules import finale
from bot.games.stars.rules.events import Host
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import Settings
from bot.hosting import Action, Change, Hosted
from bot.rehearsal.guest import Guest
from bot.rehearsal.site import Site, serving
from bot.rehearsal.world import World, simulated
from bot.store import servers

TIPS = {
    "stars": "You are playing six stand-ins. Tap Bid, or type `bid A5 H5 I3`. Then finish the round to see the reveal.",
    "saturn": "You are playing a stand-in. Tap a ball's size, choose a hole, and tap Place. /saturn rules explains it.",
}
_PATIENCE = 120
"""In seconds. One tap can set off the rest of a match, or a whole Death Match between stand-ins."""


def own_page(game: str, seed: int | None) -> AbstractAsyncContextManager[Site]:
    """The page that `rehearse` opens."""
    return serving(partial(_new_match, game, seed))


@asynccontextmanager
async def seated(game: str, seed: int | None) -> AsyncIterator[simcord.Preview]:
    """The same seat in simcord's preview, which needs the `rehearse` extra."""
    async with _new_match(game, seed, is_live=False) as guest:
        world = guest.world
        you = guest.member
        if game == "saturn":
            preview = world.env.preview(world.general, viewers=[you], layout="channel")
        else:
            preview = world.env.preview(you.user.dm_channel, viewers=[you.user], layout="channel")
        async with preview:
            yield preview


@asynccontextmanager
async def _new_match(game: str, seed: int | None, *, is_live: bool = True) -> AsyncIterator[Guest]:
    """Each has a server of its own, so that whoever was eliminated plays again."""
    with TemporaryDirectory() as folder:
        async with simulated(Path(folder) / "rehearsal.db", seed, "Rehearsal", _PATIENCE, is_live=is_live) as world:
            you = world.member("Guest")
            if game == "saturn":
                opened = await you.slash(world.general, "saturn start", stand_ins=1, first=you, clock="none")
                assert opened.response
                world.env.backend.delete_message(world.general.id, opened.response.id)  # the page opens at the board
            else:
                await start_stars(world, you)
            yield Guest(world, you, game)


async def start_stars(world: World, you: simcord.MemberActor) -> None:
    await world.command("setup")
    await world.command("add", player=you, stand_ins=6)
    await start_match(world, you)


async def start_match(world: World, you: simcord.MemberActor) -> None:
    """With whoever is seated."""
    await world.command("rules", schedule="manual", close_when_done=True)
    # The server is thrown away, so its garnets can be real ones, which every command agrees on.
    await world.command("garnets", balance=Settings().buy_price, why="Opening balance")
    for notice in you.user.dm_channel.history():  # the page opens at the welcome
        world.env.backend.delete_message(you.user.dm_channel.id, notice.id)
    await world.command("start", rehearsal=False)
    await you.user.slash("stars map")
    # From here on the announcements come to the confessional, in order with the guest's own posts.
    redirect = Change(statements=servers.set_place(world.guild.id, ANNOUNCEMENTS, you.id))
    await world.bot.hosting.change(world.guild.id, None, redirect)
    _draw_lots_when_asked(world)
    world.bot.table_games[SATURN.name] = replace(DEATH_MATCH, open=_open_death_match)


def _open_death_match(moment: Moment, *, players: tuple[Player, ...], **terms: Any) -> list[Event]:
    """The guest meets the strong stand-in. Two stand-ins stay easy, as the guest waits while they think."""
    opened, *rest = DEATH_MATCH.open(moment, players=players, **terms)
    assert isinstance(opened, Opened)
    if any(player.account for player in players):
        opened = opened.model_copy(update={"options": opened.options.model_copy(update={"level": "strong"})})
    return [opened, *rest]


def _draw_lots_when_asked(world: World) -> None:
    """Nobody is at the host's desk to settle a tie."""
    hosting = world.bot.hosting
    arm = hosting.on_change
    draws: set[asyncio.Task[Any]] = set()

    def on_change(hosted: Hosted[Any]) -> None:
        arm(hosted)
        if hosted.game is STARS and hosted.state.phase is Phase.DECIDING and not draws:
            draw = partial(finale.decide, by=Host(account=world.host.id, name="Host"), candidate=None)
            action = Action(0, world.host.id, world.env.now())
            draws.add(asyncio.create_task(hosting.act(hosted.id, action, draw)))

    hosting.on_change = on_change
