"""`/submit`, the players' buttons, and the game as a Main Match."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat import access, whereabouts
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.main_match import MainMatch
from bot.chat.replies import answers, press
from bot.cogs.hearing import Hear
from bot.cogs.hosted import hosting
from bot.confessionals import Message
from bot.game import Decision, Moment
from bot.games.hosted import confessional, helping, posts
from bot.games.hosted.game import HOSTED
from bot.games.hosted.rules import submitting
from bot.games.hosted.rules.events import Ended, Reopened
from bot.games.hosted.rules.match import Match
from bot.games.hosted.rules.orders import stage
from bot.games.hosted.views import LONGEST
from bot.games.stars.reading.questions import is_for_the_hosts
from bot.hosting import Action, Hosted
from bot.main_match import NextMatch, Order, Round, Standing
from bot.post import Button, Post, control

_FORM = Form(
    "Your sealed submission", (Field("text", "Only the hosts see it, for now", longest=LONGEST, is_long=True),)
)


class Submitting(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        bot.main_matches[HOSTED.name] = HostedMatch(bot)
        bot.controls |= {**hosting.HANDLERS, "submit": _by_form, "submit.offer": _accept}
        bot.forms |= {**hosting.FORMS, "submit": _FORM}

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
        is_a_call = submitting.submitted_in(message.text) is None and is_for_the_hosts(message.text)
        hear = partial(confessional.hear, message=message, is_a_call=is_a_call, next=next)
        return await self.bot.hosting.act(hosted, action, hear)

    async def tell(self, action: Action, hosted: Hosted[Match]) -> Reply:
        return await self.bot.hosting.act(hosted, action, confessional.status)

    def help(self, match: Match, *, is_playing: bool) -> str:
        return helping.for_a_player(match.view) if is_playing else helping.for_a_watcher(match.view)

    async def status(self, interaction: Interaction, hosted: Hosted[Match], stuck: list[str]) -> Post:
        match = hosted.state
        sent = None if await access.has_stake(interaction) else match.sent_in(len(match.rounds))
        return posts.panel(match.view, match.missing, sent, stage(match), stuck)

    async def next_match(self, interaction: Interaction) -> NextMatch:
        return NextMatch(None, Button(label="Start another game", id=control("match"), style="primary"))

    async def obey(self, interaction: Interaction, hosted: Hosted[Match], order: Order) -> Reply:
        return await hosting.obey(interaction, hosted, order)

    def conclude(self, match: Match, moment: Moment, *, is_over: bool) -> Decision:
        return [Ended(at=moment.now) if is_over else Reopened(at=moment.now)]

    def sheets(self, match: Match, *, has_stake: bool) -> dict[str, str]:
        seen = [each.number for each in match.rounds if each.is_published or not (each.is_open or has_stake)]
        sheet = posts.sheet(match.view, {number: match.sent_in(number) for number in seen})
        return {"submissions.csv": sheet} if seen else {}
