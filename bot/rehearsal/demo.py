"""A short season, played through the real cogs by stand-ins who type and tap as people do."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import simcord

from bot.cogs.season import archive
from bot.cogs.season.loading import season_of
from bot.games.saturn import stand_in as saturn_stand_in
from bot.games.saturn import visibility as saturn_visibility
from bot.games.saturn.rules.match import Table
from bot.games.stars import stand_in, visibility
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import PublicView, SeatView
from bot.hosting import Action
from bot.pages.channels import Channel, Viewpoint, channel
from bot.pages.death_match import DeathMatch
from bot.rehearsal import transcript
from bot.rehearsal.world import World, simulated
from bot.season.episode import Episode, Stage

NAMES = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf")
Progress = Callable[[str], None]
_SECONDS_BEFORE_BIDDING = 3600
_SECONDS_PAST_DEADLINE = 10
_DIARY_ROUND = 2
# How people write a slip: its opening, each bid, and what goes between them.
_WAYS_TO_TYPE = (
    ("bid ", "{star}{amount}", " "),
    ("I bid ", "{amount} on {star}", ", "),
    ("Bids:\n", "{star}: {amount}", "\n"),
    ("", "{star}{amount}", " "),
)


@dataclass
class Played:
    view: PublicView
    channels: dict[str, list[transcript.Message]]
    saturn: str
    viewpoints: list[Viewpoint] = field(default_factory=list)
    death_match: DeathMatch | None = None


async def play(seed: int, progress: Progress) -> Played:
    with TemporaryDirectory() as folder:
        async with simulated(Path(folder) / "demo.db", seed, "The Observatory") as world:
            progress("Setting up a simulated server, with seven computer players")
            recorder = transcript.Recorder(world.env, "The start")
            players = [world.member(name) for name in NAMES]
            await world.command("setup")
            for player in players:
                await world.command("add", player=player)
            await world.command("garnets", balance=3, why="Opening balance")
            await world.command("start")

            def begin_chapter(title: str) -> None:
                recorder.chapter = title
                progress(title)

            await _bidding(world, players, seed, begin_chapter)
            await _voting(world, players, seed, begin_chapter)
            begin_chapter("The Death Match")
            saturn = await _death_match(world, players, seed)
            view = visibility.public(await world.match())
            episode = await _episode(world)
            death_match = await archive.death_match(world.bot, world.guild.id, episode)
            assert death_match
            begin_chapter("Episode 2, run by hand")
            await _episode_by_hand(world, players, seed)
            begin_chapter("The champion")
            await _crowning(world)
            viewpoints = _viewpoints(world, players, recorder, death_match)
            return Played(view, _by_channel(viewpoints), saturn, viewpoints, death_match)


def _viewpoints(
    world: World, players: list[simcord.MemberActor], recorder: transcript.Recorder, death_match: DeathMatch
) -> list[Viewpoint]:
    def channels(handles: dict[str, simcord.ChannelHandle]) -> list[Channel]:
        return [channel(name, recorder.said[each.id]) for name, each in handles.items() if recorder.said[each.id]]

    public = {f"#{name}": each for name, each in world.guild.channels.items() if not each.is_thread}
    log = public.pop("#host-log")
    saturn = public.pop("#saturn")
    hosts = {f"{thread.name}'s thread": thread for thread in log.threads} | {"#host-log": log}
    chats = {f"{name}'s confessional": player.user.dm_channel for name, player in zip(NAMES, players, strict=True)}
    turns = [post._replace(chapter=_turn_of(post)) for post in recorder.said[saturn.id]]
    # The bot announces the elimination in another channel.
    turns[-1] = turns[-1]._replace(html=transcript.as_html(f"## {death_match.headline}") + turns[-1].html)
    board = [channel("#saturn", turns)]
    return [
        Viewpoint("Spectator", "What everyone in the server reads.", channels(public)),
        Viewpoint("Player", "Each player bids in a private chat with the bot.", channels(chats)),
        Viewpoint("Host", "The host log, with a thread for each player. No player can read it.", channels(hosts)),
        Viewpoint("Saturn", "The Death Match. On Discord, each post replaces the last.", board, is_board=True),
    ]


def _turn_of(board: transcript.Message) -> str:
    heading = re.search(r"Saturn, turn (\d+)", board.html)
    return f"Turn {heading[1]}" if heading else "The result"


def _by_channel(viewpoints: list[Viewpoint]) -> dict[str, list[transcript.Message]]:
    channels = [each for viewpoint in viewpoints for each in viewpoint.channels]
    return {each.name: [message for _, messages in each.chapters for message in messages] for each in channels}


async def _view(world: World, player: simcord.MemberActor) -> SeatView:
    match = await world.match()
    moment = await world.bot.hosting.moment(world.guild.id, Action(0, player.id, world.env.now()))
    return visibility.for_seat(match, match.seat_of(player.id), moment)


async def _bidding(world: World, players: list[simcord.MemberActor], seed: int, progress: Progress) -> None:
    chance = Random(seed)
    match = await world.match()
    while match.phase is Phase.BIDDING and match.deadline:
        is_last = match.round == match.last.final_round
        progress(f"Round {match.round}, the last" if is_last else f"Round {match.round}")
        await world.env.advance_time(_SECONDS_BEFORE_BIDDING)
        if match.round == _DIARY_ROUND:
            await players[0].send_dm("Told Bravo I'm going for K5 L5. I am not.")
        for player in players:
            slip = stand_in.choose_slip(await _view(world, player), seed)
            if slip:
                await _send(player, _typed(slip, chance))
        time_left = match.deadline - world.env.now()
        await world.env.advance_time(time_left.total_seconds() + _SECONDS_PAST_DEADLINE)
        match = await world.match()


async def _send(player: simcord.MemberActor, text: str) -> None:
    """Send a private message, and tap the answer's first button if it has one."""
    await player.send_dm(text)
    answer = player.user.dm_channel.last_message
    if answer and answer.components:
        await player.user.click(answer, label=transcript.buttons(answer)[0])


