"""Telling somebody's garnets."""

from datetime import datetime
from typing import Any, Literal

from bot.chat import guard
from bot.chat.core import Bot, Reply, Request
from bot.hosting import Action, Hosted
from bot.season import garnets
from bot.season.game import SEASON
from bot.store import ledger
from bot.text import lines


class Statement(Request):
    verb: Literal["garnets"] = "garnets"
    account: int
    name: str
    history: bool

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Any]) -> Reply:
        return await self.in_server(bot, hosted.server, sees_private=action.account == self.account)

    async def in_server(self, bot: Bot, server: int, *, sees_private: bool = False) -> str:
        await guard.check_result_is_out(bot, server)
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


async def _play_garnets(bot: Bot, server: int, account: int) -> str:
    return lines(*(hosted.game.garnets_note(hosted.state, account) for hosted in await bot.hosting.live(server)))


async def _has_had_private_gifts(bot: Bot, server: int) -> bool:
    """While the setting is on, the answer must not tell whether anybody has used it."""
    season = await bot.hosting.latest(SEASON, server)
    if season and season.state.settings.gifts == "private":
        return True
    return bool(await ledger.private_garnets(bot.db, server))
