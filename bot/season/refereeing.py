"""No host referees their own Death Match. So that a lone host is never stuck, the owner may, in front of everyone."""

from collections.abc import Sequence

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.game import Decision, Event, Moment, Player, Refusal
from bot.post import Post
from bot.season import events as e
from bot.season import mending
from bot.season.episode import Episode, same
from bot.season.overview import Season
from bot.text import plain

WILL_BE_ANNOUNCED = "⚠️ That Death Match is your own. As the server's owner you may do this, and everyone will be told."
_REFUSED = "That Death Match is your own, so another host has to do that, or else the server's owner."


def notices(season: Season, moment: Moment, decision: Decision, host: str) -> list[Post]:
    """There are none unless the host has a part in what they decide. Then it is refused, or announced."""
    events = [item for item in decision if isinstance(item, Event)]
    if any(_is_party_to(season, moment, event) for event in events):
        return _by_the_owner(moment, host, "this step")
    return []


def notices_of_seating(season: Season, moment: Moment, seated: Sequence[Player], host: str) -> list[Post]:
    """Seating oneself again would undo one's own elimination."""
    lost = [episode.loser for episode in season.episodes if not episode.is_rehearsal]
    if _is_one_of(moment, seated) and _is_one_of(moment, lost):
        return _by_the_owner(moment, host, "their return to the season")
    return []


def notices_of_removal(season: Season, moment: Moment, removed: Sequence[Player], host: str) -> list[Post]:
    episode = season.latest
    if episode and not episode.is_rehearsal and any(_is_own_rival(episode, moment, player) for player in removed):
        return _by_the_owner(moment, host, "their rival's removal")
    return []


def _by_the_owner(moment: Moment, host: str, what: str) -> list[Post]:
    if not moment.by_owner:
        raise Refusal(_REFUSED)
    text = f"⚖️ **{plain(host)}** has a part in the Death Match, and as the server's owner has decided {what}."
    return [Post(to=ANNOUNCEMENTS, text=text), Post(to=HOST_LOG, text=text)]


def _is_party_to(season: Season, moment: Moment, event: Event) -> bool:
    episode = season.latest
    if episode is None:
        return False
    is_playing = episode.loser is None and _is_one_of(moment, episode.duellists)
    is_candidate = episode.loser is None and _is_one_of(moment, [season.candidate_of(episode)])
    match event:
        case e.Undone() | e.Voided():
            taken_back = season.record.steps_since(season.record.after(event))
            is_dodging = (
                is_candidate and season.awaits_challenge and any(isinstance(step, e.Recorded) for step in taken_back)
            )
            return is_playing or is_dodging or any(_is_own_death_match(moment, step) for step in taken_back)
        case e.Challenged(candidate=named) | e.Picked(how="hosts" | "lot", candidate=named):
            return is_playing or (is_candidate and not same(named, episode.candidate))
        case e.Recorded() | e.FinalBegan():
            return is_candidate and season.awaits_challenge
        case e.Paused():
            return _is_one_of(moment, [episode.chooser])
        case e.GameWon(winner=winner):
            return is_playing and winner.account == moment.account
        case e.Configured(settings=settings):
            return is_playing and settings.losers_garnets != season.settings.losers_garnets
        case e.Eliminated(player=player) if player.account != moment.account:
            return is_playing or (is_candidate and not event.quit) or _is_own_rival(episode, moment, player)
    return False


def _is_own_rival(episode: Episode, moment: Moment, player: Player) -> bool:
    lost_to_them = _is_one_of(moment, [episode.loser]) and same(player, episode.winner)
    return lost_to_them or (episode.loser is None and _is_one_of(moment, [episode.rival_of(player)]))


def _is_own_death_match(moment: Moment, step: e.Undoable) -> bool:
    is_of_a_death_match = isinstance(step, e.Picked | e.Eliminated) and step.episode is not None
    return is_of_a_death_match and _is_one_of(moment, mending.players_of(step))


def _is_one_of(moment: Moment, players: Sequence[Player | None]) -> bool:
    return any(player and player.account and player.account == moment.account for player in players)
