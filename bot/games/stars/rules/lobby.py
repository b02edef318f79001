"""The next match, as its host prepares it. Rules and map carry over, and the players are the season's roster."""

from bot.game import Moment
from bot.games.stars.rules.events import Host, Started
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.players import Seats, balances_by_seat


class Lobby(Seats):
    settings: Settings = Settings()
    sky: StarMap | None = None
    """None is the standard map."""

    def with_settings(self, settings: Settings) -> "Lobby":
        return self.model_copy(update={"settings": settings})

    def start(
        self,
        moment: Moment,
        by: Host,
        *,
        id: int,
        server_name: str,
        sky: StarMap,
        seed: int,
        rehearsal: bool | None,
        diaries: int | None = None,
    ) -> Started:
        """Unless the host says otherwise, a match with stand-ins is a rehearsal."""
        self.check_are_enough()
        if rehearsal is None:
            rehearsal = self.has_stand_ins
        return Started(
            at=moment.sent,
            id=id,
            server_name=server_name,
            sky=sky,
            settings=self.settings,
            players=self.players,
            seed=seed,
            rehearsal=rehearsal,
            leaves_no_mark=rehearsal,
            play_garnets=self.settings.buy_price,
            deadline=self.settings.schedule.deadline(moment.sent),
            by=by,
            diaries=diaries,
            balances=() if rehearsal else balances_by_seat(self.players, moment.public_balances),
        )