def _typed(slip: Slip, chance: Random) -> str:
    opening, bid, between = chance.choice(_WAYS_TO_TYPE)
    parts = [bid.format(star=star, amount=amount) for star, amount in slip.bids.items()]
    if slip.buy:
        parts.append("buy")
    return opening + between.join(parts)


async def _voting(world: World, players: list[simcord.MemberActor], seed: int, progress: Progress) -> None:
    match = await world.match()
    while match.phase is Phase.VOTING and match.result:
        progress("The token holders vote")
        for seat in match.result.tokens:
            choice = stand_in.choose_vote(await _view(world, players[seat]), seed)
            await players[seat].user.slash("vote", player=NAMES[choice])
        match = await world.match()
    if match.phase is Phase.DECIDING:
        await world.command("decide", draw=True)


async def _death_match(world: World, players: list[simcord.MemberActor], seed: int) -> str:
    """The pick, Saturn, and the loser's final words."""
    board = world.guild.create_text_channel("saturn")
    by_account: dict[int | None, simcord.MemberActor] = {player.id: player for player in players}
    await world.host.slash(world.general, "season challenge", channel=board)
    episode = await _episode(world)
    if episode.stage is not Stage.PICKING:  # the tokens left nobody to pick
        await world.host.slash(world.general, "season challenge", channel=board, candidate=NAMES[0], opponent=NAMES[1])
    else:
        assert episode.candidate
        candidate = by_account[episode.candidate.account]
        asked = await _tap(candidate, Random(seed).choice(episode.choices).name)
        await candidate.user.click(asked.followups[-1], label="Confirm")
    _, opponent = (await _episode(world)).duellists
    await _tap(by_account[opponent.account], "I go second")
    table = await _saturn_table(world)
    while table.on_turn is not None:
        ball = saturn_stand_in.choose(saturn_visibility.public(table), "easy", table.opened.seed)
        await by_account[table.players[table.on_turn].account].slash(board, "saturn place", move=str(ball))
        table = await _saturn_table(world)
    loser = (await _episode(world)).loser
    assert loser
    form = await _tap(by_account[loser.account], "Final words")
    await by_account[loser.account].user.submit_modal(form, {"text": "I trusted the outer ring. Good luck, all."})
    scores = ", ".join(f"{each.name} {table.position.score(seat)}" for seat, each in enumerate(table.players))
    return f"Saturn, after {table.turn - 1} turns: {scores}"


async def _episode_by_hand(world: World, players: list[simcord.MemberActor], seed: int) -> None:
    """The bot collects the numbers, and the host scores them."""
    left = {player.account for player in (await season_of(world.bot, world.guild.id)).roster}
    playing = {name: player for name, player in zip(NAMES, players, strict=True) if player.id in left}
    numbers = dict(zip(playing, Random(seed).sample(range(1, 100), len(playing)), strict=True))
    await _as_host(world, "match", name="Closest to Fifty")
    await _as_host(world, "collect", prompt="Pick a number from 1 to 99.", when="2h")
    for name, player in playing.items():
        await player.send_dm(f"submit {numbers[name]}")
    panel = (await world.command("close")).response
    assert panel
    await world.host.click(panel, label="Publish round 1")
    winner, *_, opponent, candidate = sorted(numbers, key=lambda name: abs(numbers[name] - 50))
    await _as_host(world, "result", winners=winner, candidate=candidate, garnets=f"{winner} +3")
    await _as_host(world, "settings", game="Indian Poker")
    await _as_host(world, "challenge", opponent=opponent)
    await _as_host(world, "eliminate", player=candidate)


async def _crowning(world: World) -> None:
    """To keep it short, all who are left play a final of one game."""
    await _as_host(world, "final", games=1)
    await _as_host(world, "result", winners=(await _episode(world)).finalists[0].name)


async def _as_host(world: World, command: str, **options: str | int) -> None:
    answer = (await world.host.slash(world.general, f"season {command}", **options)).response
    if answer and "Confirm" in transcript.buttons(answer.message):
        await world.host.click(answer, label="Confirm")


async def _tap(player: simcord.MemberActor, label: str) -> simcord.InteractionResult:
    """A button on the last post in their confessional."""
    post = player.user.dm_channel.last_message
    assert post
    result: simcord.InteractionResult = await player.user.click(post, label=label)
    return result


async def _episode(world: World) -> Episode:
    episode = (await season_of(world.bot, world.guild.id)).latest
    assert episode
    return episode


async def _saturn_table(world: World) -> Table:
    table: Table = (await world.bot.hosting.load((await _episode(world)).tables[-1])).state
    return table
