"""Each kind of button, menu and form that a release posted is pressed, and still does its job."""

import json
from dataclasses import dataclass

import discord
import pytest

from bot.games.saturn.game import SATURN
from bot.games.stars.game import STARS
from bot.games.stars.rules.phase import Phase
from bot.store import ledger
from tests.cogs.episodes import roster, season, table
from tests.released.saved import RELEASES
from tests.server import JUST_AFTER, answers, controls, said

ALPHA, BRAVO, CHARLIE = range(3)
HOST_STEPS = ("status", "check", "start", "close", "reveal", "step", "draw", "extend", "pause", "resume")

THEN_TAP = {
    "host close": "Confirm",
    "host extend": "Confirm",
    "host pause": "Confirm",
    "host resume": "Confirm",
    "done": "Finish round 2 and lose 4",
    "which done": "Finish round 2 and lose 10",
}
"""The label to tap next, where a press is answered with a question."""

THEN_CONFIRM = ("decline", "declined", "decline-match", "paste", "season.pick", "saturn.ask")
"""Any question that follows is answered with its red button, whatever that says."""

THEN_TYPE = {
    "whatif": "L2",
    "reply": "Yes, you may",
    "ruling": "Alliances are allowed",
    "paste": "Juliett 8",
    "season.words": "So long",
}
"""What to type, where a press opens a form."""

TOGETHER = (
    "build star, build amount, build buy, bid, whatif, plan, host status, host check, selftest, dismiss, keep-seat",
    "which build, which status, which look map, which look star, which garnets, report, which vote, which done",
    "saturn.ball, saturn.hole, saturn.rules, saturn.stay, saturn.place, saturn.join, saturn.rematch, saturn.ask",
    "season.challenge ask, season.where channel, season.challenge draw, season.pick, season.order first, season.words",
    "season.where elsewhere, season.picked, season.order second, season.confirm, seat, balances, saturn.leave",
    "ask, reply, ruling, place, done, vote, host extend, host pause, host step, host draw, decline-match, host resume",
    "built, join, gift, season.role, start, host reveal, map, season, saturn.pass, saturn.begin",
    "order, paste, decline, saturn.which takeover, saturn.which resign",
    "which hear typed, declined, saturn.which cancel",
)
"""Starting a bot on the second release's many servers is slow, so presses that can't spoil one another share one."""

EFFECTS = {
    "place": lambda now: now.slips(BRAVO) == ["K3 M2"],
    "done": lambda now: CHARLIE in now.bidding.done,
    "vote": lambda now: now.matches["Ballot"].votes == {ALPHA: 2},
    "build star": lambda now: "How many sparks on B?" in now.reply,
    "build amount": lambda now: "`B4`" in now.reply,
    "build buy": lambda now: "Don't buy" in now.labels,
    "built": lambda now: now.slips(BRAVO) == ["B4"],
    "which hear typed": lambda now: now.slips(ALPHA) == ["N4"],
    "which hear command": lambda now: now.slips(ALPHA) == ["P3"],
    "which hear buy": lambda now: any(offer.slips[0].buy for offer in now.bidding.offers),
    "which build": lambda now: "Your slip for round 2" in now.reply,
    "which status": lambda now: "Round 2" in now.reply,
    "which done": lambda now: ALPHA in now.bidding.done,
    "which vote": lambda now: now.matches["Ballot"].votes == {ALPHA: 1},
    "which look map": lambda now: now.pictures == 1,
    "which look star": lambda now: "Bravo" in now.reply,
    "which garnets": lambda now: "5 garnets" in now.reply,
    "host status": lambda now: "1 of 3 have bid" in now.reply,
    "host check": lambda now: "can be read by" in now.reply,
    "host start": lambda now: "Lobby" in now.matches,
    "host close": lambda now: now.bidding.last.round == 2,
    "host extend": lambda now: now.round_hours == 30,
    "host pause": lambda now: now.bidding.paused,
    "host resume": lambda now: not now.matches["Paused"].paused,
    "host step": lambda now: now.matches["Review"].phase is Phase.FINALE,
    "host reveal": lambda now: now.matches["Review"].phase is Phase.DECIDING,
    "host draw": lambda now: now.matches["Tie"].ended,
    "order": lambda now: now.slips(BRAVO) == ["R2"],
    "order substitute": lambda now: (
        now.bidding.players[BRAVO].account == now.account("Hotel") and now.round_hours == 24
    ),
    "extended": lambda now: now.bidding.players[BRAVO].account == now.account("Hotel") and now.round_hours == 30,
    "dismiss": lambda now: "Nothing was changed" in now.reply and not now.slips(BRAVO),
    "season": lambda now: now.season == 2,
    "saturn.join": lambda now: len(now.tables["gathering"].accounts) == 3,
    "saturn.leave": lambda now: len(now.tables["gathering"].accounts) == 1,
    "saturn.begin": lambda now: len(now.tables["gathering"].players) == 2,
    "saturn.ball": lambda now: "**small** ball" in now.reply,
    "saturn.hole": lambda now: "Small inner 3" in now.reply and "Place" in now.labels,
    "saturn.place": lambda now: list(map(str, now.tables["playing"].position.placed)) == ["small inner 3"],
    "saturn.pass": lambda now: now.tables["playing"].on_turn == 1,
    "saturn.which cancel": lambda now: now.tables["playing"].cancelled,
    "saturn.which resign": lambda now: now.tables["playing"].position.resigned(0),
    "saturn.which takeover": lambda now: now.account("Hotel") not in now.tables["abandoned"].accounts,
    "saturn.rematch": lambda now: now.newest_table not in now.held["tables"].values(),
    "bid": lambda now: "Your slip for round 2" in now.reply,
    "whatif": lambda now: "L2" in now.reply and "Make this my slip" in now.labels,
    "plan": lambda now: "L2" in now.reply and "Place" in now.labels,
    "close": lambda now: now.bidding.last.round == 2,
    "report": lambda now: now.pictures == 1,
    "keep-seat": lambda now: "Nothing was changed" in now.reply,
    "selftest": lambda now: "Gateway" in now.reply,
    "start": lambda now: now.matches["Result"].phase is Phase.BIDDING,
    "season.challenge ask": lambda now: "Outside the bot" in now.labels,
    "saturn.rules": lambda now: "rings" in now.reply,
    "saturn.stay": lambda now: "Nothing was changed" in now.reply,
}
"""What is false before each press, and true after it."""


