"""`/saturn`, and the buttons and menus of a table."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import access, obstacles, questions
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.replies import action_of, answers, choices, look, player_of, press, think
from bot.cogs.saturn import finding
from bot.game import Decide, Event, Moment, Refusal
from bot.games.saturn import picking, posts, turns, visibility
from bot.games.saturn.game import DEATH_MATCH, SATURN
from bot.games.saturn.rules import limits, seating
from bot.games.saturn.rules.board import EXAMPLE, standard_board
from bot.games.saturn.rules.events import Level, Mode, Options
from bot.games.saturn.rules.match import Table
from bot.games.saturn.views import View
from bot.hosting import Hosted
from bot.post import Post
from bot.store import outbox
from bot.times import is_by_hand, read_length

_MOST_CHOICES = 25
"""Discord's limit for buttons on a message, and for suggestions."""
_MOST_BOARDS = 5


@app_commands.guild_only()
class Saturn(commands.GroupCog, name="saturn", description="A balance game for 2 to 4 players"):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        bot.table_games[SATURN.name] = DEATH_MATCH
        bot.controls |= {
            "saturn.join": _join,
            "saturn.leave": lambda interaction, table: press(interaction, SATURN, table, seating.leave),
            "saturn.begin": lambda interaction, table: press(interaction, SATURN, table, seating.begin_now),
            "saturn.ball": _pick_ball,
            "saturn.hole": _pick_hole,
            "saturn.place": _play,
            "saturn.pass": partial(_play, ball=None),
            "saturn.which": break_up,
            "saturn.ask": lambda interaction, table: look(interaction, SATURN, table, turns.ask_to_resign),
            "saturn.rules": _rules,
            "saturn.stay": questions.never_mind,
            "saturn.rematch": self._rematch,
        }

    @app_commands.command(description="Open a table in this channel")
    @app_commands.describe(
        opponent="Somebody to invite",
        opponent_2="Somebody else to invite",
        opponent_3="And another",
        players="The size of the table. Anyone can take a seat that is left",
        stand_ins="How many computer players",
        level="How well they play (easy)",
        mode="Classic shows only gauges. Open shows exact loads",
        first="Who begins. It is drawn, if left out",
        clock="Time for each turn, like 5m or 1d, or none (1d)",
        marks="Whether each hole is marked as holds, risky or falls (yes)",
    )
    @answers
    async def start(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        opponent_2: discord.Member | None = None,
        opponent_3: discord.Member | None = None,
        players: app_commands.Range[int, 2, 4] | None = None,
        stand_ins: app_commands.Range[int, 0, 3] = 0,
        level: Level = "easy",
        mode: Mode = "classic",
        first: discord.Member | None = None,
        clock: app_commands.Range[str, 1, 40] = "1d",
        marks: bool = True,
    ) -> Reply:
        people = [player_of(user) for user in (interaction.user, opponent, opponent_2, opponent_3) if user]
        first_seat = seating.first_seat(people, player_of(first) if first else None)
        seconds = None if is_by_hand(clock) else int(read_length(clock).total_seconds())
        table = partial(
            seating.open_table,
            channel=interaction.channel_id or 0,
            board=standard_board(),
            options=Options(mode=mode, level=level, clock=seconds, marks=marks),
            seats=seating.seats_for(people, stand_ins, players),
            first=first_seat,
        )
        return await self._open(interaction, table)

    @app_commands.command(description="Put a ball in a hole")
    @app_commands.describe(move=f"A size, a ring and a hole, like {EXAMPLE}", preview="Only look at what it would do")
    @answers
    async def place(
        self, interaction: Interaction, move: app_commands.Range[str, 1, 40], preview: bool = False
    ) -> Reply:
        found = await finding.tables_to_move_at(interaction)
        if len(found) > 1:
            ball = found[0].state.position.board.read_ball(move)
            return posts.which_turn(_views(found), "saturn.hole" if preview else "saturn.place", ball)
        if preview:
            return await look(interaction, SATURN, str(found[0].id), partial(turns.try_out, text=move))
        return await _move(interaction, found[0], move)

    @place.autocomplete("move")
    async def _moves(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = await finding.tables_to_move_at(interaction)
            table = found[0].state
            options = table.position.options(table.seat_of(interaction.user.id))
        except Refusal:
            return []
        balls = [ball for ball in options if _fits(typed, str(ball))][:_MOST_CHOICES]
        if len(found) > 1:  # one table's marks would be wrong at another
            return choices(map(str, balls), "")
        labels = await think(interaction, partial(picking.suggestions, visibility.public(table), balls))
        return [app_commands.Choice(name=label, value=str(ball)) for ball, label in labels.items()]

    @app_commands.command(name="pass", description="Let your turn go by")
    @answers
    async def pass_turn(self, interaction: Interaction) -> Reply:
        found = await finding.tables_to_move_at(interaction)
        if len(found) > 1:
            return posts.which_turn(_views(found), "saturn.pass")
        return await _move(interaction, found[0], None)

    @app_commands.command(description="Leave the game. Your balls stay on the rings")
    @answers
    async def resign(self, interaction: Interaction) -> Reply:
        own = await finding.seats_here(interaction, interaction.user.id)
        if len(own) > 1:
            return posts.which_table(_views(own), "resign")
        found = await finding.tables_to_show(interaction)
        return await look(interaction, SATURN, str(found[0].id), turns.ask_to_resign)

    @app_commands.command(description="Show the board again, just to you")
    @answers
    async def board(self, interaction: Interaction) -> Reply:
        views = _views(await finding.tables_to_show(interaction))
        boards = [posts.table(view) for view in views[:_MOST_BOARDS]]
        if len(views) > _MOST_BOARDS:
            boards.append(Post(text=f"Those are the oldest {_MOST_BOARDS} tables. The rest are in the channel."))
        return [*boards, *await _trouble_here(interaction)]

    @app_commands.command(description="How to play")
    @answers
    async def rules(self, interaction: Interaction) -> Reply:
        return posts.RULES

    @app_commands.command(description="Break up a table, as its starter or a host")
    @app_commands.describe(player="Somebody at that table, if the channel has several")
    @answers
    async def cancel(self, interaction: Interaction, player: discord.User | None = None) -> Reply:
        return await _break_up_here(interaction, "cancel", player)

    @app_commands.command(description="Let a computer stand-in take the abandoned seat that is on turn")
    @app_commands.describe(player="Somebody at that table, if the channel has several")
    @answers
    async def takeover(self, interaction: Interaction, player: discord.User | None = None) -> Reply:
        return await _break_up_here(interaction, "takeover", player)

    async def _rematch(self, interaction: Interaction, table: str) -> Reply:
        hosted = await access.match_behind(interaction, SATURN, table)
        return await self._open(interaction, partial(seating.rematch, hosted.state), f"rematch:{hosted.id}")

    async def _open(
        self, interaction: Interaction, table: Callable[..., list[Event]], once: str | None = None
    ) -> Reply:
        async def begin(moment: Moment) -> list[Event]:
            running = [hosted.state for hosted in await finding.running(interaction)]
            return table(moment, id=interaction.id, seed=self.bot.chance.getrandbits(62), running=running)

        await obstacles.check_may_post(interaction)
        try:
            await self.bot.hosting.start(SATURN, access.guild_of(interaction).id, action_of(interaction, once), begin)
        except limits.TooManyOpened as refusal:
            return posts.no_room(str(refusal), [visibility.public(own) for own in refusal.tables[:_MOST_CHOICES]])
        if len(await finding.seats_here(interaction, interaction.user.id)) > 1:
            return (
                "🪐 The table is open. You now sit at more than one here, so a typed command may ask which you mean. "
                "The buttons under each board never do, and `/saturn cancel` closes a table."
            )
        return "🪐 The table is open."


def _fits(typed: str, move: str) -> bool:
    """Whether each typed word begins some word of the move."""
    return all(any(part.startswith(word) for part in move.split()) for word in typed.lower().split())


def _views(tables: list[Hosted[Table]]) -> list[View]:
    return [visibility.public(hosted.state) for hosted in tables[:_MOST_CHOICES]]


async def _move(interaction: Interaction, hosted: Hosted[Table], text: str | None) -> Reply:
    move = partial(turns.move, turn=None, text=text)
    said = await interaction.client.hosting.act(hosted, action_of(interaction), move)
    return [*said, *await _trouble_here(interaction)]


async def _trouble_here(interaction: Interaction) -> list[Post]:
    """With no host log, and a starter whose messages are closed, only an answer reaches anybody."""
    trouble = await outbox.trouble(interaction.client.db, interaction.channel_id or 0)
    return [Post(text=f"📬 I can't post the board here. {trouble}")] if trouble else []


async def _break_up_here(interaction: Interaction, how: str, player: discord.User | None) -> Reply:
    found = await finding.tables_here(interaction, player)
    if len(found) == 1:
        return await break_up(interaction, how, str(found[0].id))
    return posts.which_table(_views(found), how)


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


async def _play(interaction: Interaction, table: str, turn: str, ball: str | None) -> Reply:
    return await press(interaction, SATURN, table, partial(turns.move, turn=access.number(turn), text=ball))


async def _rules(interaction: Interaction) -> Reply:
    return posts.RULES
