"""The final: a series of games, each played by the bot or elsewhere, and the champion."""

from bot.game import Event, Moment, Refusal
from bot.season import challenge, choosing, elimination, pasted, results
from bot.season.episode import Episode, Stage
from bot.season.events import TABLE_GAME, FinalBegan, GameBegan, GameWon
from bot.season.overview import Season

SERIES = (1, 3, 5)
AT_A_TABLE = 2


def under_way(season: Season) -> Episode | None:
    episode = season.record.under_way
    return episode if episode and episode.finalists else None


def begin(season: Season, moment: Moment, new_id: int, games: int) -> list[Event]:
    """Everyone who is left is a finalist. One alone is champion at once."""
    season.check_goes_on()
    elimination.check_is_settled(season)
    if season.latest and season.latest.stage is Stage.MAIN_MATCH:
        raise Refusal("A Main Match is running. Wait for its result, or use `/host cancel`.")
    if games not in SERIES:
        raise Refusal("A final is a series of 1, 3 or 5 `games`.")
    if not season.roster:
        raise Refusal("Nobody is in the season. Seat the finalists with `/host add`.")
    heading = season.new_episode(new_id).heading
    if len(season.roster) > 1:
        return [FinalBegan(at=moment.now, episode=heading, finalists=season.roster, games=games)]
    return [
        FinalBegan(at=moment.now, episode=heading, finalists=season.roster, games=1),
        GameWon(at=moment.now, episode=heading, winner=season.roster[0]),
    ]


def seat(season: Season, moment: Moment, final: Episode, channel: int | None) -> list[Event]:
    """Lots decide who begins the first game at the table. After that they take turns."""
    if final.stage is Stage.PLAYING:
        raise Refusal(f"Right now {final.now}. `/season undo` closes its table.")
    if len(final.finalists) != AT_A_TABLE:
        raise Refusal(
            f"The final's {TABLE_GAME} is for two. Play elsewhere, and record the winner with `/season result`."
        )
    where = channel or final.channel or challenge.usual_channel(season)
    order = final.order[::-1] or choosing.lots(season.record).sample(final.finalists, AT_A_TABLE)
    return [GameBegan(at=moment.now, episode=final.heading, players=tuple(order), channel=where)]


def record(moment: Moment, final: Episode, winners: str, candidate: str, garnets: str) -> list[Event]:
    named, mistakes = pasted.scan_names(winners, final.finalists)
    if len(named) > 1 or not (named or mistakes):
        mistakes.append("- Name the one finalist who won this game, in `winners`.")
    if candidate or garnets:
        mistakes.append("- A game of the final has no `candidate` and pays no `garnets`. Leave them out.")
    if mistakes:
        raise results.refusal(mistakes, final.finalists)
    return [GameWon(at=moment.now, episode=final.heading, winner=named[0])]
