"""`/privacy`: what is kept about the person who asks."""

from discord import app_commands
from discord.ext import commands

from bot import settings
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.replies import answers
from bot.store import people
from bot.text import clean, count, lines, plain


class Privacy(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    @app_commands.command(description="What is kept about you, who can see it, and how to have it erased")
    @answers
    async def privacy(self, interaction: Interaction) -> Reply:
        account = interaction.user.id
        return _statement(account, await people.kept(self.bot.db, account), await self._operator())

    async def _operator(self) -> str:
        contact = settings.load().contact
        if contact:
            return clean(contact)  # the operator's own words, which may be a link
        application = self.bot.application or await self.bot.application_info()
        owner = application.team.owner if application.team else application.owner
        if owner is None:
            return "ask a host who that is"
        return f"{plain(owner.name)} (<@{owner.id}>) on Discord"


def _statement(account: int, kept: people.Kept, operator: str) -> str:
    return lines(
        "## What I keep about you",
        "Your Discord id and your names go with each of these, over all servers:",
        f"- {count(kept.seats, 'seat')} in matches and Saturn games, with the bids, submissions, votes and moves",
        f"- {count(kept.lobbies, 'place')} in a server's next match",
        f"- {count(kept.ledger_lines, 'line')} in the garnet ledger",
        f"- {count(kept.declines, 'declined seat')}" if kept.declines else None,
        "- Any seat that you handed on, and whatever you did as a host, with your reasons",
        "I also keep the ids of our private chat and of any confessional channel of yours, and I read no other. "
        "I keep a diary message only until the hosts have it, "
        "or while I wait to hear which server it is for. "
        "Questions, diaries for spectators and text that I offered to submit stay with their match.",
        "### Who can see it",
        "- The server sees names, revealed bids, results, Saturn moves, and garnets with their history.",
        "- Hosts with no seat also see sealed bids, votes and all that you write to me in their match, "
        "and for 30 days after.",
        "- Spectators read your diary only in a match that told you so, and never an entry marked private.",
        "- Whoever runs this bot can read its database. I send nothing to anyone but Discord.",
        "### Changing or erasing it",
        "Nothing is erased automatically. A host can correct a bid or a balance.",
        f"For anything else, or to be erased, give your id, `{account}`, to whoever runs this bot: {operator}",
        "-# Erasing waits for your running games to end. Their bids and moves stay, under no name. "
        "Messages that are already on Discord stay too.",
    )
