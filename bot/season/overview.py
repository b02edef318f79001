"""A season as a whole: its record, together with its Main Matches and its roster."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.game import Player, Refusal
from bot.main_match import Standing
from bot.season.episode import Episode, Stage, after_result, among
from bot.season.events import Heading, Result, Settings
from bot.season.record import Record


@dataclass(frozen=True)
class Season:
    number: int
    record: Record
    main_matches: Mapping[int, Result | None]
    """By id. One that is running has no result, and one that was cancelled is left out."""
    roster: tuple[Player, ...]
    """The players of the next Main Match."""
    running: Standing = field(default_factory=Standing)
    """How the latest Main Match stands."""
    unmarked: frozenset[int] = frozenset()
    """Those Main Matches that are rehearsals, and leave no mark."""

    @property
    def in_use(self) -> bool:
        return self.settings.eliminates

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @property
    def episodes(self) -> list[Episode]:
        counted = [id for id in self._ids if id not in self.unmarked]
        return [self._episode(id, number) for number, id in enumerate(counted, 1)]

    @property
    def latest(self) -> Episode | None:
        """The one that the hosts' next step is for. A rehearsal gives way once it is over, or to a real challenge."""
        last = self.episode(self._ids[-1]) if self._ids else None
        if last is None or last.counts or not self.episodes or last.stage.is_under_way:
            return last
        real = self.episodes[-1]
        is_due = real.stage.is_under_way or (self.in_use and real.stage is Stage.RESULT and real.candidate)
        gives_way = last.stage is Stage.OVER or (last.stage is Stage.RESULT and is_due)
        return real if gives_way else last

    def episode(self, id: int) -> Episode | None:
        if id in self.unmarked:
            return self._episode(id, 0)
        return next((episode for episode in self.episodes if episode.id == id), None)

    @property
    def _ids(self) -> list[int]:
        return sorted({*self.main_matches, *self.record.episodes})

    @property
    def final(self) -> Episode | None:
        """While it is being played."""
        episode = self.record.under_way
        return episode if episode and episode.finalists else None

    @property
    def champion(self) -> Player | None:
        return self.latest.champion if self.latest else None

    @property
    def at_risk(self) -> tuple[Player, ...]:
        """Those who could still lose this episode's Death Match."""
        episode = self.episodes[-1] if self.episodes else None
        if not self.in_use or episode is None or episode.is_rehearsal:
            return ()
        if episode.stage is Stage.MAIN_MATCH:
            return self.running.without_a_token
        if episode.candidate is None or episode.stage is Stage.OVER:
            return ()
        if episode.duellists:
            return episode.duellists
        return self.still_in(tuple(dict.fromkeys((*episode.exposed, episode.candidate, *episode.choices))))

    @property
    def has_begun(self) -> bool:
        """From then on, to give up one's place on the roster is to quit."""
        return self.in_use and any(not episode.is_rehearsal for episode in self.episodes)

    @property
    def awaits_challenge(self) -> bool:
        """Whether the next Main Match would skip an elimination that the hosts probably want."""
        episode = self.latest
        if not self.in_use or episode is None or episode.is_rehearsal:
            return False
        return episode.stage is Stage.RESULT and self.candidate_of(episode) is not None

    def candidate_of(self, episode: Episode) -> Player | None:
        """None if they have left the season since."""
        return episode.candidate if episode.candidate and self.may_be_picked(episode.candidate) else None

    def may_be_picked(self, player: Player) -> bool:
        """A stand-in that holds somebody's seat was never on the roster."""
        return among(player, self.roster) if player.account else not self.is_out(player)

    def is_out(self, player: Player) -> bool:
        """A host can bring somebody back by seating them again."""
        eliminated = [elimination.player for elimination in self.record.departures]
        return among(player, eliminated) and not among(player, self.roster)

    def new_episode(self, id: int) -> Episode:
        return Episode(id, len(self.episodes) + 1, roster=self.roster)

    def check_goes_on(self) -> None:
        if self.champion:
            raise Refusal(
                "This season has its champion. Start the next one from `/host status`, or use `/season undo`."
            )

    def still_in(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        return tuple(player for player in players if not self.is_out(player))

    def _episode(self, id: int, number: int) -> Episode:
        if id in self.record.episodes:
            return replace(self.record.episodes[id], number=number)
        result = self.main_matches[id]
        if result is None:
            return Episode(id, number, main_match=id, stage=Stage.MAIN_MATCH)
        return after_result(Heading(id=id, number=number, result=result))
