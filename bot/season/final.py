"""The start of the final: a series of games, each played by the bot or elsewhere."""

from typing import Literal

from bot.game import Event, Model, Moment, Refusal
from bot.season import elimination
from bot.season.episode import Stage
from bot.season.events import FinalBegan, GameWon
from bot.season.overview import Season

SERIES = (1, 3, 5)


class Final(Model):
    """Everyone who is left is a finalist. One alone is champion at once."""

    verb: Literal["final"] = "final"
    id: int
    games: int

    def decide(self, season: Season, moment: Moment) -> list[Event]:
        season.check_goes_on()
        elimination.check_is_settled(season)
        if season.latest and season.latest.stage is Stage.MAIN_MATCH:
            raise Refusal("A Main Match is running. Wait for its result, or use `/host cancel`.")
        if self.games not in SERIES:
            raise Refusal("A final is a series of 1, 3 or 5 `games`.")
        if not season.roster:
            raise Refusal("Nobody is in the season. Seat the finalists with `/host add`.")
        heading = season.new_episode(self.id).heading
        if len(season.roster) > 1:
            return [FinalBegan(at=moment.now, episode=heading, finalists=season.roster, games=self.games)]
        return [
            FinalBegan(at=moment.now, episode=heading, finalists=season.roster, games=1),
            GameWon(at=moment.now, episode=heading, winner=season.roster[0]),
        ]
