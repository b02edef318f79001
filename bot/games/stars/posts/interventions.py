"""What a host's intervention does, in words. The preview, the host log and the players all get the same account."""

from collections.abc import Iterator

from bot.game import Event
from bot.games.stars.posts.common import clock, slip_text, stars
from bot.games.stars.rules import events as e
from bot.games.stars.rules.ownership import stars_of
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import PublicView
from bot.text import count, lines


def describe(before: PublicView, event: Event, after: PublicView) -> str | None:
    match event:
        case e.DeadlineMoved(by=None):
            return f"🔌 I was offline at the deadline, so there is more time. {clock(after)}"
        case e.DeadlineMoved(schedule=schedule):
            return f"🕘 The deadline moves. {clock(after)}" + (
                f" From now on, rounds close {schedule}." if schedule else ""
            )
        case e.Paused():
            return (
                f"⏸️ The clock stops in round {after.round}. Bids and votes are still taken, "
                "and nothing closes by itself."
            )
        case e.Resumed():
            return f"▶️ The clock runs again in round {after.round}, with the time that was left."
        case e.Placed(seat=seat, slip=slip, replaces=replaces):
            instead = ", in place of their earlier bids" * replaces
            return f"✍️ {slip_text(slip)} is placed for **{after.name(seat)}** in round {after.round}{instead}."
        case e.Struck(seat=seat, struck=struck, kept=kept):
            rest = ", ".join(map(slip_text, kept)) or "nothing"
            return (
                f"✂️ {slip_text(struck)} is struck from **{after.name(seat)}**'s round {after.round}, "
                f"which leaves {rest}."
            )
        case e.Reopened():
            return _reopened(before, after)
        case e.Amended(round=number, seat=seat):
            change = f"{slip_text(event.old)} becomes {slip_text(event.new)}"
            return lines(
                f"✏️ In round {number}, **{after.name(seat)}**'s slip is amended: {change}.", *_effects(before, after)
            )
        case e.Substituted(seat=seat, garnets=garnets):
            moves = (
                after.players[seat].account is not None
                and before.players[seat].account is not None
                and not after.rehearsal
            )
            purse = f", and {count(garnets, 'garnet')}" if moves else ". No season garnets move"
            return f"🔁 **{after.name(seat)}** takes **{before.name(seat)}**'s seat, with its sparks and stakes{purse}."
        case e.Cancelled():
            return (
                "🛑 The match is cancelled, with no result. Sealed bids stay sealed, "
                "and garnets spent on sparks are returned."
            )
    return None


def _reopened(before: PublicView, after: PublicView) -> str:
    return lines(
        f"↩️ Round {after.round} is open again, and its bids stand. {clock(after)}",
        "The result is taken back, with any votes and payouts." if not before.phase.is_sealed else None,
        f"Anything already placed in round {before.round} is handed back to its player."
        if before.round > after.round
        else None,
        "⚠️ A reveal cannot be unseen: everyone knows that round's bids so far."
        if before.phase is not Phase.REVIEW
        else None,
    )


def _effects(before: PublicView, after: PublicView) -> Iterator[str]:
    for seat in after.seats:
        old, new = (set(stars_of(view.last.owners, seat)) for view in (before, after))
        sparks = before.last.sparks[seat], after.last.sparks[seat]
        changes = [f"has {count(sparks[1], 'spark')}, not {sparks[0]}"] * (sparks[0] != sparks[1])
        changes += [f"gains {stars(sorted(new - old))}"] * bool(new - old) + [
            f"loses {stars(sorted(old - new))}"
        ] * bool(old - new)
        if changes:
            yield f"- {after.name(seat)} {', '.join(changes)}"
    if after.phase.is_sealed:
        yield f"Round {after.round}'s bids are kept."
