"""What can be looked up about a match. Only a what-if on a player's own bids uses more than the public view."""

from typing import Literal

from bot.game import Refusal
from bot.games.stars import report, visibility, whatif
from bot.games.stars.posts import lesson, opening, reveal, turn
from bot.games.stars.rules import rounds
from bot.games.stars.rules.lobby import Lobby
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.sheets.map_file import standard_map
from bot.games.stars.views import PublicView
from bot.pages.death_match import DeathMatch
from bot.post import Post
from bot.text import count, lines

Subject = Literal["rules", "map", "star", "standings", "stars", "bids", "report"]
"""`stars` and `bids` are the two kinds of what-if."""
_LARGEST_FILE = 10_000_000
_OF_THE_STANDARD = "This is the standard game. A match may have its own map and numbers."
_OF_THE_LAST = "This is the last match. Another may have its own map and numbers."
_OF_THE_NEXT = "This is the next match, as prepared. Only hosts see it until it starts."


def look(match: Match, account: int | None, at: Subject, text: str, *, with_aids: bool = False) -> Post:
    view = visibility.public(match, with_aids=with_aids)
    means_bids = at == "stars" and whatif.has_amounts(text) and account in match.accounts and match.phase.is_sealed
    if at == "bids" or means_bids:
        return whatif.with_bids(visibility.for_seat(match, match.seat_of(account)), text)
    if at == "report":
        return match_report(match, with_aids=with_aids)
    answer = _look(view, at, text)
    return _labelled(answer, _OF_THE_LAST) if match.phase.is_over and at != "standings" else answer


def before_a_match(prepared: Lobby | None, at: Subject, text: str) -> Post:
    """What the hosts have prepared is for them alone. Without it, the answer is about the standard game."""
    lobby = prepared or Lobby()
    sky = lobby.sky or standard_map()
    start = rounds.opening(sky, lobby.settings, players=0)
    view = PublicView(
        sky=sky, settings=lobby.settings, players=(), phase=Phase.BIDDING, round=1, reveals=(start,), result=None
    )
    return _labelled(_look(view, at, text), _OF_THE_NEXT if prepared else _OF_THE_STANDARD)


def has_moved_on(prepared: Lobby | None, last: Match) -> bool:
    """Whether the hosts have prepared something else since that match."""
    if prepared is None or not last.phase.is_over:
        return False
    return prepared.settings != last.start.settings or (prepared.sky or standard_map()) != last.sky


def _look(view: PublicView, at: Subject, text: str) -> Post:
    match at:
        case "rules":
            return rules(view.settings, view.sky)
        case "map":
            return reveal.map_now(view)
        case "star":
            return reveal.star_now(view, text)
        case "stars":
            view.check_has_aids()
            return whatif.with_stars(view.sky, view.settings, text)
        case _:
            return reveal.standings(view)


def _labelled(answer: Post, label: str) -> Post:
    return answer.with_text(lines(answer.text, f"-# {label}"))


def match_report(match: Match, death_match: DeathMatch | None = None, *, with_aids: bool = False) -> Post:
    view = visibility.public(match, with_aids=with_aids)
    view.check_has_aids()
    page = report.page(view, death_match=death_match)
    if len(page.encode()) > _LARGEST_FILE:
        raise Refusal("This match is too long for its report to fit in a message. A host can use `/host export`.")
    return Post(text="Download this and open it in a browser. It works offline.", files={"match.html": page})


def what_if(match: Match, account: int | None, round: int, text: str) -> Post:
    """From a briefing's form, which takes either bids or stars."""
    turn.check_round(visibility.public(match), round, "/stars whatif")
    return look(match, account, "stars", text)


def rules(settings: Settings, sky: StarMap | None = None) -> Post:
    text = lines(opening.rules(settings), "\n" + opening.settings(settings))
    return Post(text=text, picture=lesson.picture(sky) if sky else None)


def play_garnets(match: Match, account: int) -> str | None:
    """A note for a season's balance, which a rehearsal neither spends nor pays."""
    if not match.start.rehearsal or account not in match.accounts:
        return None
    left = count(match.play_garnets_left(match.seat_of(account)), "play garnet")
    return f"That is the season's balance. This match is a rehearsal, where the seat has {left}."
