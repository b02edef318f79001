"""What a match does to the season's garnets.

Entries are the difference between what the match owed before an event and after it. So a correction reverses
exactly what it must, and nothing is paid twice.
"""

from collections.abc import Iterator

from bot.game import Entry, Event
from bot.games.stars.rules.events import Substituted
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase


def entries(before: Match, event: Event, after: Match) -> Iterator[Entry]:
    if isinstance(event, Substituted) and event.garnets:
        old, new = before.ledger_account(event.seat), after.ledger_account(event.seat)
        if old is not None and new is not None:
            yield Entry(old, before.players[event.seat].name, -event.garnets, "Left with the seat, to a substitute")
            yield Entry(new, event.player.name, event.garnets, "Came with the seat, as a substitute")
    if before.reveals is after.reveals and before.phase is after.phase:
        return
    for seat in after.seats:
        if (account := after.ledger_account(seat)) is None:
            continue
        if spent := _spent(after, seat) - _spent(before, seat):
            yield Entry(
                account, after.players[seat].name, -spent, "Bought sparks" if spent > 0 else "Purchase reversed"
            )
        if paid := _paid(after, seat) - _paid(before, seat):
            yield Entry(account, after.players[seat].name, paid, "Match payout" if paid > 0 else "Payout reversed")


def committed(match: Match, account: int) -> int:
    """A purchase reaches the ledger at its reveal. Until then its garnets are only held."""
    seats = (seat for seat in match.seats if match.ledger_account(seat) == account)
    return match.settings.buy_price * sum(slip.buy for seat in seats for slip in match.slips_of(seat))


def _spent(match: Match, seat: int) -> int:
    return 0 if match.phase is Phase.CANCELLED else match.settings.buy_price * match.purchases(seat)


def _paid(match: Match, seat: int) -> int:
    return match.result.garnets[seat] if match.result and match.phase is Phase.FINISHED else 0
