"""The buttons with which a player declines a seat."""

from typing import NamedTuple

from discord.ext import commands

from bot.chat import access, questions
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.replies import action_of
from bot.cogs.season.loading import players_of, roster_of, season_of
from bot.cogs.season.transaction import begin
from bot.game import Player, Refusal
from bot.hosting import Action, Change
from bot.season import declining
from bot.season.elimination import Eliminate
from bot.season.roster import seat_to_decline
from bot.store import people, servers


class _Seat(NamedTuple):
    player: Player
    has_begun: bool
    quits: bool


class Declining(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        bot.controls |= {
            "decline": self._ask,
            "decline-match": self._ask_substitute,
            "declined": self._decline,
            "keep-seat": questions.never_mind,
        }

    async def _ask(self, interaction: Interaction, server: str, account: str) -> Reply:
        where = _own_server(interaction, server, account)
        seat = await self._seat(where, interaction.user.id)
        return declining.question(where, interaction.user.id, has_begun=seat.has_begun, quits=seat.quits)

    async def _ask_substitute(self, interaction: Interaction, match: str, account: str) -> Reply:
        hosted = await access.main_match_behind(interaction, match)
        return await self._ask(interaction, str(hosted.server), account)

    async def _decline(self, interaction: Interaction, server: str, account: str, warned: str = "") -> Reply:
        where = _own_server(interaction, server, account)
        if (await self._seat(where, interaction.user.id)).quits and warned != declining.QUITS:
            return await self._ask(interaction, server, account)  # the question was put before the season began
        return await self.bot.hosting.change(
            where, action_of(interaction), lambda: self._give_up(where, action_of(interaction))
        )

    async def _give_up(self, server: int, action: Action) -> Change:
        account = action.account or 0
        seat = await self._seat(server, account)
        statements = [people.decline(server, account, seat.player.name)]
        if seat.quits and not seat.has_begun:
            change = Change(declining.quit(seat.player), statements=statements)
            order = Eliminate(id=action.id, name=seat.player.name, quit=True)
            await (await begin(self.bot, server, action, change)).decide(order.decide)
            return change
        waiting = await roster_of(self.bot, server)
        if waiting.seats(account):  # even during a match, since its players carry over to the next
            statements.append(servers.set_roster(server, waiting.without(account).model_dump_json()))
        posts = declining.wants_out(seat.player, quits=seat.quits) if seat.has_begun else declining.freed(seat.player)
        return Change(posts, statements=statements)

    async def _seat(self, server: int, account: int) -> _Seat:
        season = await season_of(self.bot, server)
        quits = season.has_begun
        running = await self.bot.hosting.running_main_match(server)
        if running and season.running.scored_by_hosts:  # it has no substitutes
            return _Seat(seat_to_decline(season.roster, account), has_begun=False, quits=True)
        if running and account in running.game.accounts(running.state):
            if await people.has_declined(self.bot.db, server, account):
                raise Refusal(declining.ALREADY_TOLD)
            return _Seat(seat_to_decline(await players_of(self.bot, server), account), has_begun=True, quits=quits)
        waiting = await roster_of(self.bot, server)
        return _Seat(seat_to_decline(waiting.players, account), has_begun=False, quits=quits)


def _own_server(interaction: Interaction, server: str, account: str) -> int:
    """A client can send any id, so the button must be this person's, and not another server's."""
    where = access.number(server)
    if access.number(account) != interaction.user.id or interaction.guild_id not in (None, where):
        raise Refusal("That button is for another seat. Use the one in my private message to you.")
    return where
