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

    def withdraw(self, match: State, moment: Moment, message: int) -> Decision:
        """A message that was heard has been edited or deleted."""
        return []

    async def status(self, interaction: discord.Interaction[Any], hosted: Hosted[State], stuck: list[str]) -> Post:
        """The panel, while the match runs."""

    async def next_match(self, interaction: discord.Interaction[Any]) -> NextMatch | None:
        return None

    async def obey(self, interaction: discord.Interaction[Any], hosted: Hosted[State], order: Order) -> Reply:
        """The match is the server's latest, and may be over."""
