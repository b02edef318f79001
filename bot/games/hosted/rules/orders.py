"""A host's interventions, as plain data, so that one can be previewed now and confirmed later."""

from datetime import datetime

from bot.game import Event, Model, Moment, Refusal
from bot.games.hosted.rules import rounds, submitting
from bot.games.hosted.rules.events import Cancelled
from bot.games.hosted.rules.match import Match
from bot.main_match import Order
from bot.players import seat_for
from bot.talk.events import Host


class Intervention(Model):
    order: Order
    by: Host
    asked: datetime
    """Lengths count from here, so that the preview and the act agree."""
    stage: str

    def decide(self, match: Match, moment: Moment) -> list[Event]:
        if self.stage != stage(match):
            raise Refusal("The match has moved on since then, so nothing was changed. Look at `/host status`.")
        match self.order.verb:
            case "close":
                return rounds.close(match, moment, self.by)
            case "deadline":
                return rounds.move_deadline(match, moment, self.by, self.order.text, self.asked)
            case "pause":
                return rounds.pause(match, moment, self.by)
            case "resume":
                return rounds.resume(match, moment, self.by)
            case "bid":
                seat = seat_for(match.start.players, self.order.player)
                return submitting.enter(match, moment, self.by, seat, self.order.text)
            case "cancel":
                rounds.check_is_running(match)
                return [Cancelled(at=moment.now, by=self.by)]


def stage(match: Match) -> str:
    """Names the point that a match has reached, so that a button meant for one can't act on the next."""
    return f"{len(match.rounds)}.{'open' if match.open_round else 'closed'}"
