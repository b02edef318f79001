"""`/saturn`, and the buttons of its tables."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import access
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.replies import action_of, answers, choices, player_of
from bot.game import Decide, Decision, Event, Moment, Refusal
from bot.games.saturn import posts, turns, visibility
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import play, seating
from bot.games.saturn.rules.board import standard_board
from bot.games.saturn.rules.events import Level, Mode, Options
from bot.games.saturn.rules.match import Table
from bot.hosting import Hosted
from bot.text import listed
from bot.times import is_by_hand, read_length


@app_commands.guild_only()
class Saturn(commands.GroupCog, name="saturn", description="A balance game for 2 to 4 players"):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        bot.controls |= {
            "saturn.join": lambda tap, table: _press(tap, table, partial(seating.join, player=player_of(tap.user))),
            "saturn.leave": lambda tap, table: _press(tap, table, seating.leave),
            "saturn.begin": lambda tap, table: _press(tap, table, seating.begin_now),
            "saturn.ball": lambda tap, table, turn, weight: _step(
                tap, table, turn, turns.pick_ball, weight=access.number(weight)
            ),
            "saturn.hole": lambda tap, table, turn, ball: _step(tap, table, turn, turns.pick_hole, text=ball),
            "saturn.place": lambda tap, table, turn, ball: _step(tap, table, turn, turns.move, text=ball),
            "saturn.pass": lambda tap, table, turn: _step(tap, table, turn, turns.move, text=None),
            "saturn.which": _chosen,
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
        mode="Classic shows only gauges. Open shows exact loads and previews",
        first="Who begins. It is drawn, if left out",
        clock="Time for each turn, like 5m or 1d, or none (1d)",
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
    ) -> Reply:
        sending = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
        if missing := access.lacking(
            interaction.app_permissions, (sending if name == "send_messages" else name for name in access.POSTING)
        ):
            raise Refusal(f"I lack {listed(missing)} here. Ask for that to be granted, or use another channel.")
        people = [user for user in (interaction.user, opponent, opponent_2, opponent_3) if user]
        if first and first not in people:
            raise Refusal("`first` must be you or somebody that you invite.")
        table = partial(
            seating.open_table,
            channel=interaction.channel_id or 0,
            board=standard_board(),
            options=Options(
                mode=mode, level=level, clock=None if is_by_hand(clock) else int(read_length(clock).total_seconds())
            ),
            seats=seating.seats_for(list(map(player_of, people)), stand_ins, players),
            first=people.index(first) if first else None,
        )
        return await self._open(interaction, table)

    @app_commands.command(description="Put a ball in a hole")
    @app_commands.describe(move="A size, a ring and a hole, like large outer 5", preview="In an open game, only try it")
    @answers
    async def place(
        self, interaction: Interaction, move: app_commands.Range[str, 1, 40], preview: bool = False
    ) -> Reply:
        return await _act(
            interaction, partial(turns.try_out, text=move) if preview else partial(turns.move, turn=None, text=move)
        )

    @place.autocomplete("move")
    async def _moves(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            table = (await _table_on_turn(interaction)).state
            moves = map(str, table.position.options(table.seat_of(interaction.user.id)))
        except Refusal:
            return []
        words = typed.lower().split()
        return choices(
            (move for move in moves if all(any(part.startswith(word) for part in move.split()) for word in words)), ""
        )

    @app_commands.command(name="pass", description="Let your turn go by")
    @answers
    async def pass_turn(self, interaction: Interaction) -> Reply:
        return await _act(interaction, partial(turns.move, turn=None, text=None))

    @app_commands.command(description="Leave the game. Your balls stay on the rings")
    @answers
    async def resign(self, interaction: Interaction) -> Reply:
        return await _break_up(interaction, "resign")

    @app_commands.command(description="Show the board again, just to you")
    @answers
    async def board(self, interaction: Interaction) -> Reply:
        return [posts.table(visibility.public(hosted.state)) for hosted in (await _tables_here(interaction))[:5]]

    @app_commands.command(description="How to play")
    @answers
    async def rules(self, interaction: Interaction) -> Reply:
        return posts.RULES

    @app_commands.command(description="Break up a table, as its starter or a host")
    @app_commands.describe(player="Somebody at that table, if the channel has several")
    @answers
    async def cancel(self, interaction: Interaction, player: discord.User | None = None) -> Reply:
        return await _break_up(interaction, "cancel", player)

    @app_commands.command(description="Let a computer stand-in take the abandoned seat that is on turn")
    @app_commands.describe(player="Somebody at that table, if the channel has several")
    @answers
    async def takeover(self, interaction: Interaction, player: discord.User | None = None) -> Reply:
        return await _break_up(interaction, "takeover", player)

    async def _rematch(self, interaction: Interaction, table: str) -> Reply:
        hosted = await access.match_behind(interaction, SATURN, table)
        return await self._open(interaction, partial(seating.rematch, hosted.state), f"rematch:{hosted.id}")

    async def _open(
        self, interaction: Interaction, table: Callable[..., list[Event]], once: str | None = None
    ) -> Reply:
        async def begin(moment: Moment) -> list[Event]:
            return table(moment, id=interaction.id, seed=self.bot.chance.getrandbits(62))

        await self.bot.hosting.start(SATURN, access.guild_of(interaction).id, action_of(interaction, once), begin)
        return "🪐 The table is open."


async def _tables_here(interaction: Interaction, player: discord.User | None = None) -> list[Hosted[Table]]:
    """This channel's tables: those where this person sits, if there are any."""
    live = await interaction.client.hosting.live(access.guild_of(interaction).id)
    here: list[Hosted[Table]] = [
        hosted for hosted in live if hosted.game is SATURN and hosted.state.opened.channel == interaction.channel_id
    ]
    seated = [hosted for hosted in here if (player or interaction.user).id in hosted.state.accounts]
    if found := seated or ([] if player else here):
        return found
    raise Refusal(
        "There is no such table in this channel. Go to the table's channel, or open one with `/saturn start`."
    )


