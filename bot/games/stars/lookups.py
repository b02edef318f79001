"""What can be looked up about a match. Only a what-if on a player's own bids uses more than the public view."""

from typing import Literal

from bot.game import Refusal
from bot.games.stars import report, visibility, whatif
from bot.games.stars.posts import opening, reveal, turn
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.settings import Settings
from bot.pages.death_match import DeathMatch
from bot.post import Post
from bot.text import count, lines

Subject = Literal["rules", "map", "star", "standings", "stars", "bids", "report"]
"""`stars` and `bids` are the two kinds of what-if."""
_LARGEST_FILE = 10_000_000


def look(match: Match, account: int | None, at: Subject, text: str) -> Post:
    view = visibility.public(match)
    match at:
        case "rules":
            return rules(view.settings)
        case "map":
            return reveal.map_now(view)
        case "star":
            return reveal.star_now(view, text)
        case "standings":
            return reveal.standings(view)
        case "stars":
            return whatif.with_stars(view.sky, view.settings, text)
        case "bids":
            return whatif.with_bids(visibility.for_seat(match, match.seat_of(account)), text)
        case "report":
            return match_report(match)


def match_report(match: Match, death_match: DeathMatch | None = None) -> Post:
    page = report.page(visibility.public(match), death_match=death_match)
    if len(page.encode()) > _LARGEST_FILE:
        raise Refusal("This match is too long for its report to fit in a message. A host can use `/host export`.")
    return Post(text="Download this and open it in a browser. It works offline.", files={"match.html": page})


def what_if(match: Match, account: int | None, round: int, text: str) -> Post:
    """From a briefing's form, which takes either bids or stars."""
    turn.check_round(visibility.public(match), round, "/stars whatif")
    return look(match, account, "bids" if whatif.has_amounts(text) else "stars", text)


def rules(settings: Settings) -> Post:
    return Post(text=lines(opening.rules(settings), "\n" + opening.settings(settings)))


def play_garnets(match: Match, account: int) -> str | None:
    """A note for a season's balance, which a rehearsal neither spends nor pays."""
    if not match.start.rehearsal or account not in match.accounts:
        return None
    left = count(match.play_garnets_left(match.seat_of(account)), "play garnet")
    return f"That is the season's balance. This match is a rehearsal, where the seat has {left}."
