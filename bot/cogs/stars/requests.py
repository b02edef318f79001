"""What a player can ask of a match."""

from functools import partial
from typing import Literal

from bot.chat import guard
from bot.chat.core import Bot, Reply, Request
from bot.games.stars import builder, confessional, lookups
from bot.games.stars.rules.match import Match
from bot.hosting import Action, Hosted


class Buy(Request):
    verb: Literal["buy"] = "buy"

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await bot.hosting.act(hosted, action, confessional.buy)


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
