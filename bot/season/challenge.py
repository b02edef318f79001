"""What hosts do to bring two players to a table: give tokens, start the challenge, or seat a game of the final."""

from typing import Literal

from bot.audience import HOST_LOG
from bot.game import Decision, Event, Model, Moment, Player, Refusal
from bot.players import seat_named
from bot.post import Post
from bot.season import choosing
from bot.season.episode import Episode, Stage, among, same
from bot.season.events import TABLE_GAME, Challenged, GameBegan, Picked, TokenGiven
from bot.season.overview import Season
from bot.season.phrases import short

AT_A_TABLE = 2
_PLAYED_ELSEWHERE = f"The pick is made. Record who lost with `/season eliminate`, or give a `channel` for {TABLE_GAME}."
_ALL_HAVE_TOKENS = "Nobody else is without a token. Name both `candidate` and `opponent`, or use `/season eliminate`."
_NO_CANDIDATE = (
    "The season has no elimination candidate to ask. To hold a Death Match anyway, name `candidate` and `opponent`."
)
_NOBODY_TO_PICK = (
    "⚔️ The challenge can't start by itself, as it needs a candidate and one more player with no token. "
    "Use `/season challenge` with both `candidate` and `opponent`, or `/season eliminate`."
)


class NoChannel(Refusal):
    """The bot is to play the Death Match, and nobody has said where."""


def open_episode(season: Season, new_id: int) -> Episode:
    """The episode that has no loser yet. With none, a new one whose Main Match was played elsewhere."""
    latest = season.latest
    season.check_goes_on()
    if latest and latest.finalists:
        raise Refusal(
            "The final is being played. `/season result` records a game's winner, and `/season undo` steps back."
        )
    if latest and latest.stage is Stage.MAIN_MATCH and season.running.scored_by_hosts:
        raise Refusal("The Main Match has no result yet. Record it with `/season result`.")
    if latest and latest.stage is Stage.MAIN_MATCH:
        raise Refusal("The Main Match is still running. Wait for its result, or use `/host substitute` for a seat.")
    if latest and latest.stage is not Stage.OVER:
        return latest
    return season.new_episode(new_id)


def cast(season: Season) -> list[Player]:
    """Everyone whom a host can name. A substitute may have played without being on the roster."""
    latest = season.latest
    played = season.still_in(latest.result.players) if latest and latest.result else ()
    return [*played, *(player for player in season.roster if not any(each.name == player.name for each in played))]


def named(season: Season, name: str) -> Player:
    players = cast(season)
    seat = seat_named(players, name)
    if seat is None:
        raise Refusal(
            "Nobody with that name is in the season. Choose from the list, or seat them first with `/host add`."
        )
    return players[seat]


def give_token(season: Season, moment: Moment, name: str) -> list[Event]:
    episode = season.latest
    if episode is None or episode.stage is not Stage.RESULT or episode.result is None:
        raise Refusal("A token is given between a Main Match's result and its challenge. `/season undo` steps back.")
    player = named(season, name)
    if same(player, episode.candidate):
        raise Refusal("The elimination candidate can't be given a token. Choose another player.")
    if not among(player, episode.exposed):
        raise Refusal(f"{short(player)} is safe already. Choose a player of this episode who has no token.")
    return [TokenGiven(at=moment.now, episode=episode.heading, player=player)]


def choices(season: Season, episode: Episode, candidate: Player) -> tuple[Player, ...]:
    pool = episode.exposed if episode.result else season.roster
    return tuple(player for player in pool if season.may_be_picked(player) and not same(player, candidate))


class Challenge(Model):
    """Ask the candidate to pick, or pick for them. In the final, seat its next game."""

    verb: Literal["challenge"] = "challenge"
    id: int
    """For the episode, if this begins one."""
    candidate: str | None = None
    opponent: str | None = None
    draw: bool = False
    channel: int | None = None
    elsewhere: bool = False
    absent: tuple[int, ...] = ()
    """The accounts that have left the server."""

    def decide(self, season: Season, moment: Moment) -> list[Event]:
        if season.final:
            return [_game_of_the_final(season, moment, season.final, self)]
        return [_challenge(season, moment, open_episode(season, self.id), self)]


