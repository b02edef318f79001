"""What a host sees while no Main Match is running: what the server or the season waits for, with buttons for it."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from bot.game import Player
from bot.main_match import CHECK, CONFESSIONALS, REFRESH, RESULT, NextMatch
from bot.players import PLAYERS, Seats, introduced
from bot.post import Button, Menu, Row, SealedPost, control, rows_of
from bot.season import challenge, final, posts, seating
from bot.season.episode import Episode, Stage, same
from bot.season.events import TABLE_GAME
from bot.season.overview import Season
from bot.season.phrases import short
from bot.season.standings import right_now
from bot.text import count, lines

_SET_UP = Button(label="Set up", id=control("setup"), style="primary")
PASTE = Button(label="Paste balances", id=control("paste"), style="primary")
REHEARSAL = "⚠️ With stand-ins, When Stars Align is a rehearsal: it is no episode, and no garnets move."
_UNDO = Button(label="Undo", id=control("season.undo"))
_NEXT_SEASON = Button(label="Start the next season", id=control("season.next"), style="primary")


class Readiness(NamedTuple):
    """What a server has done towards a match, besides seating its players."""

    has_channels: bool = True
    has_garnets: bool = True
    is_first_match: bool = False


class NextStep(NamedTuple):
    """What the host's status puts before the next Main Match."""

    text: str
    buttons: tuple[Button, ...] = ()
    is_under_way: bool = False
    """Whether the next Main Match has to wait."""
    menu: Menu | None = None

    @property
    def rows(self) -> list[Row]:
        return [row for row in (self.menu, self.buttons) if row]


class _Step(Enum):
    """Each is named after its command, and its value is what a host is told."""

    SETUP = "`/host setup` makes the channels. If roles gate your server, give it `cast` and `spectators`."
    ADD = "`/host add` seats the players, all at once."
    GARNETS = "`/host garnets balances:Alpha 3, Bravo 5` sets the garnets. To begin from 0, go on to `/host start`."
    START = (
        "`/host start` begins the match. Before that, `/host rules` and `/host map` can change it. "
        "`/season match` begins one that you score yourselves."
    )


def roster(cast: Seats) -> str:
    names = introduced(cast.players)
    return f"**{count(len(cast.players), 'player')} for the next match:** {names or 'seat them with `/host add`'}"


def status(
    cast: Seats, games: Sequence[NextMatch], stuck: list[str], ready: Readiness, episode: NextStep | None
) -> SealedPost:
    if episode and episode.is_under_way:
        return SealedPost(text=lines(episode.text, *stuck), rows=(*episode.rows, (REFRESH, CHECK)))
    text = lines(
        "## No match is running",
        _checklist(cast, ready) if ready.is_first_match else None,
        episode.text if episode and episode.text else next_step(cast, ready),
        roster(cast),
        REHEARSAL if cast.has_stand_ins else None,
        *(game.prepared for game in games),
        *stuck,
    )
    step = _step_due(cast, ready)
    buttons = [PASTE] if step is _Step.GARNETS else []
    if step in (_Step.GARNETS, _Step.START):
        buttons += [*(game.start for game in games), RESULT]
    if step is _Step.SETUP:
        buttons.append(_SET_UP)
    if ready.has_channels and cast.players and ready.is_first_match:  # later, it is under Check
        buttons.append(CONFESSIONALS)
    rows = episode.rows if episode else []
    is_casting = step is _Step.ADD and not episode
    if is_casting or (ready.has_channels and ready.is_first_match):
        rows.append(seating.people_menu())
    return SealedPost(text=text, rows=(*rows, *rows_of([*buttons, CHECK])))


def next_step(cast: Seats, ready: Readiness) -> str:
    return f"**Next:** {_step_due(cast, ready).value}"


def _steps_done(cast: Seats, ready: Readiness) -> dict[_Step, bool]:
    return {
        _Step.SETUP: ready.has_channels,
        _Step.ADD: len(cast.players) in PLAYERS,
        _Step.GARNETS: ready.has_garnets or cast.has_stand_ins or not ready.is_first_match,
        _Step.START: False,
    }


def _step_due(cast: Seats, ready: Readiness) -> _Step:
    return next(step for step, is_done in _steps_done(cast, ready).items() if not is_done)


