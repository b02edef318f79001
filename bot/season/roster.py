"""Who plays the next Main Match."""

from collections.abc import Sequence
from typing import Self

from bot.erasing import is_erased
from bot.game import Player, Refusal
from bot.main_match import Handover
from bot.players import Seats, named_apart
from bot.season.elimination import new_in, returning
from bot.season.episode import among
from bot.season.record import Record


class Roster(Seats):
    """It is stored, and carries over from one season to the next."""

    invitation: int | None = None
    """The id of the command that posted the latest Join button."""

    def with_invitation(self, invitation: int | None) -> Self:
        return self.model_copy(update={"invitation": invitation})

    def check_invites(self, invitation: int, last_match: int | None) -> None:
        """Ids grow with time, so a match with a higher one started after the button was posted."""
        has_started = last_match is not None and last_match > invitation
        if invitation != self.invitation or has_started:
            raise Refusal("That Join button is closed. Use a newer one, or ask a host for a seat.")

    def absent_from(self, present: Sequence[Player]) -> list[Player]:
        accounts = {player.account for player in present}
        return [player for player in self.players if player.account and player.account not in accounts]

    def refreshed(self, present: Sequence[Player], gone: Sequence[Player]) -> Self:
        """With today's names, and without those who have left. Whoever had a name first keeps it."""
        today = {player.account: player for player in present}
        dropped = {player.account for player in gone}
        staying = [player for player in self.players if player.account not in dropped]
        taken = [player for player in staying if today.get(player.account, player).name == player.name]
        players = []
        for old in staying:
            new = today.get(old.account, old)
            if new.name != old.name:
                new = named_apart(new, taken)
                taken.append(new)
            players.append(new)
        return self._with(players)


def seat_to_decline(players: Sequence[Player], account: int) -> Player:
    for player in players:
        if player.account == account:
            return player
    raise Refusal("You have no seat there now, so there is nothing to decline.")


def check_may_change(*, match_is_running: bool, is_final: bool = False) -> None:
    if is_final:
        raise Refusal("The final is being played, so the players are fixed. `/season undo` takes it back.")
    if match_is_running:
        raise Refusal(
            "A match is running, so the players are fixed. `/host substitute` hands on a seat of When Stars Align. "
            "In a match that you score, `/season eliminate` records a quit."
        )


def after_step(roster: Sequence[Player], before: Record, after: Record) -> tuple[Player, ...]:
    leavers = [elimination.player for elimination in new_in(after, before)]
    players = [player for player in roster if not among(player, leavers)]
    for elimination in reversed(returning(before, after)):
        player = elimination.player
        if elimination.place is not None and not among(player, players):
            players.insert(elimination.place, named_apart(player, players))
    return tuple(players)


def with_substitutes(roster: Sequence[Player], handovers: Sequence[Handover]) -> tuple[Player, ...]:
    """A person who takes a seat takes its place in the season too. A stand-in only keeps the seat warm."""
    players = list(roster)
    for handover in handovers:
        substitute = handover.substitute
        if substitute.account is None or is_erased(substitute.account) or among(substitute, players):
            continue
        places = [place for place, player in enumerate(players) if among(player, handover.leavers)]
        others = [player for player in players if not among(player, handover.leavers)]
        others.insert(min(places, default=len(others)), named_apart(substitute, others))
        players = others
    return tuple(players)


def newcomers(before: Sequence[Player], after: Sequence[Player]) -> list[Player]:
    return [player for player in after if not among(player, before)]
