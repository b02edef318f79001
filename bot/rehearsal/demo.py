"""A whole match and a game of Saturn, played through the real cogs by stand-ins who type and tap as people do."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import simcord

from bot.games.saturn import stand_in as saturn_stand_in
from bot.games.saturn import visibility as saturn_visibility
from bot.games.saturn.game import SATURN
from bot.games.stars import stand_in, visibility
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import PublicView, SeatView
from bot.hosting import Action
from bot.rehearsal import transcript
from bot.rehearsal.world import World, simulated

NAMES = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf")
Progress = Callable[[str], None]


@dataclass
class Played:
    view: PublicView
    channels: dict[str, list[transcript.Message]]
    saturn: str


async def play(seed: int, progress: Progress) -> Played:
    with TemporaryDirectory() as folder:
        async with simulated(Path(folder) / "demo.db", seed, "The Observatory") as world:
            progress("Setting up a simulated server, with seven computer players")
            players = [world.member(name) for name in NAMES]
            await world.command("setup")
            for player in players:
                await world.command("add", player=player)
            await world.command("garnets", balance=3, why="Opening balance")
            await world.command("start")
            await _bidding(world, players, seed, progress)
            await _voting(world, players, seed, progress)
            progress("A game of Saturn")
            saturn = await _saturn(world, players[0], seed)
            channels = {
                f"#{name}": transcript.messages(world.env, channel) for name, channel in world.guild.channels.items()
            }
            channels |= {
                f"{name}'s confessional": transcript.messages(world.env, player.user.dm_channel)
                for name, player in zip(NAMES, players, strict=True)
            }
            return Played(
                visibility.public(await world.match()), {name: said for name, said in channels.items() if said}, saturn
            )


async def _view(world: World, player: simcord.MemberActor) -> SeatView:
    match, moment = (
        await world.match(),
        await world.bot.hosting.moment(world.guild.id, Action(0, player.id, world.env.now())),
    )
    return visibility.for_seat(match, match.seat_of(player.id), moment)


async def _bidding(world: World, players: list[simcord.MemberActor], seed: int, progress: Progress) -> None:
    chance = Random(seed)
    while (match := await world.match()).phase is Phase.BIDDING and match.deadline:
        progress(f"Round {match.round}{', the last' * (match.round == match.last.final_round)}")
        await world.env.advance_time(3600)
        if match.round == 2:
            await players[0].send_dm("Told Bravo I'm going for K5 L5. I am not.")
        for player in players:
            if slip := stand_in.choose_slip(await _view(world, player), seed):
                await player.send_dm(_typed(slip, chance))
                if (answer := player.user.dm_channel.last_message) and answer.components:
                    await player.user.click(answer, label=transcript.buttons(answer)[0])
        await world.env.advance_time((match.deadline - world.env.now()).total_seconds() + 10)


def _typed(slip: Slip, chance: Random) -> str:
    opening, pair, between = chance.choice(
        [("bid ", "{0}{1}", " "), ("I bid ", "{1} on {0}", ", "), ("Bids:\n", "{0}: {1}", "\n"), ("", "{0}{1}", " ")]
    )
    return opening + between.join([pair.format(*bid) for bid in slip.bids.items()] + ["buy"] * slip.buy)


async def _voting(world: World, players: list[simcord.MemberActor], seed: int, progress: Progress) -> None:
    while (match := await world.match()).phase is Phase.VOTING and match.result:
        progress("The token holders vote")
        for seat in match.result.tokens:
            choice = stand_in.choose_vote(await _view(world, players[seat]), seed)
            await players[seat].user.slash("vote", player=NAMES[choice])
    if match.phase is Phase.DECIDING:
        await world.command("decide", draw=True)


async def _saturn(world: World, player: simcord.MemberActor, seed: int) -> str:
    channel = world.guild.create_text_channel("saturn")
    await player.slash(channel, "saturn start", stand_ins=1)
    while (hosted := await world.bot.hosting.latest(SATURN, world.guild.id)) and not hosted.game.is_over(hosted.state):
        ball = saturn_stand_in.choose(saturn_visibility.public(hosted.state), "easy", seed)
        await player.slash(channel, "saturn place", move=str(ball))
    assert hosted
    table = hosted.state
    scores = ", ".join(f"{each.name} {table.position.score(seat)}" for seat, each in enumerate(table.players))
    return f"Saturn, after {table.turn - 1} turns: {scores}"