async def has_own_map(server):
    return "standard" not in await server.command("status")


async def announced(server):
    return server.text("announcements")


async def logged(server):
    return server.log_itself()


async def bravos_confessional(server):
    return server.text(server.people["Bravo"])


async def garnets(server):
    held = await ledger.balances(server.bot.db, server.guild.id)
    return {name: held[member.id] for name, member in server.people.items() if held.get(member.id)}


async def spectators(server):
    members = server.env.backend.get_guild(server.guild.id).members
    role = server.guild.roles["Spectators"].id
    return [name for name, member in server.people.items() if role in members[member.id].role_ids]


async def episode(server):
    return (await season(server)).latest


async def opponent(server):
    picked = (await episode(server)).opponent
    return picked.name if picked else None


async def order_of_play(server):
    if (await episode(server)).death_match is None:
        return []
    return [player.name for player in (await table(server)).players]


CHANGES = {
    "map": ("Lobby", has_own_map, bool),
    "ask": ("Bidding", logged, lambda text: "alliance chat" in text),
    "reply": ("Bidding", bravos_confessional, lambda text: "Yes, you may" in text),
    "ruling": ("Bidding", announced, lambda text: "Alliances are allowed" in text),
    "join": ("Casting", roster, lambda names: names == ["India", "Juliett", "Kilo", "Lima"]),
    "seat": ("Casting", roster, lambda names: names == ["India", "Juliett", "Kilo", "Mike"]),
    "decline": ("Casting", roster, lambda names: names == ["India", "Juliett"]),
    "declined": ("Casting", roster, lambda names: names == ["India", "Juliett"]),
    "decline-match": ("Paused", logged, lambda text: "November" in text),
    "paste": ("Casting", garnets, lambda held: held == {"India": 3, "Juliett": 8, "Kilo": 3}),
    "balances": ("Casting", garnets, lambda held: held == {"India": 3, "Juliett": 8, "Kilo": 3}),
    "gift": ("Casting", garnets, lambda held: held == {"India": 2, "Juliett": 3, "Kilo": 3, "Mike": 1}),
    "season.challenge draw": ("Lapsed", opponent, lambda name: name in ("Lima", "Mike")),
    "season.where channel": ("Result", episode, lambda it: it.choices and it.channel),
    "season.where elsewhere": ("Result", episode, lambda it: it.choices and not it.channel),
    "season.pick": ("Pick", opponent, lambda name: name == "Mike"),
    "season.picked": ("Pick", opponent, lambda name: name == "Lima"),
    "season.order first": ("Order", order_of_play, lambda names: names == ["Mike", "Kilo"]),
    "season.order second": ("Order", order_of_play, lambda names: names == ["Kilo", "Mike"]),
    "season.words": ("Season", announced, lambda text: "So long" in text),
    "season.role": ("Season", spectators, lambda names: names == ["Lima"]),
    "season.confirm": ("Season", roster, lambda names: names == ["India", "Juliett", "Kilo", "Lima", "Mike"]),
    "saturn.ask": ("Duel", roster, lambda names: names == ["India", "Juliett", "Lima", "Mike"]),
}
"""The same, for what shows outside a match: the server, what to look at there, and how that is after the press."""


