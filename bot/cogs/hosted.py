"""What a Main Match that the hosts score needs of Discord: its commands, its buttons and its part of the panel."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat import access, questions, whereabouts
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.main_match import MainMatch
from bot.chat.replies import action_of, answers, for_hosts, host_of, press
from bot.cogs.hearing import Hear
from bot.cogs.server import panel, starting
from bot.confessionals import Message
from bot.game import Decision, Event, Moment, Player, Refusal
from bot.games.hosted import confessional, posts
from bot.games.hosted.game import HOSTED, preview
from bot.games.hosted.rules import rounds, submitting
from bot.games.hosted.rules.events import Ended, Reopened, Started
from bot.games.hosted.rules.match import Match
from bot.games.hosted.rules.orders import Intervention, stage
from bot.games.hosted.views import LONGEST
from bot.games.stars.reading.questions import is_for_the_hosts, is_question
from bot.hosting import Action, Hosted
from bot.main_match import NextMatch, Order, Round, Standing
from bot.post import Button, Post, SealedPost, control
from bot.text import clean, plain
from bot.times import how_read

_WHEN = "2h, 9pm London, daily at 8pm ET, or manual"
_FORMS = {
    "match": Form("A Main Match that you score", (Field("name", "What is it called?", longest=80),)),
    "collect": Form(
        "A round of sealed submissions",
        (
            Field("prompt", "What should the players submit?", longest=1500, is_long=True),
            Field("when", "When does it close? In 24h, if left out", _WHEN, is_needed=False),
        ),
    ),
    "submit": Form(
        "Your sealed submission", (Field("text", "Only the hosts see it, for now", longest=LONGEST, is_long=True),)
    ),
}


class Submitting(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        bot.main_matches[HOSTED.name] = HostedMatch(bot)
        bot.controls |= {
            "match": _start,
            "match.start": _confirm_start,
            "collect": _collect,
            "hosted": _press,
            "hosted.confirm": _confirm,
            "publish": _publish,
            "submit": _by_form,
            "submit.offer": _accept,
        }
        bot.forms |= _FORMS

    @app_commands.command(description="Send your sealed submission, when the hosts ask for one")
    @app_commands.describe(text="Your answer. A later one replaces it")
    @answers
    async def submit(self, interaction: Interaction, text: str) -> Reply:
        return await whereabouts.ask(interaction, Hear(text=text, meant=True), HOSTED.name)


async def _by_form(interaction: Interaction, match: str, round: str, text: str) -> Reply:
    submit = partial(confessional.submit, text=text, round=access.number(round))
    return await press(interaction, HOSTED, match, submit)


async def _accept(interaction: Interaction, match: str, message: str) -> Reply:
    accept = partial(submitting.accept, message=access.number(message))
    return await press(interaction, HOSTED, match, accept)


class HostedMatch(MainMatch[Match]):
    game = HOSTED

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def standing(self, match: Match) -> Standing:
        return Standing(scored_by_hosts=match.start.name, has_open_round=match.open_round is not None)

    def round(self, match: Match) -> Round:
        """Between rounds, the last close is as far back as anything can be unread."""
        if match.open_round:
            return Round(match.open_round.opened, match.accounts)
        return Round(match.cutoff or match.start.at, (), match.over_since)

    async def hear(self, action: Action, hosted: Hosted[Match], message: Message, next: list[Post] | None) -> Reply:
        is_talk = submitting.submitted_in(message.text) is None
        is_a_call = is_talk and is_for_the_hosts(message.text)
        asks = is_talk and is_question(message.text)
        hear = partial(confessional.hear, message=message, is_a_call=is_a_call, asks=asks, next=next)
        return await self.bot.hosting.act(hosted, action, hear)

    async def tell(self, action: Action, hosted: Hosted[Match]) -> Reply:
        return await self.bot.hosting.act(hosted, action, confessional.status)

    def help(self, match: Match, *, is_playing: bool) -> str:
        return posts.for_a_player(match.view) if is_playing else posts.for_a_watcher(match.view)

    async def status(self, interaction: Interaction, hosted: Hosted[Match], stuck: list[str]) -> Post:
        match = hosted.state
        sent = None if await access.has_stake(interaction) else match.sent_in(len(match.rounds))
        return posts.panel(match.view, match.missing, sent, stage(match), stuck)

    async def next_match(self, interaction: Interaction) -> NextMatch:
        return NextMatch(None, Button(label="Start another game", id=control("match"), style="primary"))

    async def obey(self, interaction: Interaction, hosted: Hosted[Match], order: Order) -> Reply:
        return await _obey(interaction, hosted, order)

    def conclude(self, match: Match, moment: Moment, *, is_over: bool) -> Decision:
        return [Ended(at=moment.now) if is_over else Reopened(at=moment.now)]

    def sheets(self, match: Match, *, has_stake: bool) -> dict[str, str]:
        seen = [each.number for each in match.rounds if each.is_published or not (each.is_open or has_stake)]
        sheet = posts.sheet(match.view, {number: match.sent_in(number) for number in seen})
        return {"submissions.csv": sheet} if seen else {}


class HostedCommands(commands.Cog):
    @app_commands.command(name="match", description="Hosts: start a Main Match that you run and score yourselves")
    @app_commands.describe(name="What it is called")
    @for_hosts
    async def start_match(self, interaction: Interaction, name: app_commands.Range[str, 1, 80]) -> Reply:
        return await _start(interaction, name)

    @app_commands.command(description="Hosts: open a round of sealed submissions")
    @app_commands.describe(prompt="What the players should submit", when=f"{_WHEN}. As the schedule says, or 24h")
    @for_hosts
    async def collect(
        self, interaction: Interaction, prompt: app_commands.Range[str, 1, 1500], when: panel.Text = ""
    ) -> Reply:
        return await _collect(interaction, prompt, when)


async def _confirm_start(interaction: Interaction, question: str) -> Reply:
    action, waiting = await questions.confirmed(interaction, question, "match.start")
    return await _start(interaction, waiting["name"], action=action, may_drop=waiting["gone"])


async def _start(
    interaction: Interaction, name: str, *, action: Action | None = None, may_drop: list[int] | None = None
) -> Reply:
    await access.check_host(interaction)
    if not clean(name):
        raise Refusal("Give the match a `name`, for the players to know it by.")

    async def begin(moment: Moment, players: tuple[Player, ...], diaries: int | None) -> Event:
        return Started(
            at=moment.sent,
            id=interaction.id,
            server_name=access.guild_of(interaction).name,
            name=clean(name),
            players=players,
            diaries=diaries,
            by=host_of(interaction),
        )

    headline = f"🎲 **{plain(name)}** has started. `/host status` collects submissions, and records the result."
    wanted = starting.Start(HOSTED, begin, lambda match: headline, "match.start", {"name": name})
    return await starting.start(interaction, wanted, action, may_drop)


async def _collect(interaction: Interaction, prompt: str, when: str) -> Reply:
    await access.check_host(interaction)
    hosting = interaction.client.hosting
    hosted = await hosting.running_main_match(access.guild_of(interaction).id)
    if hosted is None or hosted.game is not HOSTED:
        raise Refusal("Submissions belong to a Main Match that you score. Start one with `/season match`.")
    when = when.strip()
    await hosting.act(
        hosted, action_of(interaction), partial(rounds.collect, by=host_of(interaction), prompt=prompt, when=when)
    )
    return await panel.after_step(interaction, how_read(when, interaction.created_at) if when else None)


async def _obey(interaction: Interaction, hosted: Hosted[Match], order: Order, seen: str | None = None) -> Reply:
    """`seen` is the stage that a button was made for. It is easy to hit, so it asks before closing on somebody."""
    by = host_of(interaction, order.why)
    intervention = Intervention(order=order, by=by, asked=interaction.created_at, stage=seen or stage(hosted.state))
    if order.verb == "close" and not (seen and hosted.state.missing):
        return await _carry_out(interaction, hosted.id, action_of(interaction), intervention)
    moment = await interaction.client.hosting.moment(hosted.server, action_of(interaction))
    shown = SealedPost(text=preview(hosted.state, moment, intervention))
    waiting = {"match": hosted.id, "intervention": intervention.model_dump(mode="json")}
    return await questions.preview(interaction, shown, "hosted.confirm", waiting)


async def _confirm(interaction: Interaction, question: str) -> Reply:
    action, waiting = await questions.confirmed(interaction, question, "hosted.confirm")
    return await _carry_out(interaction, waiting["match"], action, Intervention.model_validate(waiting["intervention"]))


async def _carry_out(interaction: Interaction, match: int, action: Action, intervention: Intervention) -> Reply:
    await interaction.client.hosting.act(match, action, intervention.decide)
    return await panel.after_step(interaction)


async def _press(interaction: Interaction, step: str, match: str, seen: str) -> Reply:
    await access.check_host(interaction)
    orders = {"close": Order("close"), "pause": Order("pause"), "resume": Order("resume")}
    if step not in orders:
        raise Refusal("That button does not work. Run its command again.")
    return await _obey(interaction, await access.match_behind(interaction, HOSTED, match), orders[step], seen)


async def _publish(interaction: Interaction, match: str, round: str) -> Reply:
    await access.check_host(interaction)
    publish = partial(rounds.publish, by=host_of(interaction), number=access.number(round))
    return await press(interaction, HOSTED, match, publish)
