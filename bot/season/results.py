"""The result of a Main Match that the hosts scored."""

from bot.game import Event, Moment, Player, Refusal
from bot.main_match import Result
from bot.players import Seats
from bot.season import elimination, pasted
from bot.season.episode import Episode, Stage
from bot.season.events import Heading, Payout, Recorded
from bot.season.naming import short
from bot.season.overview import Season
from bot.text import lines, listed, plain


def record(season: Season, moment: Moment, new_id: int, winners: str, candidate: str, garnets: str) -> list[Event]:
    """The three come as they were typed. It is refused with every mistake in them."""
    episode = _episode(season, new_id)
    tokens, mistakes = pasted.scan_names(winners, season.roster)
    candidates, in_candidate = pasted.scan_names(candidate, season.roster)
    reading, in_garnets = pasted.scan(garnets, season.roster, as_changes=True)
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
    if mistakes:
        raise refusal(mistakes, season.roster)
    result = Result(players=season.roster, tokens=tuple(tokens), candidate=candidates[0] if candidates else None)
    return [
        Recorded(
            at=moment.now,
            episode=Heading(id=episode.id, number=episode.number, result=result),
            name=season.running.scored_by_hosts if episode.main_match else None,
            payouts=tuple(Payout(player=each, amount=amount) for each, amount in reading.balances.items() if amount),
        )
    ]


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


def refusal(mistakes: list[str], players: tuple[Player, ...]) -> Refusal:
    everyone = listed(plain(player.name) for player in players)
    return Refusal(lines("Nothing was recorded.", *dict.fromkeys(mistakes), f"The players are {everyone}."))
