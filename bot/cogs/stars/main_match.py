"""When Stars Align as a Main Match."""

from functools import partial

from bot.chat import guard
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.main_match import MainMatch
from bot.chat.replies import think
from bot.cogs.stars import finding
from bot.cogs.stars.host import orders, running
from bot.confessionals import Message
from bot.game import Decision, Moment
from bot.games.stars import confessional, previews, visibility
from bot.games.stars.game import STARS
from bot.games.stars.posts import helping, host
from bot.games.stars.reading.slips import read_exact
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.orders import Bid, Cancel, MoveDeadline, Pause, Resume
from bot.games.stars.rules.phase import Phase
from bot.games.stars.standing import standing
from bot.hosting import Action, Hosted
from bot.main_match import NextMatch, Order, Round, Standing
from bot.post import Post


class StarsMatch(MainMatch[Match]):
    game = STARS

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def standing(self, match: Match) -> Standing:
        return standing(match)

    def round(self, match: Match) -> Round:
        awaited = match.accounts if match.phase is Phase.BIDDING else []
        return Round(match.opened, awaited, match.over_since)

    async def hear(self, action: Action, hosted: Hosted[Match], message: Message, next: list[Post] | None) -> Reply:
        def decide(match: Match, moment: Moment) -> Decision:
            decision = confessional.receive(match, moment, message, next)
            if match.phase.is_sealed:
                return decision
            return [item.behind_announcements() if isinstance(item, Post) else item for item in decision]

        if not action.typed:
            await guard.check_result_is_out(self.bot, hosted.server)
        return await self.bot.hosting.act(hosted, action, decide, slow=confessional.is_slow(message.text))

    async def tell(self, action: Action, hosted: Hosted[Match]) -> Reply:
        return await self.bot.hosting.act(hosted, action, confessional.status)

    def help(self, match: Match, *, is_playing: bool) -> str:
        view = visibility.public(match)
        return helping.for_a_player(view) if is_playing else helping.for_a_watcher(view)

    async def status(self, interaction: Interaction, hosted: Hosted[Match], stuck: list[str]) -> Post:
        view = visibility.for_host(hosted.state, interaction.user.id)
        return await think(interaction, partial(host.status, view, previews.stage(hosted.state), stuck))

    async def next_match(self, interaction: Interaction) -> NextMatch:
        return host.next_match(await finding.lobby_of(self.bot, interaction.guild_id))

    async def obey(self, interaction: Interaction, hosted: Hosted[Match], order: Order) -> Reply:
        asked = orders.asked(interaction, order.why)
        match order.verb:
            case "close":
                return await running.close(interaction, hosted, order.why, by_button=False)
            case "deadline":
                return await orders.preview(interaction, hosted, MoveDeadline(when=order.text, **asked))
            case "pause":
                return await orders.preview(interaction, hosted, Pause(**asked))
            case "resume":
                return await orders.preview(interaction, hosted, Resume(**asked))
            case "bid":
                slip = read_exact(order.text, hosted.state.round, hosted.state.settings)
                bid = Bid(seat=orders.seat_named(hosted, order.player), slip=slip, **asked)
                return await orders.preview(interaction, hosted, bid)
            case "cancel":
                return await orders.preview(interaction, hosted, Cancel(**asked))
