"""What a player can ask of a match. Each is plain data, so that it can wait while they say which server it is for.

These are stored: add fields with defaults, and never rename one.
"""

from datetime import datetime
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from bot.chat.core import Bot, Reply
from bot.game import Model
from bot.games.stars import builder, confessional, lookups
from bot.games.stars.game import STARS
from bot.games.stars.rules.match import Match
from bot.hosting import Action, Hosted
from bot.post import Post, Upload
from bot.season import confessional as season_confessional
from bot.season import garnets
from bot.season.game import SEASON
from bot.store import ledger, matches
from bot.text import lines


class Hear(Model):
    """A private message, or with `meant`, the text of `/bid`."""

    verb: Literal["hear"] = "hear"
    text: str
    meant: bool = False
    edited: bool = False
    files: tuple[str, ...] = ()
    pictures: tuple[Upload, ...] = ()
    message: int | None = None
    forwarded: bool = False
    withdrawn: bool = False
    """It was edited or deleted while "which server?" waited."""

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        hear = partial(
            confessional.hear,
            text=self.text,
            meant=self.meant,
            edited=self.edited,
            files=self.files,
            pictures=self.pictures,
            message=self.message,
            forwarded=self.forwarded,
            withdrawn=self.withdrawn,
            from_the_season=await self._from_the_season(bot, action, hosted),
        )
        return await bot.hosting.act(hosted, action, hear, slow=confessional.is_slow(self.text))

    async def _from_the_season(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> list[Post] | None:
        if self.meant or not hosted.state.phase.is_over or action.account is None:
            return None
        current = await matches.this_season(bot.db, hosted.server, SEASON.name)
        if not current:
            return None
        stored = await bot.hosting.load(current[-1])
        return season_confessional.reply(stored.state, hosted.id, action.account, self.text, action.sent)


class Buy(Model):
    verb: Literal["buy"] = "buy"

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await bot.hosting.act(hosted, action, confessional.buy)


class Build(Model):
    verb: Literal["build"] = "build"

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await bot.hosting.act(hosted, action, partial(builder.begin, token=f"{action.id:x}"))


class Status(Model):
    verb: Literal["status"] = "status"

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await bot.hosting.act(hosted, action, confessional.status)


class Done(Model):
    verb: Literal["done"] = "done"
    round: int | None = None
    """None is the one that is open."""
    accepted_loss: int = 0

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        done = partial(
            confessional.done,
            round=self.round or hosted.state.round,
            accepted_loss=self.accepted_loss,
            round_is_named=self.round is not None,
        )
        return await bot.hosting.act(hosted, action, done, slow=True)


class Vote(Model):
    verb: Literal["vote"] = "vote"
    name: str | None

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await bot.hosting.act(hosted, action, partial(confessional.vote, name=self.name))


class Look(Model):
    verb: Literal["look"] = "look"
    at: lookups.Subject
    text: str = ""

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        look = partial(lookups.look, hosted.state, action.account, self.at, self.text)
        return await bot.look_ups.run(hosted.server, look)


class Statement(Model):
    """Somebody's garnets."""

    verb: Literal["garnets"] = "garnets"
    account: int
    name: str
    history: bool

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Match]) -> Reply:
        return await self.in_server(bot, hosted.server, sees_private=action.account == self.account)

    async def in_server(self, bot: Bot, server: int, *, sees_private: bool = False) -> str:
        balances = ledger.balances if sees_private else ledger.public_balances
        balance = (await balances(bot.db, server)).get(self.account, 0)
        heading = garnets.balance_text(self.name, balance)
        if not sees_private and await _has_had_private_gifts(bot, server):
            heading = garnets.public_balance_text(self.name, balance)
        heading = lines(heading, await _play_garnets(bot, server, self.account))
        if not self.history:
            return heading
        rows = [
            (line.season, int(datetime.fromisoformat(line.at).timestamp()), line.amount, line.reason)
            for line in await ledger.history(bot.db, server, self.account, public=not sees_private)
        ]
        return garnets.history_text(self.name, balance, rows, heading)


async def _play_garnets(bot: Bot, server: int, account: int) -> str | None:
    for hosted in await bot.hosting.live(server):
        if hosted.game is STARS and account in hosted.state.accounts:
            return lookups.play_garnets(hosted.state, account)
    return None


async def _has_had_private_gifts(bot: Bot, server: int) -> bool:
    """While the setting is on, the answer must not tell whether anybody has used it."""
    season = await bot.hosting.latest(SEASON, server)
    if season and season.state.settings.gifts == "private":
        return True
    return bool(await ledger.private_garnets(bot.db, server))


Request = Hear | Buy | Build | Status | Done | Vote | Look | Statement
StoredRequest = Annotated[Request, Field(discriminator="verb")]