@dataclass
class Now:
    held: dict
    matches: dict
    tables: dict
    newest_table: int
    season: int
    reply: str = ""
    labels: tuple = ()
    pictures: int = 0

    @property
    def bidding(self):
        return self.matches["Bidding"]

    @property
    def round_hours(self):
        return round((self.bidding.deadline - self.bidding.opened).total_seconds() / 3600)

    def account(self, name):
        return self.held["people"][name]["id"]

    def slips(self, seat):
        return [str(slip) for slip in self.bidding.slips_of(seat)]


async def look(saved, result=None):
    bot = saved.env.bot
    lobby = saved.servers["Lobby"].guild.id
    latest = {name: await bot.hosting.latest(STARS, server.guild.id) for name, server in saved.servers.items()}
    now = Now(
        held=saved.held,
        matches={name: hosted.state for name, hosted in latest.items() if hosted},
        tables={name: await saved.table(name) for name in saved.held["tables"]},
        newest_table=(await bot.hosting.latest(SATURN, lobby)).id,
        season=await ledger.season(bot.db, lobby),
    )
    if result:
        now.reply = said(result)
        now.labels = [getattr(item, "label", None) for message in answers(result) for item in controls(message)]
        now.pictures = sum(len(message.attachments) for message in answers(result))
    return now


async def has_had_its_effect(saved, name, result=None):
    if name in EFFECTS:
        return EFFECTS[name](await look(saved, result))
    server, observe, is_as_expected = CHANGES[name]
    return is_as_expected(await observe(saved.servers[server]))


async def confirmed(actor, result):
    question = answers(result)[-1]
    for button in controls(question):
        if button.style is discord.ButtonStyle.danger:
            return await actor.click(question, custom_id=button.custom_id)
    return result


async def use(saved, name):
    if name.startswith("which hear"):  # or the slip would come just after a close, and only be offered
        await saved.env.advance_time(JUST_AFTER)
    actor, result = await saved.press(name)
    if name in THEN_TYPE:
        result = await actor.submit_modal(result, {"text": THEN_TYPE[name]})
    if name in THEN_TAP:
        result = await actor.click(answers(result)[-1], label=THEN_TAP[name])
    if name in THEN_CONFIRM:
        result = await confirmed(actor, result)
    return result


def sittings():
    for release, held in RELEASES.items():
        shared = [names.split(", ") for names in TOGETHER] if release > 1 else []
        alone = [[name] for name in held["buttons"] if not any(name in names for names in shared)]
        for names in (*shared, *alone):
            yield pytest.param(release, names, id=f"{release}-{names[0]}")


@pytest.mark.parametrize(("release", "names"), list(sittings()))
async def test_a_released_button_still_works(saved, names):
    await saved.open_with_nothing_to_send()
    for name in names:
        assert not await has_had_its_effect(saved, name), name
        result = await use(saved, name)
        assert await has_had_its_effect(saved, name, result), f"{name}: {said(result)}"


def pressed_ids(release):
    return [button["id"].split(":") for button in RELEASES[release]["buttons"].values()]


def test_every_released_handler_form_and_host_step_has_a_pressed_id(release):
    pressed = pressed_ids(release)
    assert {handler for handler, *_ in pressed} == set(RELEASES[release]["handlers"])
    assert {rest[0] for handler, *rest in pressed if handler == "host"} == set(HOST_STEPS)
    assert set(RELEASES[release].get("forms", ())) <= set(THEN_TYPE)


async def test_every_released_verb_has_a_question_that_is_answered(saved, release):
    questions = dict(saved.sql("SELECT id, data FROM questions"))
    answered = [int(rest[0]) for handler, *rest in pressed_ids(release) if handler == "which"]
    assert {json.loads(questions[number])["verb"] for number in answered} == set(saved.held["verbs"])
