"""Leaving the season: by a Death Match or by quitting, and the last words and roles that follow."""

from typing import Literal

from bot.death_match import Outcome
from bot.erasing import is_erased
from bot.game import Event, Model, Moment, Player, Refusal
from bot.season import challenge
from bot.season.episode import Episode, Stage, among, same
from bot.season.events import Began, Eliminated, GameWon, Halted, Spoke
from bot.season.overview import Season
from bot.season.phrases import names, short
from bot.season.record import Record
from bot.text import clean


def after_table(season: Season, moment: Moment, outcome: Outcome) -> list[Event]:
    episode = season.latest
    assert episode
    first, second = episode.order
    if not outcome.winners:
        return [Halted(at=moment.now, channel_is_gone=outcome.channel_is_gone)]
    if len(outcome.winners) > 1:
        return [Began(at=moment.now, players=(second, first), how="replay")]
    winner, loser = (first, second) if outcome.winners == (0,) else (second, first)
    if episode.finalists:
        return [GameWon(at=moment.now, episode=episode.heading, winner=winner, score=outcome.score)]
    return [_eliminated(season, moment, episode, loser, winner).model_copy(update={"score": outcome.score})]


class Eliminate(Model):
    """A host's record of who lost, or who quit."""

    verb: Literal["eliminate"] = "eliminate"
    id: int
    name: str
    winner: str | None = None
    quit: bool = False
    same_episode: bool = False

    def decide(self, season: Season, moment: Moment) -> list[Event]:
        episode = _episode(season, self)
        player = challenge.named(season, self.name)
        if len(season.roster) == 1 and among(player, season.roster) and not self.quit:
            raise Refusal(f"{short(player)} is the last one left. `/season final` crowns them.")
        latest = season.latest
        is_in_the_death_match = among(player, (episode.candidate, episode.opponent))
        beside = {"episode": None, "beside": latest.id if latest else None}
        if self.quit and not is_in_the_death_match:
            if self.winner:
                raise Refusal("They are in no Death Match, so nobody wins by their quitting. Leave out `winner`.")
            return [_eliminated(season, moment, episode, player, None).model_copy(update={**beside, "quit": True})]
        if self.same_episode and latest and latest.loser:
            if not latest.counts:
                raise Refusal("That was a rehearsal, which needs no second loser.")
            second = _eliminated(season, moment, latest, player, _winner(season, episode, player, self))
            return [second.model_copy(update=beside)]
        if episode.duellists and not is_in_the_death_match:
            pair = names(episode.duellists)
            raise Refusal(f"The Death Match is between {pair}. Name one of them, set `quit`, or use `/season undo`.")
        eliminated = _eliminated(season, moment, episode, player, _winner(season, episode, player, self))
        return [eliminated.model_copy(update={"quit": self.quit})]


def _episode(season: Season, order: Eliminate) -> Episode:
    is_in_a_match = season.latest is not None and season.latest.stage is Stage.MAIN_MATCH
    if order.quit and is_in_a_match and season.running.scored_by_hosts:  # it has no substitute to wait for
        return season.new_episode(order.id)
    episode = challenge.open_episode(season, order.id)
    if order.quit and not episode.counts:  # a quit is real, even beside a rehearsal
        return season.new_episode(order.id)
    return episode


def _winner(season: Season, episode: Episode, loser: Player, order: Eliminate) -> Player | None:
    rival = episode.rival_of(loser)
    if order.winner is None:
        if rival is None and not order.quit and season.settings.losers_garnets == "go to the winner":
            raise Refusal("In this season the loser's garnets go to the winner, so name the `winner` too.")
        return rival
    winner = challenge.named(season, order.winner)
    if same(winner, loser) or (rival and not same(winner, rival)):
        raise Refusal("The `winner` must be the other player of the Death Match.")
    return winner


def _eliminated(season: Season, moment: Moment, episode: Episode, player: Player, winner: Player | None) -> Eliminated:
    garnets = 0
    private = 0
    if player.account and not episode.is_rehearsal:
        garnets = max(0, moment.balances.get(player.account, 0))  # a debt is not passed on
        private = garnets - max(0, moment.public_balances.get(player.account, 0))
    inherits = season.settings.losers_garnets == "go to the winner" and winner and winner.account
    places = [place for place, seated in enumerate(season.roster) if same(seated, player)]
    return Eliminated(
        at=moment.now,
        episode=episode.heading,
        player=player,
        winner=winner,
        garnets=garnets,
        private=private,
        heir=winner if inherits else None,
        place=min(places, default=None),
    )


def new_in(after: Record, before: Record) -> list[Eliminated]:
    """The eliminations that stand in `after` and not in `before`. Swapped, it gives those that were taken back."""
    return [event for event in after.steps_since(before) if isinstance(event, Eliminated) and not event.is_rehearsed]


def returning(before: Record, after: Record) -> list[Eliminated]:
    """Those taken back whose player comes back. Somebody who was erased can't, so their garnets stay where they are."""
    return [each for each in new_in(before, after) if not is_erased(each.player.account)]


def final_words(season: Season, moment: Moment, text: str) -> list[Event]:
    own = [each.player for each in season.record.eliminations if each.player.account == moment.account]
    if not own or moment.account is None:
        raise Refusal("Final words are for a player who has left this season.")
    if moment.account in season.record.spoken:
        raise Refusal("Your final words are posted already.")
    if not clean(text):
        raise Refusal("That was empty. Tap the button again, and write what everyone should read.")
    return [Spoke(at=moment.now, account=moment.account, name=own[-1].name, text=text)]


def check_may_become_spectator(season: Season, account: int, *, is_seated: bool, opens_host_log: bool) -> None:
    """`is_seated` is for a running Main Match."""
    if is_seated:
        raise Refusal("They have a part in the running match, whose diaries spectators may read. Try again after it.")
    if not any(each.player.account == account and season.is_out(each.player) for each in season.record.departures):
        raise Refusal("They are in the season again, so their roles were left alone.")
    if opens_host_log:
        raise Refusal("As a spectator they could read the host log, which is sealed. Close it to them, and tap again.")


def check_may_join(season: Season, account: int) -> None:
    if season.is_out(Player(account=account, name="")):
        raise Refusal("You have left this season, so only a host can seat you again.")


def check_is_settled(season: Season) -> None:
    """Before another Main Match or another season."""
    episode = season.record.under_way
    if episode and episode.finalists:
        raise Refusal("The final has no winner yet. Let it finish first, or take it back with `/season undo`.")
    if episode:
        raise Refusal(
            f"{episode.title} has no loser yet: {episode.stage.value}. Let it finish first. "
            "`/season eliminate` or `/season undo` ends it early."
        )
