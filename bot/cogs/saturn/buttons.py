"""The buttons and menus of a table."""

from collections.abc import Callable
from functools import partial

from bot.chat import access
from bot.chat.core import Handler, Interaction, Reply
from bot.chat.replies import action_of, player_of, think
from bot.game import Decide, Moment, Refusal
from bot.games.saturn import posts, turns
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import seating
from bot.games.saturn.rules.match import Table
from bot.post import Post


async def look(interaction: Interaction, table: str, show: Callable[[Table, Moment], list[Post]]) -> Reply:
    """Marking the holes takes a moment and changes nothing, so the server's games need not wait for it."""
    hosted = await access.match_behind(interaction, SATURN, table)
    moment = await interaction.client.hosting.moment(hosted.server, action_of(interaction))
    return await think(interaction, partial(show, hosted.state, moment))


async def break_up(interaction: Interaction, how: str, table: str) -> Reply:
    is_host = await access.is_host(interaction)
    ways: dict[str, Decide[Table]] = {
        "cancel": partial(seating.cancel, name=interaction.user.display_name, is_host=is_host),
        "takeover": partial(seating.take_over, is_host=is_host),
        "resign": turns.resign,
    }
    if how not in ways:
        raise Refusal("That button does not work. Run its command again.")
    return await _press(interaction, table, ways[how])


async def _press(interaction: Interaction, table: str, decide: Decide[Table]) -> Reply:
    hosted = await access.match_behind(interaction, SATURN, table)
    return await interaction.client.hosting.act(hosted, action_of(interaction), decide)


async def _join(interaction: Interaction, table: str) -> Reply:
    return await _press(interaction, table, partial(seating.join, player=player_of(interaction.user)))


async def _pick_ball(interaction: Interaction, table: str, turn: str, weight: str) -> Reply:
    pick = partial(turns.pick_ball, turn=access.number(turn), weight=access.number(weight))
    return await look(interaction, table, pick)


async def _pick_hole(interaction: Interaction, table: str, turn: str, ball: str) -> Reply:
    return await look(interaction, table, partial(turns.pick_hole, turn=access.number(turn), text=ball))


async def _move(interaction: Interaction, table: str, turn: str, ball: str | None) -> Reply:
    return await _press(interaction, table, partial(turns.move, turn=access.number(turn), text=ball))


async def _rules(interaction: Interaction) -> Reply:
    return posts.RULES


async def _stay(interaction: Interaction) -> Reply:
    return "Nothing was changed."


HANDLERS: dict[str, Handler] = {
    "saturn.join": _join,
    "saturn.leave": partial(_press, decide=seating.leave),
    "saturn.begin": partial(_press, decide=seating.begin_now),
    "saturn.ball": _pick_ball,
    "saturn.hole": _pick_hole,
    "saturn.place": _move,
    "saturn.pass": partial(_move, ball=None),
    "saturn.which": break_up,
    "saturn.ask": partial(look, show=turns.ask_to_resign),
    "saturn.rules": _rules,
    "saturn.stay": _stay,
}