def _challenge(season: Season, moment: Moment, episode: Episode, order: Challenge) -> Challenged | Picked:
    if episode.stage in (Stage.ORDERING, Stage.PLAYING):
        raise Refusal(f"The pick is made, and {episode.stage.value}. `/season undo` takes it back.")
    if order.opponent and order.draw:
        raise Refusal("Either name the `opponent`, or set `draw` to draw lots.")
    first = named(season, order.candidate) if order.candidate else season.candidate_of(episode)
    if first is None:
        raise Refusal(_NO_CANDIDATE)
    where = None if order.elsewhere else order.channel or _channel(season, episode)
    if order.opponent:
        second = named(season, order.opponent)
        if same(first, second):
            raise Refusal("A Death Match needs two different players. Choose another `opponent`.")
        if not order.candidate and among(second, episode.tokens):
            raise Refusal(f"{short(second)} has a token. To overrule it, name the `candidate` too.")
        return choosing.picked(season.record, moment, episode, (first, second), "hosts", where)
    if episode.opponent and not order.candidate and not order.draw:
        if where is None:
            raise Refusal(_PLAYED_ELSEWHERE)
        return choosing.picked(season.record, moment, episode, (first, episode.opponent), "again", where)
    offered = tuple(player for player in choices(season, episode, first) if player.account not in order.absent)
    if not offered:
        raise Refusal(_ALL_HAVE_TOKENS)
    if order.draw:
        drawn = choosing.lots(season.record).choice(offered)
        return choosing.picked(season.record, moment, episode, (first, drawn), "lot", where)
    if episode.stage is Stage.PICKING or episode.opponent:
        raise Refusal(f"Right now {episode.stage.value}. Name the `opponent`, set `draw`, or use `/season undo`.")
    until = choosing.deadline(season.record, moment)
    return Challenged(
        at=moment.now, episode=episode.heading, candidate=first, choices=offered, channel=where, deadline=until
    )


def _game_of_the_final(season: Season, moment: Moment, final: Episode, order: Challenge) -> GameBegan:
    """Lots decide who begins the first game at the table. After that they take turns."""
    if order.candidate or order.opponent or order.draw or order.elsewhere:
        raise Refusal("The final has its players. For a game that is played elsewhere, use `/season result`.")
    if final.stage is Stage.PLAYING:
        raise Refusal(f"Right now {final.now}. `/season undo` closes its table.")
    if len(final.finalists) != AT_A_TABLE:
        raise Refusal(
            f"The final's {TABLE_GAME} is for two. Play elsewhere, and record the winner with `/season result`."
        )
    where = order.channel or final.channel or _usual_channel(season)
    players = final.order[::-1] or choosing.lots(season.record).sample(final.finalists, AT_A_TABLE)
    return GameBegan(at=moment.now, episode=final.heading, players=tuple(players), channel=where)


def by_itself(season: Season, moment: Moment) -> Decision:
    """The challenge that a setting starts."""
    episode = season.latest
    if not season.settings.auto_challenge or episode is None or episode.stage is not Stage.RESULT:
        return []
    candidate = season.candidate_of(episode)
    if candidate is None or not choices(season, episode, candidate):
        return [Post(to=HOST_LOG, text=_NOBODY_TO_PICK, pings_hosts=True)]
    return Challenge(id=episode.id).decide(season, moment)


def _channel(season: Season, episode: Episode) -> int | None:
    if episode.stage.awaits_pick:
        return episode.channel
    if season.settings.death_match == "elsewhere":
        return None
    return _usual_channel(season)


def _usual_channel(season: Season) -> int:
    if season.settings.channel is None:
        raise NoChannel(
            f"Choose a `channel` for {TABLE_GAME}, in `/season challenge` or `/season settings`. "
            "For another Death Match, use `/season settings death_match:elsewhere`."
        )
    return season.settings.channel
