"""A player's commands and buttons, and the requests that they make. They work in the confessional and the server."""

from functools import partial
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat import access, guard, whereabouts
from bot.chat.access import number
from bot.chat.core import Bot, Interaction, Reply, Request
from bot.chat.replies import action_of, answers, choices, look, press
from bot.cogs import helping
from bot.cogs.hearing import Hear, Status
from bot.cogs.stars import finding
from bot.cogs.stars.main_match import StarsMatch
from bot.game import Refusal
from bot.games.stars import builder, confessional, lookups, reserving
from bot.games.stars.game import STARS
from bot.games.stars.rules import bidding
from bot.games.stars.rules.match import Match
from bot.hosting import Action, Hosted
from bot.talk.rules import pass_on


class Buy(Request):
    verb: Literal["buy"] = "buy"

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await bot.hosting.act(hosted, action, partial(confessional.hear, text="buy", meant=True))


class Reserve(Request):
    verb: Literal["reserve"] = "reserve"
    round: int
    bids: str

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await bot.hosting.act(hosted, action, partial(confessional.bid_in, round=self.round, bids=self.bids))


class Build(Request):
    verb: Literal["build"] = "build"

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await bot.hosting.act(hosted, action, partial(builder.begin, token=f"{action.id:x}"))


class Done(Request):
    verb: Literal["done"] = "done"
    round: int | None = None
    """None is the one that is open."""
    accepted_loss: int | None = None

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        done = partial(
            confessional.done,
            round=self.round or hosted.state.round,
            accepted_loss=self.accepted_loss,
            round_is_named=self.round is not None,
        )
        return await bot.hosting.act(hosted, action, done, slow=True)


class Vote(Request):
    verb: Literal["vote"] = "vote"
    name: str | None

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        await guard.check_result_is_out(bot, hosted.server)
        return await bot.hosting.act(hosted, action, partial(confessional.vote, name=self.name))


class Look(Request):
    verb: Literal["look"] = "look"
    at: lookups.Subject
    text: str = ""
    with_aids: bool = False

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        if self.at != "rules":
            await guard.check_result_is_out(bot, hosted.server)
        look = partial(lookups.look, hosted.state, action.account, self.at, self.text, with_aids=self.with_aids)
        return await bot.look_ups.run(hosted.server, look)


class Player(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        bot.main_matches[STARS.name] = StarsMatch(bot)
        bot.add_requests(Buy, Build, Reserve, Done, Vote, Look)
        bot.controls |= {
            "ask": self._ask_hosts,
            "place": self._place,
            "reserve": self._reserve,
            "vote": self._vote_button,
            "bid": self._bid_button,
            "plan": self._plan,
            "build": self._build,
            "built": self._built,
            "done": self._done_button,
        }

    @app_commands.command(name="help", description="How to play, watch and host")
    @answers
    async def show_help(self, interaction: Interaction) -> Reply:
        return await helping.answer(interaction)

    @app_commands.command(description="Place sealed bids. Leave the text out to choose by tapping")
    @app_commands.describe(
        bids="Stars and amounts, like A5 K3 M2. With a round, none withdraws the slip",
        round="A later round's number, or every. It is placed only if you place nothing then",
    )
    @answers
    async def bid(
        self,
        interaction: Interaction,
        bids: app_commands.Range[str, 1, 500] | None = None,
        round: app_commands.Range[str, 1, 20] | None = None,
    ) -> Reply:
        if round and bids is None:
            raise Refusal(
                "With a `round`, give the `bids` too, like `/bid bids:A5 K3 round:4`. To withdraw a slip, give `none`."
            )
        if round and bids:
            return await finding.ask(interaction, Reserve(round=reserving.round_named(round), bids=bids))
        if bids is None:
            return await finding.ask(interaction, Build())
        return await finding.ask(interaction, Hear(text=bids, meant=True))

    @app_commands.command(description="Buy sparks with garnets, in a round that allows it")
    @answers
    async def buy(self, interaction: Interaction) -> Reply:
        return await finding.ask(interaction, Buy())

    @app_commands.command(description="Your sparks, stakes and this round's bids")
    @answers
    async def status(self, interaction: Interaction) -> Reply:
        return await whereabouts.ask(interaction, Status(), *self.bot.main_matches)

    @app_commands.command(description="Say that you have finished bidding this round")
    @answers
    async def done(self, interaction: Interaction) -> Reply:
        return await finding.ask(interaction, Done())

    @app_commands.command(description="As a token holder, vote for the elimination candidate")
    @app_commands.describe(player="A tied player's name, or its start. Leave it out to get buttons")
    @answers
    async def vote(self, interaction: Interaction, player: str | None = None) -> Reply:
        return await finding.ask(interaction, Vote(name=player))

    @vote.autocomplete("player")
    async def _candidates(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = [hosted.state for hosted in await finding.matches_for(interaction)]
        names = [match.players[seat].name for match in found for seat in match.candidates]
        return choices(dict.fromkeys(names), typed)

    async def _done_button(self, interaction: Interaction, match: str, round: str, loss: str = "") -> Reply:
        hosted = await access.match_behind(interaction, STARS, match)
        done = Done(round=number(round), accepted_loss=number(loss) if loss else None)
        return await done.run(self.bot, action_of(interaction), hosted)

    async def _place(self, interaction: Interaction, match: str, seat: str, offer: str, choice: str) -> Reply:
        accept = partial(bidding.accept, seat=number(seat), number=number(offer), choice=number(choice))
        return await press(interaction, STARS, match, accept)

    async def _reserve(self, interaction: Interaction, match: str, round: str, slip: str) -> Reply:
        return await press(interaction, STARS, match, partial(reserving.by_button, round=number(round), packed=slip))

    async def _ask_hosts(self, interaction: Interaction, match: str, question: str) -> Reply:
        hosted = await access.main_match_behind(interaction, match)
        return await press(interaction, hosted.game, match, partial(pass_on, number=number(question)))

    async def _vote_button(self, interaction: Interaction, match: str, ballot: str, candidate: str) -> Reply:
        vote = partial(confessional.vote_by_button, ballot=number(ballot), candidate=number(candidate))
        return await press(interaction, STARS, match, vote)

    async def _bid_button(self, interaction: Interaction, match: str, round: str) -> Reply:
        begin = partial(builder.begin, token=f"{interaction.id:x}", round=number(round))
        return await press(interaction, STARS, match, begin)

    async def _plan(self, interaction: Interaction, match: str, round: str, bids: str) -> Reply:
        plan = builder.Draft.read(f"{interaction.id:x}", number(round), bids)
        return await look(interaction, STARS, match, partial(builder.from_plan, plan=plan))

    async def _build(
        self, interaction: Interaction, match: str, token: str, round: str, slip: str, choice: str
    ) -> Reply:
        draft = builder.Draft.read(token, number(round), slip)
        return await look(interaction, STARS, match, partial(builder.step, draft=draft, choice=choice))

    async def _built(self, interaction: Interaction, match: str, token: str, round: str, slip: str, seen: str) -> Reply:
        draft = builder.Draft.read(token, number(round), slip)
        place = partial(builder.place, draft=draft, seen=number(seen))
        return await press(interaction, STARS, match, place, once=f"built:{interaction.user.id}:{token}")
