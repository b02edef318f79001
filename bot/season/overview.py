"""A season as a whole: its record, together with its Main Matches and its roster."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.game import Player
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
    without_a_token: tuple[Player, ...] = ()
    """Of a Main Match that is still running, once its tokens have been announced."""

    @property
    def in_use(self) -> bool:
        return self.settings.eliminates

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @property
    def episodes(self) -> list[Episode]:
        ids = sorted({*self.main_matches, *self.record.episodes})
        return [self._episode(id, number) for number, id in enumerate(ids, 1)]

    @property
    def latest(self) -> Episode | None:
        episodes = self.episodes
        return episodes[-1] if episodes else None

    @property
    def at_risk(self) -> tuple[Player, ...]:
        """Those who could still lose this episode's Death Match."""
        episode = self.latest
        if not self.in_use or episode is None or episode.is_rehearsal:
            return ()
        if episode.stage is Stage.MAIN_MATCH:
            return self.without_a_token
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
        eliminated = [elimination.player for elimination in self.record.eliminations]
        return among(player, eliminated) and not among(player, self.roster)

    def still_in(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        return tuple(player for player in players if not self.is_out(player))

    def _episode(self, id: int, number: int) -> Episode:
        if id in self.record.episodes:
            return replace(self.record.episodes[id], number=number)
        result = self.main_matches[id]
        if result is None:
            return Episode(id, number, main_match=id, stage=Stage.MAIN_MATCH)
        return after_result(Heading(id=id, number=number, result=result))
