"""A seeded random walk over the real bot, with every check after every step."""

import io
import logging
from collections import Counter
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

import discord

from bot.games.hosted.game import HOSTED
from bot.games.stars.rules.phase import Phase
from bot.players import PLAYERS
from bot.rehearsal.world import simulated
from tests.walk import episodes, sums
from tests.walk.commands import COMMANDS, Cue, in_tree, seating
from tests.walk.secrecy import Secrets
from tests.walk.stage import controls, set_stage
from tests.walk.steps import Steps

_FOLLOWS_UP = 0.8
"""How often a control that has just been shown is used at once."""
_ALWAYS = {
    Steps.any_command: 14,
    Steps.press: 10,
    Steps.write_diary: 4,
    Steps.write_question: 8,
    Steps.edit_or_delete: 2,
    Steps.wait: 3,
    Steps.restart: 1,
    Steps.swap_host_role: 1,
    Steps.swap_sight: 3,
    "saturn start": 1,
    "saturn place": 3,
    "garnets give": 4,
    "host garnets": 2,
}
_CORRECTING = {"host amend": 7, "host reopen": 3, "host substitute": 8, "host status": 3}
_BETWEEN_MATCHES = {"host start": 40, "season match": 4, "host rules": 8, "host add": 8, "host garnets": 12}
_EPISODE = {"season challenge": 20, "season eliminate": 12, "season undo": 12, "season token": 3, "saturn resign": 4}
_BY_PHASE = {
    None: _BETWEEN_MATCHES,
    Phase.BIDDING: {
        Steps.write_slip: 20,
        Steps.write_reserve: 3,
        Steps.go_away: 10,
        Steps.write_diary: 16,
        Steps.wait_for_deadline: 5,
        "bid": 12,
        "buy": 3,
        "done": 2,
        "status": 2,
        "host bid": 2,
        "host strike": 6,
        "host close": 7,
        **_CORRECTING,
    },
    Phase.REVIEW: {"host reveal": 50, "host strike": 5, "host bid": 5, Steps.write_slip: 5, **_CORRECTING},
    Phase.FINALE: {"host reveal": 60, **_CORRECTING},
    Phase.VOTING: {"vote": 60, "status": 6, "host close": 4, Steps.wait_for_deadline: 4, **_CORRECTING},
    Phase.DECIDING: {"host decide": 50, **_CORRECTING},
    Phase.FINISHED: {**_BETWEEN_MATCHES, "host amend": 6, "host reopen": 4, **_EPISODE},
    Phase.CANCELLED: _BETWEEN_MATCHES,
}
"""The weights of steps and commands, by what the server's match is doing."""
_BY_HAND = 3
"""In one seed of so many, the hosts would rather score their own matches."""
_BEFORE_A_MATCH_BY_HAND = {"season match": 60, "host start": 8, "season result": 8, "host add": 8}
_AFTER_A_MATCH_BY_HAND = {**_BETWEEN_MATCHES, **_EPISODE, "season final": 60, "host export": 4, "stars report": 2}
_COLLECTING = {
    Steps.write_submission: 30,
    Steps.write_diary: 12,
    Steps.wait_for_deadline: 10,
    Steps.follow_the_panel: 8,
    "submit": 15,
    "status": 3,
    "host bid": 4,
    "host close": 10,
    Steps.peek: 15,
}
_BETWEEN_ROUNDS = {
    Steps.follow_the_panel: 20,
    Steps.write_submission: 3,
    "season collect": 40,
    "host bid": 4,
    "host export": 3,
    Steps.peek: 8,
}
_IN_THE_FINAL = {
    Steps.follow_the_panel: 20,
    "season result": 40,
    "season challenge": 25,
    "saturn resign": 25,
    "season undo": 6,
}
_CROWNED = {Steps.follow_the_panel: 60, "season undo": 10, "season match": 3, "host start": 3}


@dataclass
class Report:
    seed: int
    steps: int = 0
    faults: list = field(default_factory=list)
    """Those of the first step that had any. The walk ends there."""
    trail: list = field(default_factory=list)
    happened: Counter = field(default_factory=Counter)
    """Events, as `stars placed`, and also `purchase`, `champion`, `used ...` and `secret shown to ...`."""
    unused: set = field(default_factory=set)
    """Commands and handlers."""

    def story(self, last=25):
        return "\n".join([f"Seed {self.seed}, step {self.steps}:", *self.faults, "After:", *self.trail[-last:]])


