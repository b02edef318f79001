"""Highest Number: a whole Main Match, to show what a game supplies. The highest wins, and the lowest is at risk."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal

from discord import app_commands
from discord.ext import commands
from pydantic import TypeAdapter

from bot import confessionals
from bot.audience import ANNOUNCEMENTS
from bot.chat import access
from bot.chat.core import Interaction
from bot.chat.main_match import MainMatch
from bot.chat.replies import action_of, for_hosts
from bot.cogs.season.loading import roster_of
from bot.game import GRACE, Event, Game, Player, Refusal
from bot.main_match import REFRESH, Result, Round, Standing
from bot.post import Post, SealedPost
from bot.text import lines, listed, plain
from bot.times import read_time


class Started(Event):
    kind: Literal["started"] = "started"
    server_name: str
    players: tuple[Player, ...]


class Bid(Event):
    kind: Literal["bid"] = "bid"
    seat: int
    number: int


class Moved(Event):
    kind: Literal["moved"] = "moved"
    deadline: datetime


class Ended(Event):
    kind: Literal["ended"] = "ended"
    ranking: tuple[int, ...]
    """Empty if it was cancelled."""


@dataclass(frozen=True)
class Match:
    start: Started
    deadline: datetime
    bids: dict[int, int] = field(default_factory=dict)
    end: Ended | None = None

    @property
    def accounts(self):
        return [player.account for player in self.start.players]


def apply(match, event):
    if isinstance(event, Bid):
        return replace(match, bids={**match.bids, event.seat: event.number})
    if isinstance(event, Moved):
        return replace(match, deadline=event.deadline)
    return replace(match, end=event)


def announce(before, event, match):
    players = match.start.players
    if isinstance(event, Bid):
        yield SealedPost(text=f"Your number is {event.number}.")
    elif isinstance(event, Ended):
        names = listed(f"{plain(players[seat].name)} {match.bids.get(seat, 0)}" for seat in event.ranking)
        yield Post(to=ANNOUNCEMENTS, text=f"The numbers: {names}." if names else "Cancelled.", tells_result=True)
    else:
        yield Post(to=ANNOUNCEMENTS, text="Send me a number.")


def close(match, moment):
    ranking = sorted(range(len(match.accounts)), key=lambda seat: -match.bids.get(seat, 0))
    return [Ended(at=moment.now, ranking=ranking)]


TOY = Game(
    name="toy",
    events=TypeAdapter(Started | Bid | Moved | Ended),
    begin=lambda start: Match(start, start.at + timedelta(hours=1)),
    apply=apply,
    announce=announce,
    accounts=lambda match: match.accounts,
    is_over=lambda match: match.end is not None,
    due=lambda match: None if match.end else match.deadline + GRACE,
    wake=close,
    draw=bytes,
    verify=lambda events: [],
    one_at_a_time=True,
    closes=lambda event: isinstance(event, Ended),
    server_name=lambda match: match.start.server_name,
    correspondents=lambda match: match.start.players,
)


class ToyMatch(MainMatch):
    game = TOY

    def __init__(self, bot):
        self.bot = bot

    def standing(self, match):
        if match.end is None or not match.end.ranking:
            return Standing()
        first, *_, last = (match.start.players[seat] for seat in match.end.ranking)
        return Standing(Result(players=match.start.players, tokens=(first,), candidate=last))

    def round(self, match):
        return Round(match.start.at, () if match.end else match.accounts, match.end and match.end.at)

    async def hear(self, action, hosted, message, next):
        def decide(match, moment):
            seat = match.accounts.index(moment.account)
            copy = confessionals.copied(match.start.players[seat], message)
            if match.end or moment.sent >= match.deadline or not message.text.isdecimal():
                return [*copy, *(next or ())]
            return [*copy, Bid(at=moment.now, seat=seat, number=int(message.text))]

        return await self.bot.hosting.act(hosted, action, decide)

    async def status(self, interaction, hosted, stuck):
        return Post(text=lines(f"{len(hosted.state.bids)} have sent a number.", *stuck), rows=((REFRESH,),))

    async def obey(self, interaction, hosted, order):
        def decide(match, moment):
            if match.end or order.verb in ("pause", "resume", "bid"):
                raise Refusal("Highest Number can't do that now.")
            if order.verb == "deadline":
                return [Moved(at=moment.now, deadline=read_time(order.text, moment.now, match.deadline))]
            return close(match, moment) if order.verb == "close" else [Ended(at=moment.now, ranking=())]

        return await self.bot.hosting.act(hosted, action_of(interaction), decide)


class Toy(commands.Cog):
    def __init__(self, bot):
        bot.main_matches[TOY.name] = ToyMatch(bot)

    @app_commands.command(description="Start Highest Number")
    @for_hosts
    async def toy(self, interaction: Interaction):
        guild = access.guild_of(interaction)

        async def begin(moment):
            players = (await roster_of(interaction.client, guild.id)).players
            return [Started(at=moment.now, server_name=guild.name, players=players)]

        await interaction.client.hosting.start(TOY, guild.id, action_of(interaction), begin)
        return "Highest Number has started."
