"""The result of a Main Match that the hosts scored, or of a game of the final that was played elsewhere."""

from typing import Literal

from bot.game import Event, Model, Moment, Player, Refusal
from bot.main_match import Result
from bot.players import Seats
from bot.season import elimination, pasted
from bot.season.episode import Episode, Stage
from bot.season.events import GameWon, Heading, Payout, Recorded
from bot.season.overview import Season
from bot.season.phrases import short
from bot.text import lines, listed, plain


class Record(Model):
    """As it was typed. It is refused with every mistake in it."""

    verb: Literal["record"] = "record"
    id: int
    winners: str
    candidate: str = ""
    garnets: str = ""

    def decide(self, season: Season, moment: Moment) -> list[Event]:
        if season.final:
            return [_of_a_finals_game(moment, season.final, self)]
        return [_of_a_main_match(season, moment, _episode(season, self.id), self)]


def _of_a_finals_game(moment: Moment, final: Episode, order: Record) -> GameWon:
    named, mistakes = pasted.scan_names(order.winners, final.finalists)
    if len(named) > 1 or not (named or mistakes):
        mistakes.append("- Name the one finalist who won this game, in `winners`.")
    if order.candidate or order.garnets:
        mistakes.append("- A game of the final has no `candidate` and pays no `garnets`. Leave them out.")
    _check_has_none(mistakes, final.finalists)
    return GameWon(at=moment.now, episode=final.heading, winner=named[0])


def _of_a_main_match(season: Season, moment: Moment, episode: Episode, order: Record) -> Recorded:
    tokens, mistakes = pasted.scan_names(order.winners, season.roster)
    candidates, in_candidate = pasted.scan_names(order.candidate, season.roster)
    reading, in_garnets = pasted.scan(order.garnets, season.roster, as_changes=True)
    mistakes += in_candidate
    if not mistakes and not tokens and not candidates:
        mistakes.append("- Name the `winners`, the `candidate`, or both.")
    mistakes += in_garnets
    if len(candidates) > 1:
        mistakes.append("- There is only one elimination candidate. Settle any tie first.")
    mistakes += [f"- {short(each)} can't be both a winner and the candidate." for each in candidates if each in tokens]
    mistakes += [f"- {short(each)} is a stand-in, and has no garnets." for each in reading.balances if not each.account]
    if season.running.has_open_round:
        mistakes.append("- A round of submissions is still open. End it with `/host close`.")
    _check_has_none(mistakes, season.roster)
    result = Result(players=season.roster, tokens=tuple(tokens), candidate=candidates[0] if candidates else None)
    return Recorded(
        at=moment.now,
        episode=Heading(id=episode.id, number=episode.number, result=result),
        name=season.running.scored_by_hosts if episode.main_match else None,
        payouts=tuple(Payout(player=each, amount=amount) for each, amount in reading.balances.items() if amount),
    )


def _episode(season: Season, new_id: int) -> Episode:
    season.check_goes_on()
    elimination.check_is_settled(season)
    latest = season.latest
    if latest and latest.stage is Stage.MAIN_MATCH:
        if not season.running.scored_by_hosts:
            raise Refusal("The Main Match that is running scores itself. Wait for its result, or use `/host cancel`.")
        return latest
    Seats(players=season.roster).check_are_enough()
    return season.new_episode(new_id)


def _check_has_none(mistakes: list[str], players: tuple[Player, ...]) -> None:
    if mistakes:
        everyone = listed(plain(player.name) for player in players)
        raise Refusal(lines("Nothing was recorded.", *dict.fromkeys(mistakes), f"The players are {everyone}."))