class Walk:
    def __init__(self, stage, seed, errors):
        self.stage = stage
        self.secrets = Secrets(stage)
        self.steps = Steps(stage, self.secrets)
        self.garnets = sums.Garnets()
        self.report = Report(seed, trail=self.steps.trail)
        self._errors = errors
        self._just_shown = []

    async def run(self, length):
        script = list(self._opening())
        while self.report.steps < length and not self.report.faults:
            self.steps.begin()
            self.report.steps += 1
            try:
                await (self.steps.slash(*script.pop(0)) if script else self._random_step())
                self.report.faults = await self._check()
            except Exception as error:
                error.add_note(self.report.story())
                raise
        bot = self.stage.bot
        self.report.unused = {*(f"/{name}" for name in in_tree(bot)), *bot.controls} - self.steps.used
        self.report.happened.update(f"used {name}" for name in self.steps.used & bot.controls.keys())
        self.report.happened.update(self.secrets.sightings)
        self.report.happened.update(self.steps.peeks)
        return self.report

    def _opening(self):
        for place in self.stage.places:
            _, rules = COMMANDS["host rules"]
            yield place, place.host, "host setup", {"diaries": place.gallery}
            for player in place.regulars:
                yield place, place.host, "host add", seating(place, player)
            yield place, place.host, "host garnets", {"balance": 4}
            if self.stage.chance(0.5):
                gifts = {"gifts": self.stage.dice.choice(["announced", "private", "private"])}
                yield place, place.host, "season settings", {**gifts, "at_risk_may_give": self.stage.chance(0.5)}
            yield place, place.host, "host rules", rules(Cue(self.stage, self.secrets, place), place.host)

    async def _random_step(self):
        dice = self.stage.dice
        if self._just_shown and self.stage.chance(_FOLLOWS_UP):
            await self.steps.press_on(dice.choice(self._just_shown))
            return
        place = dice.choice(self.stage.places)
        weights = {**_ALWAYS, **self._weights(place.id)}
        [step] = dice.choices(list(weights), list(weights.values()))
        if isinstance(step, str):
            await self.steps.command(place, step)
        else:
            await step(self.steps, place)

    def _weights(self, server):
        records = self.stage.records
        if final := records.final(server):
            return _CROWNED if final.champion else _IN_THE_FINAL
        if hosted := records.running(server, (HOSTED,)):
            if hosted.open_round:
                return _COLLECTING
            return {**_BETWEEN_ROUNDS, "season result": 50 if hosted.rounds else 4}
        match = records.latest(server)
        weights = _BY_PHASE[match.phase if match else None]
        if records.running(server):
            return weights
        if len(records.rosters.get(server, ())) < min(PLAYERS):
            return {**weights, "host add": 80, "season final": 4}
        if records.latest(server, (HOSTED,)):
            weights = _AFTER_A_MATCH_BY_HAND
        return {**weights, **_BEFORE_A_MATCH_BY_HAND} if self.report.seed % _BY_HAND == 0 else weights

    async def _check(self):
        stage = self.stage
        before = stage.records
        after = stage.records = await before.next(stage.bot.db)
        for place in stage.places:
            place.adopt(after.ties)
        shown = stage.newly_shown()
        inviting = [each for each in shown if _invites_a_press(each, any_panel=self.steps.wants_the_panel)]
        self._just_shown = [each for each in inviting if stage.still_there(each.message)]
        self._count(before, after)
        self.report.happened.update(
            "retreat from a rival" for each in shown if "write to you in private instead" in each.text
        )
        return [
            *(f"logged: {_logged(record)}" for record in self._errors),
            *_unanswered(self.steps.result, shown),
            *_unanswered_question(self.steps.asker, shown),
            *sums.sparks(after),
            *sums.slips(before, after),
            *self.garnets.faults(before, after, adjusting=self.steps.adjusting),
            *episodes.faults(before, after, shown),
            *self.secrets.faults(before, shown),
            *[fault async for fault in sums.replays(stage.bot, after)],
        ]

    def _count(self, before, records):
        for place in self.stage.places:
            if _champion(records, place) and not _champion(before, place):
                self.report.happened["champion"] += 1
        for match, events in records.new_events.items():
            for event in events:
                self.report.happened[f"{records.matches[match].game.name} {event.kind}"] += 1
                if event.kind == "placed" and event.is_reserve:
                    self.report.happened["reserve placed"] += 1
                if event.kind == "revealed":
                    self.report.happened["purchase"] += sum(slip.buy for slip in event.reveal.slips)


def _champion(records, place):
    final = records.final(place.id)
    return final.champion if final else None


def _invites_a_press(shown, *, any_panel):
    """Declining and the status screen are left to chance, or few matches would keep their players or rounds."""
    usable = controls(shown.message)
    left_to_chance = ("decline:", "decline-match:", "host:", "hosted:")
    return bool(usable) and (any_panel or not usable[0]["custom_id"].startswith(left_to_chance))


def _unanswered(result, shown):
    for each in shown:
        if "Something went wrong" in each.text:
            yield f"answer: {each.text}"
    if result is None:
        return
    if not result.acknowledged:
        yield "answer: the interaction was never acknowledged"
    # An answer may leave a panel as it was, but then it is that panel which was answered.
    panel = result.response
    if panel and panel.flags.loading:
        yield "answer: the interaction is still thinking"
    is_private_panel = panel is not None and panel.ephemeral
    if not is_private_panel and not any(each.text.strip() for each in shown):
        yield "answer: the interaction led to no message"


def _unanswered_question(asker, shown):
    if asker is not None and not any(each.reader == asker for each in shown):
        yield "answer: the question got no reply"


def _logged(record):
    return logging.Formatter().format(record)


@contextmanager
def _logged_errors():
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    try:
        yield records
    finally:
        logging.getLogger().removeHandler(handler)


async def _blank(bot, picture):
    return discord.File(io.BytesIO(b"blank"), picture.filename, description=picture.alt[:1024])


async def walk(database, seed, length, *, pictures=False):
    """Drawing takes longer than all the rest, so without `pictures` each is blank and keeps only its description."""
    drawing = nullcontext() if pictures else patch("bot.chat.messages._drawn", _blank)
    with drawing, _logged_errors() as errors:
        async with simulated(database, seed, "Observatory") as world:
            stage = await set_stage(world, Random(seed))
            return await Walk(stage, seed, errors).run(length)
