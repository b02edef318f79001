"""What is said of the final."""

from collections.abc import Iterator

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.post import Picture, Post
from bot.season.episode import Episode
from bot.season.events import TABLE_GAME, FinalBegan, GameBegan, GameWon
from bot.season.overview import Season
from bot.season.phrases import bold, server, short, to_player
from bot.season.record import Record
from bot.text import lines, listed

_HOSTS_NEXT = "`/host status` starts the next game, or records its winner."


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