def _checklist(cast: Seats, ready: Readiness) -> str:
    steps = _steps_done(cast, ready)
    return " · ".join(f"{'✅' if is_done else '⏳'} {step.name.lower()}" for step, is_done in steps.items())


def of_the_episode(season: Season, *, is_paused: bool) -> NextStep | None:
    episode = season.latest
    if episode is None:
        return None
    if episode.champion:
        text = f"## 👑 {short(episode.champion)} is the champion of season {season.number}"
        return NextStep(text, (_NEXT_SEASON, _UNDO), is_under_way=True)
    if episode.stage.is_under_way:
        return _under_way(episode, is_paused=is_paused or episode.paused is not None)
    ending = tuple(_ending(season))
    if episode.stage is Stage.RESULT and season.candidate_of(episode):
        return _before_the_challenge(season, episode, ending)
    if season.has_begun and 0 < len(season.roster) <= challenge.AT_A_TABLE:
        return NextStep("**Next:** `/season final` plays the season to its champion.", ending)
    return NextStep("", ending) if ending else None


def _ending(season: Season) -> Iterator[Button]:
    if not season.has_begun or not season.roster:
        return
    if len(season.roster) == challenge.AT_A_TABLE:
        for games in final.SERIES:
            yield Button(label=f"Final: best of {games}", id=control("season.final", games), style="primary")
    else:
        yield Button(label="Name the champion", id=control("season.final", 1))
    if season.record.steps:
        yield _UNDO


def _before_the_challenge(season: Season, episode: Episode, ending: tuple[Button, ...]) -> NextStep:
    """A server that has never asked for eliminations gets the button, and no words."""
    assert episode.candidate
    ask = _challenge("Start the challenge", "ask", episode)
    if not season.awaits_challenge:
        return NextStep("", (ask, *ending))
    if not challenge.choices(season, episode, episode.candidate):
        text = f"**Next:** {short(episode.candidate)} has nobody to pick, so name their opponent, or go on without."
        rivals = [player for player in season.roster if not same(player, episode.candidate)]
        return NextStep(text, ending, menu=_menu("Who faces the candidate?", "opponent", episode, rivals))
    text = f"**Next:** `/season challenge` asks {short(episode.candidate)} to pick an opponent."
    may_get_one = [player for player in season.still_in(episode.exposed) if not same(player, episode.candidate)]
    return NextStep(text, (ask, *ending), menu=_menu("First give a spare token to…", "token", episode, may_get_one))


def _under_way(episode: Episode, *, is_paused: bool) -> NextStep:
    players = episode.duellists or (episode.candidate,)
    pair = " against ".join(short(player) for player in players if player)
    text = lines(
        f"## {'🏆' if episode.finalists else '⚔️'} {episode.title}: {pair}",
        final.score(episode) if episode.finalists else None,
        right_now(episode),
        "⏸️ Its clock is paused, until `/season resume`." if is_paused else None,
        f"**Next:** {posts.HOSTS_NEXT[episode.stage]}" if episode.stage in posts.HOSTS_NEXT else None,
    )
    buttons = []
    menu = None
    match episode.stage:
        case Stage.HOSTS_PICK:
            buttons.append(_challenge("Draw an opponent", "draw", episode))
            menu = _menu("Or name the opponent", "opponent", episode, episode.choices)
        case Stage.HOSTS_RECORD:
            menu = _menu("Who lost the Death Match?", "loser", episode, episode.duellists)
        case Stage.FINAL:
            menu = _menu(
                f"Who won game {len(episode.wins) + 1}, played elsewhere?", "winner", episode, episode.finalists
            )
            if len(episode.finalists) == challenge.AT_A_TABLE:
                buttons.append(_challenge(f"Play it at {TABLE_GAME}", "ask", episode))
        case _:
            verb = "resume" if is_paused else "pause"
            buttons.append(Button(label=verb.title(), id=control("season.clock", verb)))
    return NextStep(text, (*buttons, _UNDO), is_under_way=True, menu=menu)


def _challenge(label: str, step: str, episode: Episode) -> Button:
    return Button(label=label, id=control("season.challenge", episode.id, step), style="primary")


def _menu(prompt: str, step: str, episode: Episode, players: Sequence[Player]) -> Menu | None:
    options = {player.name: player.short_name for player in players}
    return Menu(prompt=prompt, id=control("season.name", episode.id, step, ""), options=options) if options else None
