"""Whole matches in one storm, with their audit."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from bot.audience import ANNOUNCEMENTS
from bot.games.hosted.rules.events import Closed
from tests.rig import twin
from tests.rig.audit import audit, audit_saturn, false_alarms
from tests.rig.episode import EpisodeScript, EpisodeTable
from tests.rig.hands import PATIENCE
from tests.rig.hosted import HostedScript, HostedTable
from tests.rig.players import BUY_ROUND, Script, TimedScript
from tests.rig.queued import keep_copies
from tests.rig.rig import Rig
from tests.rig.saturn import SaturnScript, SaturnTable
from tests.rig.storm import Storm
from tests.rig.table import Table, offline

_AFTERMATH = 20
"""Seconds that a storm outlasts its matches. A host log can be minutes behind, and the rest is sent in peace."""
_SECONDS_FAST = (0, 10, -10)
_COUNTED = {
    "placed": "slips",
    "reserved": "reserve slips left",
    "voted": "votes",
    "struck": "strikes",
    "amended": "amendments",
    "reopened": "reopenings",
    "substituted": "substitutions",
    "deadline_moved": "extensions",
    "moved": "Saturn moves",
    "submitted": "submissions",
    "published": "publications",
}


@dataclass(frozen=True)
class Size:
    players: int = 7
    sparks: int = 45
    spies: tuple = (False, True)
    """For each match that closes by hand, whether a player can read its host log."""
    saturn_turns: int = 99
    """After these, the people resign."""
    round_seconds: int = 8
    timed_collections: int = 2
    """Rounds of submissions that close by the clock."""
    short_life: float = 3
    lifelike: bool = True


async def run(folder, spawn, seed, weather, size):
    """The findings, and the totals of what was played."""
    stormy = Rig(folder / f"storm-{seed}", spawn, lifelike=size.lifelike)
    async with stormy as rig, Rig(folder / f"calm-{seed}", spawn) as calm:
        rig.world.machine_ahead = timedelta(seconds=_SECONDS_FAST[seed % len(_SECONDS_FAST)])
        rig.world.refusals.begin()
        scripts = await _seat(rig, seed, size, timed=True)
        twins = await _seat(calm, seed, size, timed=False)
        episode = await _seat_episode(rig, seed)
        hosted = await _seat_hosted(rig, seed, size)
        async with asyncio.TaskGroup() as group:
            group.create_task(_play_in(Storm(rig, seed, weather, size.short_life), [*scripts, episode, hosted]))
            group.create_task(_play_in_peace(calm, twins))
        findings = [*_findings(scripts, twins, rig.log + calm.log), *episode.audit(), *hosted.audit()]
        findings += [*false_alarms(rig), *false_alarms(calm)]
        champions = Counter(champions=len(hosted.table.texts(ANNOUNCEMENTS, "is the champion")))
        return findings, _totals([*scripts, hosted]) + champions + rig.world.refusals.counts


async def _seat(rig, seed, size, *, timed):
    """The timed match comes last. It has no twin, because extensions and reminders depend on when the bot is down."""
    rules = {"starting_sparks": size.sparks, "buy_rounds": (BUY_ROUND,)}
    with_channels = [seat for seat in range(size.players) if seat % 3]
    async with offline(rig, posted=False) as hosting:
        keep_copies(rig)
        saturn = SaturnTable(rig, "Saturn")
        await saturn.begin(hosting, seed)
        scripts = [SaturnScript(saturn, seed, size.saturn_turns)]
        for spy in size.spies:
            name = "Overlooked" if spy else "By hand"
            table = Table(rig, name, size.players, spy=spy)
            await table.tie(hosting, with_channels)
            await table.begin(hosting, **rules)
            scripts.append(Script(table, f"{seed} {name}", with_a_tie=spy))
        if timed:
            table = Table(rig, "Timed", size.players)
            await table.tie(hosting, with_channels)
            deadline = rig.world.now() + timedelta(seconds=size.round_seconds)
            await table.begin(hosting, deadline, round_seconds=size.round_seconds, finale_pace=1, **rules)
            scripts.append(TimedScript(table, f"{seed} timed"))
            await scripts[-1].leave_a_standing_reserve(hosting)
    return scripts


async def _seat_episode(rig, seed):
    table = EpisodeTable(rig, "Episode", players=2)
    async with offline(rig, posted=False) as hosting:
        await table.begin(hosting, seed)
    return EpisodeScript(table)


async def _seat_hosted(rig, seed, size):
    table = HostedTable(rig, "Hosted")
    async with offline(rig, posted=False) as hosting:
        await table.begin(hosting, seed, size.round_seconds)
    return HostedScript(table, seed, size.timed_collections)


async def _play_in(storm, scripts):
    async with asyncio.TaskGroup() as group:
        raging = group.create_task(storm.rage())
        watching = group.create_task(_stop_at_a_false_alarm(storm.rig))
        await _play(scripts)
        watching.cancel()
        await asyncio.wait([raging], timeout=_AFTERMATH)
        storm.is_over = True
    await storm.rig.delivered(PATIENCE)


async def _stop_at_a_false_alarm(rig):
    """It pauses a match, whose script would then wait until its patience ran out."""
    while not (alarms := list(false_alarms(rig))):
        await asyncio.sleep(1)
    raise AssertionError(alarms[0])


async def _play_in_peace(rig, scripts):
    await rig.start()
    await _play(scripts)
    await rig.delivered(PATIENCE)
    rig.kill()


async def _play(scripts):
    async with asyncio.TaskGroup() as group:
        for script in scripts:
            group.create_task(script.play())


def _findings(scripts, twins, logs):
    saturn, *others = scripts
    yield from audit_saturn(saturn)
    for script in others:
        yield from audit(script)
    for script, calm in zip(scripts, twins, strict=False):
        yield from twin.compare(script.table, calm.table)
    for line in logs.splitlines():
        if " ERROR " in line:
            yield "logged error", line


def _totals(scripts):
    totals = Counter(matches=len(scripts))
    for script in scripts:
        table = script.table
        totals["posts"] += sum(len(table.ever_posted(where)) for where in table.channels)
        for channel in table.own_channels.values():
            said = table.world.backend.messages[channel].values()
            totals["posts in own channels"] += len(table.world.ever_posted[channel])
            totals["messages in own channels"] += sum(message.author_id != table.world.bot for message in said)
        for name in table.own_channels:
            totals["retreats from a rival"] += len(table.texts(name, "write to you in private instead"))
        for event in table.events():
            totals.update(_counts_as(event))
    return totals


def _counts_as(event):
    if isinstance(event, Closed):
        return ["collections closed by hand" if event.by else "timed collections"]
    if event.kind == "closed":
        return ["timed closes" if event.timed else "closes by hand"]
    if event.kind == "placed" and event.is_reserve:
        return ["reserve slips placed"]
    if event.kind == "placed" and event.slip.buy:
        return ["purchases"]
    if event.kind == "placed" and event.by:
        return ["hosts' bids"]
    return [_COUNTED[event.kind]] if event.kind in _COUNTED else []
