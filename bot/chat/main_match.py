"""What a game gives the server and the season, to be played as a Main Match. docs/architecture.md has the recipe."""

from typing import Any, Protocol

import discord

from bot.changes import Action, Hosted
from bot.confessionals import Message
from bot.game import Decision, Game, Moment, State
from bot.main_match import NextMatch, Order, Round, Standing
from bot.post import Post, Reply


class MainMatch(Protocol[State]):
    game: Game[State]
    """The guard asks it who has a seat, and the deadlines ask it what is due."""

    def standing(self, match: State) -> Standing: ...

    def round(self, match: State) -> Round: ...

    async def hear(self, action: Action, hosted: Hosted[State], message: Message, next: list[Post] | None) -> Reply:
        """Once the episode has gone on past the match, `next` is the season's answer, in place of the game's own."""

    async def tell(self, action: Action, hosted: Hosted[State]) -> Reply:
        """A player's `/status`."""
        return "This game has no status to show."

    def help(self, match: State, *, is_playing: bool) -> str | None:
        """Its part of `/help`."""
        return None

    async def status(self, interaction: discord.Interaction[Any], hosted: Hosted[State], stuck: list[str]) -> Post:
        """The panel, while the match runs."""

    async def next_match(self, interaction: discord.Interaction[Any]) -> NextMatch | None:
        return None

    async def obey(self, interaction: discord.Interaction[Any], hosted: Hosted[State], order: Order) -> Reply:
        """The match is the server's latest, and may be over."""

    def conclude(self, match: State, moment: Moment, *, is_over: bool) -> Decision:
        """For a match that the hosts score: they have recorded its result, or taken that back."""
        return []

    def sheets(self, match: State, *, has_stake: bool) -> dict[str, str]:
        """For such a match, its part of an export."""
        return {}
