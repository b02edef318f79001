"""The final: a series of games, each played by the bot or elsewhere, and what is said of it."""

from collections.abc import Iterator
from typing import Literal

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.game import Event, Model, Moment, Refusal
from bot.post import Picture, Post
from bot.season import elimination
from bot.season.episode import Episode, Stage
from bot.season.events import TABLE_GAME, FinalBegan, GameBegan, GameWon
from bot.season.overview import Season
from bot.season.phrases import bold, server, short, to_player
from bot.season.record import Record
from bot.text import lines, listed

SERIES = (1, 3, 5)
_HOSTS_NEXT = "`/host status` starts the next game, or records its winner."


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


def account(final: Episode, event: FinalBegan | GameBegan | GameWon) -> str:
    """`final` is as the event leaves it."""
    match event:
        case FinalBegan():
            series = f"The first to win {final.wins_needed} games" if final.games > 1 else "Whoever wins one game"
            finalists = listed(map(bold, final.finalists))
            return lines("## 🏆 The final", f"The finalists are {finalists}. {series} is champion.")
        case GameBegan():
            first = bold(event.players[0])
            return f"🪐 Game {len(final.wins) + 1} is {TABLE_GAME}, in <#{event.channel}>. {first} begins."
        case GameWon() if len(final.finalists) == 1:
            return f"{bold(event.winner)} is the last one left."
        case GameWon():
            how = f", {event.score}" if event.score else ""
            return f"🏆 {bold(event.winner)} wins game {len(final.wins)} of the final{how}.\n{score(final)}"


def score(final: Episode) -> str:
    return "The score: " + ", ".join(f"{short(player)} {final.won_by(player)}" for player in final.finalists) + "."


def announce(record: Record, event: FinalBegan | GameBegan | GameWon) -> Iterator[Post]:
    """The champion's own announcement needs the whole season, so it is `crowned` that makes it."""
    final = record.episodes[event.episode.id]
    if isinstance(event, FinalBegan) and len(final.finalists) == 1:
        return
    text = account(final, event)
    falls_to_hosts = not isinstance(event, GameBegan) and final.champion is None
    if final.champion is None:
        yield Post(to=ANNOUNCEMENTS, text=text)
        for player in final.finalists:
            yield from to_player(player, lines(text, f"📍 In **{server(record)}**"))
    yield Post(
        to=HOST_LOG,
        text=lines(text, _HOSTS_NEXT if falls_to_hosts else None),
        pings_hosts=falls_to_hosts and bool(final.tables),
    )


def crowned(season: Season, chart: Picture) -> Iterator[Post]:
    final = season.latest
    assert final and final.champion
    last_game = season.record.steps[-1].event
    assert isinstance(last_game, GameWon)
    champion = short(final.champion)
    text = lines(f"# 👑 {champion} is the champion of season {season.number}", account(final, last_game))
    yield Post(to=ANNOUNCEMENTS, text=text, picture=chart, pings_cast=True)
    yield Post(to=HOST_LOG, text=f"👑 **{champion}** is the champion. `/host status` starts the next season.")
    where = server(season.record)
    for player in final.finalists:
        if player == final.champion:
            words = f"👑 **You are the champion of season {season.number} in {where}.** Congratulations!"
        else:
            words = f"🏆 **{champion}** has won the final in {where}. Thank you for playing."
        yield from to_player(player, words)
