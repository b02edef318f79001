"""How a season stands, in words."""

from collections.abc import Iterator, Mapping

from bot.players import introduced
from bot.season import final
from bot.season.episode import Episode, Stage
from bot.season.overview import Season
from bot.season.phrases import names, short
from bot.text import count, lines, plain, when


def standings(season: Season, balances: Mapping[int, int], *, has_private_gifts: bool) -> str:
    left = sorted(season.roster, key=lambda player: -balances.get(player.account or 0, 0))
    stand_ins = [player for player in left if player.account is None]
    quitters = [each.player for each in season.record.eliminations if each.quit and season.is_out(each.player)]
    return lines(
        f"## Season {season.number}: {count(len(left), 'player')} left",
        *(f"- {plain(each.name)} · {count(balances.get(each.account, 0), 'garnet')}" for each in left if each.account),
        f"- {introduced(stand_ins)}" if stand_ins else None,
        "-# Private gifts are not counted." if has_private_gifts or season.settings.gifts == "private" else None,
        None if left else "A host seats the cast with `/host add`.",
        f"Quit: {names(quitters)}" if quitters else None,
        *(line for episode in season.episodes for line in _episode(season, episode)),
    )


def in_brief(season: Season) -> str:
    """For the hosts' panel."""
    latest = season.latest
    if latest is None:
        return f"-# Season {season.number} has no episode yet."
    return f"-# Season {season.number} · {latest.title} · {count(len(season.roster), 'player')} left"


def _episode(season: Season, episode: Episode) -> Iterator[str]:
    name = episode.name or (season.running.scored_by_hosts if episode.stage is Stage.MAIN_MATCH else None)
    yield f"### {episode.title}: {plain(name)}" if name else f"### {episode.title}"
    if episode.finalists:
        yield f"- {final.score(episode)}"
    if episode.result:
        yield f"- Tokens: {names(episode.tokens)}"
    if episode.candidate:
        picked = f", against {short(episode.opponent)}" if episode.opponent else ""
        game = f", at {plain(episode.game)}" if episode.game else ""
        yield f"- Candidate: {short(episode.candidate)}{picked}{game}"
    if episode.champion:
        yield f"- 👑 Champion: {short(episode.champion)}"
    elif episode.loser:
        others = [each.player for each in season.record.eliminations if each.beside == episode.id and not each.quit]
        yield f"- Eliminated: {names([episode.loser, *others])}"
        if episode.winner and not episode.opponent:
            yield f"- Death Match won by {short(episode.winner)}"
    elif episode.stage is Stage.RESULT:
        yield "- No Death Match is recorded."
    else:
        yield f"- {right_now(episode)}"


def right_now(episode: Episode) -> str:
    until = f", until {when(episode.deadline)}" if episode.deadline and not episode.paused else ""
    where = f" in <#{episode.channel}>" if episode.stage is Stage.PLAYING else ""
    return f"Right now {episode.now}{where}{until}."


def skipping(season: Season) -> str:
    assert season.latest and season.latest.candidate
    return (
        f"⚠️ Episode {season.latest.number} has no loser yet, and its Death Match can't be held once the next match "
        f"starts. `/season challenge` asks {short(season.latest.candidate)} to pick. Or confirm to go on without."
    )
