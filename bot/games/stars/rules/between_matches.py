"""What may change only while no match is running."""

from bot.game import Refusal
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.settings import DURING_A_MATCH
from bot.text import listed

FIXED = (
    "A match is running, and its players, rules and map are fixed. `/host substitute` and `/host deadline` still "
    f"work, and `/host rules` can change {listed(f'`{name}`' for name in DURING_A_MATCH)}."
)


def check_lobby_is_open(latest: Match | None) -> None:
    if latest and not latest.phase.is_over:
        raise Refusal(FIXED)