async def _table_on_turn(interaction: Interaction) -> Hosted[Table]:
    found = await _tables_here(interaction)
    on_turn = [
        hosted
        for hosted in found
        if (seat := hosted.state.on_turn) is not None and hosted.state.players[seat].account == interaction.user.id
    ]
    if len(on_turn) > 1:
        raise Refusal("It is your turn at more than one table here. Use the buttons under the board that you mean.")
    return (on_turn or found)[0]


async def _act(interaction: Interaction, decide: Decide[Table]) -> Reply:
    return await interaction.client.hosting.act((await _table_on_turn(interaction)).id, action_of(interaction), decide)


async def _break_up(interaction: Interaction, how: str, player: discord.User | None = None) -> Reply:
    found = await _tables_here(interaction, player)
    if len(found) == 1:
        return await _chosen(interaction, how, str(found[0].id))
    return posts.which_table([visibility.public(hosted.state) for hosted in found[:25]], how)


async def _chosen(interaction: Interaction, how: str, table: str) -> Reply:
    is_host = await access.is_host(interaction)
    ways: dict[str, Decide[Table]] = {
        "cancel": partial(seating.cancel, name=interaction.user.display_name, is_host=is_host),
        "takeover": partial(seating.take_over, is_host=is_host),
    }
    return await _press(interaction, table, ways.get(how, play.resign))


async def _press(interaction: Interaction, table: str, decide: Decide[Table]) -> Reply:
    hosted = await access.match_behind(interaction, SATURN, table)
    return await interaction.client.hosting.act(hosted.id, action_of(interaction), decide)


async def _step(
    interaction: Interaction, table: str, turn: str, step: Callable[..., Decision], **choice: object
) -> Reply:
    return await _press(interaction, table, partial(step, turn=access.number(turn), **choice))
