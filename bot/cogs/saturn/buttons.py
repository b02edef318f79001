"""The buttons and menus of a table."""

from functools import partial

from bot.chat import access, questions
from bot.chat.core import Handler, Interaction, Reply
from bot.chat.replies import look, player_of, press
from bot.game import Decide, Refusal
from bot.games.saturn import posts, turns
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import seating
from bot.games.saturn.rules.match import Table


async def break_up(interaction: Interaction, how: str, table: str) -> Reply:
    is_host = await access.is_host(interaction)
    ways: dict[str, Decide[Table]] = {
        "cancel": partial(seating.cancel, name=interaction.user.display_name, is_host=is_host),
        "takeover": partial(seating.take_over, is_host=is_host),
        "resign": turns.resign,
    }
    if how not in ways:
        raise Refusal("That button does not work. Run its command again.")
    return await press(interaction, SATURN, table, ways[how])


async def _join(interaction: Interaction, table: str) -> Reply:
    return await press(interaction, SATURN, table, partial(seating.join, player=player_of(interaction.user)))


async def _pick_ball(interaction: Interaction, table: str, turn: str, weight: str) -> Reply:
    pick = partial(turns.pick_ball, turn=access.number(turn), weight=access.number(weight))
    return await look(interaction, SATURN, table, pick)


async def _pick_hole(interaction: Interaction, table: str, turn: str, ball: str) -> Reply:
    return await look(interaction, SATURN, table, partial(turns.pick_hole, turn=access.number(turn), text=ball))


async def _move(interaction: Interaction, table: str, turn: str, ball: str | None) -> Reply:
    return await press(interaction, SATURN, table, partial(turns.move, turn=access.number(turn), text=ball))


async def _rules(interaction: Interaction) -> Reply:
    return posts.RULES


HANDLERS: dict[str, Handler] = {
    "saturn.join": _join,
    "saturn.leave": lambda interaction, table: press(interaction, SATURN, table, seating.leave),
    "saturn.begin": lambda interaction, table: press(interaction, SATURN, table, seating.begin_now),
    "saturn.ball": _pick_ball,
    "saturn.hole": _pick_hole,
    "saturn.place": _move,
    "saturn.pass": partial(_move, ball=None),
    "saturn.which": break_up,
    "saturn.ask": lambda interaction, table: look(interaction, SATURN, table, turns.ask_to_resign),
    "saturn.rules": _rules,
    "saturn.stay": questions.never_mind,
}
