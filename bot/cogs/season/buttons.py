"""The players' buttons: the pick, who begins, and final words."""

from functools import partial

from bot.chat import access
from bot.chat.core import Handler, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.replies import action_of
from bot.cogs.season import transaction
from bot.cogs.season.transaction import Rule
from bot.game import Decision, Moment, Refusal
from bot.post import Post
from bot.season import choosing, elimination, posts
from bot.season.game import SEASON
from bot.season.overview import Season

FORMS = {"season.words": Form("Final words", (Field("text", "Everyone will read this", longest=1000, is_long=True),))}


async def _as_player(interaction: Interaction, record: str, rule: Rule) -> list[Post]:
    hosted = await access.match_behind(interaction, SEASON, record)

    def checked(season: Season, moment: Moment) -> Decision:
        if season.record.opened.id != hosted.id:
            raise Refusal("That button belongs to a season that has ended.")
        return rule(season, moment)

    return await transaction.act(interaction.client, hosted.server, action_of(interaction), checked)


async def _pick(interaction: Interaction, record: str, asked: str, choice: str, *, is_confirmed: bool) -> Reply:
    def rule(season: Season, moment: Moment) -> Decision:
        opponent = choosing.offered(season, moment, access.number(asked), access.number(choice))
        if not is_confirmed:
            return [posts.confirm_pick(season.record, opponent, int(choice))]
        return [*choosing.pick(season.record, moment, opponent), Post(text=posts.facing(season.record, opponent))]

    return await _as_player(interaction, record, rule)


async def _order(interaction: Interaction, record: str, asked: str, place: str) -> Reply:
    def rule(season: Season, moment: Moment) -> Decision:
        began = choosing.choose_order(season.record, moment, access.number(asked), begins=place == "first")
        assert season.record.under_way
        return [*began, Post(text=f"🪐 The board is in <#{season.record.under_way.channel}>. Good luck.")]

    return await _as_player(interaction, record, rule)


async def _words(interaction: Interaction, record: str, text: str) -> Reply:
    await _as_player(interaction, record, partial(elimination.final_words, text=text))
    return "🕯️ Your final words are in the announcements."


HANDLERS: dict[str, Handler] = {
    "season.pick": partial(_pick, is_confirmed=False),
    "season.picked": partial(_pick, is_confirmed=True),
    "season.order": _order,
    "season.words": _words,
}
