"""Finding an episode by its number, and telling how it ended."""

from collections.abc import Iterator

from bot.game import Refusal
from bot.pages.death_match import DeathMatch, Played
from bot.season.episode import Episode, Stage
from bot.season.overview import Season
from bot.season.phrases import short
from bot.text import count, listed


def numbered(season: Season, number: int) -> Episode:
    episodes = season.episodes
    if not episodes:
        raise Refusal(f"Season {season.number} has no episode yet. Leave out `episode` for the latest match.")
    if not 1 <= number <= len(episodes):
        so_far = count(len(episodes), "episode")
        raise Refusal(f"Season {season.number} has only {so_far} so far. Leave out `episode` for the latest match.")
    episode = episodes[number - 1]
    if not has_a_story(episode):
        ending = f" {short(episode.loser)} was eliminated." if episode.loser else ""
        raise Refusal(f"Episode {number} had no Main Match here.{ending} `/season standings` lists every episode.")
    return episode


def has_a_story(episode: Episode) -> bool:
    return bool(episode.main_match or episode.result or episode.tables or episode.finalists)


def result(episode: Episode) -> list[str]:
    """Of a Main Match that has no report of its own."""
    if episode.result is None:
        return []
    return [
        f"Tokens of Life: {listed(player.name for player in episode.result.tokens) or 'nobody'}.",
        f"Elimination candidate: {episode.result.candidate.name if episode.result.candidate else 'nobody'}.",
    ]


def death_match(episode: Episode, games: list[Played]) -> DeathMatch | None:
    """There is none until the challenge has begun."""
    if episode.stage in (Stage.MAIN_MATCH, Stage.RESULT):
        return None
    if episode.champion:
        headline = f"{episode.champion.name} is the champion"
    elif episode.loser and not episode.counts:
        headline = f"{episode.loser.name} lost the rehearsal"
    elif episode.loser:
        headline = f"{episode.loser.name} is eliminated in episode {episode.number}"
    else:
        headline = f"Right now {episode.now}"
    named = [episode.candidate, *episode.duellists, episode.winner, episode.loser, *episode.given]
    named += [player for game in games for player in game.players]
    stand_ins = [player for player in dict.fromkeys(named) if player and player.account is None]
    return DeathMatch(headline, list(_notes(episode)), games, stand_ins)


def _notes(episode: Episode) -> Iterator[str]:
    if episode.given:
        yield f"The hosts gave a Token of Life to {listed(player.name for player in episode.given)}."
    if episode.candidate and episode.opponent:
        yield f"{episode.candidate.name} against {episode.opponent.name}."
    elif episode.winner and episode.loser:
        yield f"{episode.winner.name} against {episode.loser.name}."
    for number, winner in enumerate(episode.wins, 1):
        yield f"{winner.name} won game {number}."
    if episode.game:
        yield f"The game was {episode.game}."
    if episode.loser and not episode.tables:
        yield "No game was played in the bot, so the hosts recorded the result."
