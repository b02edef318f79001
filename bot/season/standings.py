"""How a season stands, for everyone and for the hosts' status."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.game import Player
from bot.post import Button, control
from bot.season import posts
from bot.season.episode import Episode, Stage
from bot.season.overview import Season
from bot.text import count, lines, listed, plain, when


def standings(season: Season, balances: Mapping[int, int], *, has_private_gifts: bool) -> str:
    left = sorted(season.roster, key=lambda player: -balances.get(player.account or 0, 0))
    quitters = [each.player for each in season.record.eliminations if each.quit]
    return lines(
        f"## Season {season.number}: {count(len(left), 'player')} left",
        *(_holding(player, balances) for player in left),
        "-# Private gifts are not counted." if has_private_gifts or season.settings.gifts == "private" else None,
        None if left else "A host seats the cast with `/host add`.",
        f"Quit: {_names(quitters)}" if quitters else None,
        *(line for episode in season.episodes for line in _episode(season, episode)),
    )


def _holding(player: Player, balances: Mapping[int, int]) -> str:
    if player.account is None:
        return f"- {plain(player.name)}"
    return f"- {plain(player.name)} · {count(balances.get(player.account, 0), 'garnet')}"


def _names(players: Iterable[Player]) -> str:
    return listed(plain(player.name) for player in players) or "nobody"


def _episode(season: Season, episode: Episode) -> Iterator[str]:
    yield f"### Episode {episode.number}, a rehearsal" if episode.is_rehearsal else f"### Episode {episode.number}"
    if episode.result:
        yield f"- Tokens: {_names(episode.tokens)}"
    if episode.candidate:
        picked = f", against {plain(episode.opponent.name)}" if episode.opponent else ""
        yield f"- Candidate: {plain(episode.candidate.name)}{picked}"
    if episode.loser:
        others = [each.player for each in season.record.eliminations if each.beside == episode.id and not each.quit]
        yield f"- Eliminated: {_names([episode.loser, *others])}"
        if episode.winner and not episode.opponent:
            yield f"- Death Match won by {plain(episode.winner.name)}"
    elif episode.stage is Stage.RESULT:
        yield "- No Death Match is recorded."
    else:
        yield f"- {_now(episode)}"


def _now(episode: Episode) -> str:
    until = f", until {when(episode.deadline)}" if episode.deadline else ""
    where = f" in <#{episode.channel}>" if episode.stage is Stage.PLAYING else ""
    return f"Right now {episode.stage.value}{where}{until}."


class NextStep(NamedTuple):
    """What the host's status puts before the next Main Match."""

    text: str
    buttons: tuple[Button, ...] = ()
    is_under_way: bool = False


def next_step(season: Season, *, is_paused: bool) -> NextStep | None:
    """A server that has never asked for eliminations gets the button, and no words."""
    episode = season.latest
    if episode is None or episode.candidate is None or episode.stage is Stage.OVER:
        return None
    if episode.stage is Stage.RESULT and season.candidate_of(episode) is None:
        return None
    if episode.stage is Stage.RESULT:
        ask = _button("Start the challenge", "ask", episode)
        text = f"**Next:** `/season challenge` asks {plain(episode.candidate.name)} to pick an opponent."
        return NextStep(text if season.awaits_challenge else "", (ask,))
    pair = " against ".join(plain(player.name) for player in episode.duellists or (episode.candidate,))
    text = lines(
        f"## ⚔️ Episode {episode.number}: {pair}",
        _now(episode),
        "⏸️ Its clock is paused, until `/season resume`." if is_paused else None,
        f"**Next:** {posts.HOSTS_NEXT[episode.stage]}" if episode.stage in posts.HOSTS_NEXT else None,
    )
    draw = _button("Draw an opponent", "draw", episode)
    return NextStep(text, (draw,) if episode.stage is Stage.HOSTS_PICK else (), is_under_way=True)


def _button(label: str, step: str, episode: Episode) -> Button:
    return Button(label=label, id=control("season.challenge", episode.id, step), style="primary")


def skipping(season: Season) -> str:
    assert season.latest and season.latest.candidate
    return (
        f"⚠️ Episode {season.latest.number} has no loser yet, and its Death Match can't be held once the next match "
        f"starts. `/season challenge` asks {plain(season.latest.candidate.name)} to pick. Or confirm to go on without."
    )
