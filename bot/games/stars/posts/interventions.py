"""What a host's intervention does, in words. The preview, the host log and the players all get the same account."""

from collections.abc import Iterator

from bot.downtime import apology
from bot.game import Event
from bot.games.stars.posts.phrases import clock, signed, slip_text, stars
from bot.games.stars.rules import events as e
from bot.games.stars.rules.ownership import stars_of
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import PublicView
from bot.text import count, lines, plain


def notice(before: PublicView, event: e.Intervention | e.Placed | e.Struck, after: PublicView) -> str:
    """The account of an intervention that has happened, signed."""
    new_deadline = clock(after) if isinstance(event, e.Resumed) else None  # a preview can't know it
    return lines(describe(before, event, after), new_deadline, signed(event.by) if event.by else None)


def describe(before: PublicView, event: Event, after: PublicView) -> str | None:
    """It covers the sealed slips that a host enters or strikes, too."""
    match event:
        case e.Placed(slip=slip, seat=seat):
            instead = ", in place of their earlier bids" if event.replaces else ""
            return f"✍️ {slip_text(slip)} is placed for **{after.name(seat)}** in round {after.round}{instead}."
        case e.Struck():
            whose = f"**{after.name(event.seat)}**'s round {after.round}"
            rest = ", ".join(map(slip_text, event.kept)) or "nothing"
            return f"✂️ {slip_text(event.struck)} is struck from {whose}, which leaves {rest}."
        case e.DeadlineMoved():
            return _deadline_moved(event, after)
        case e.Paused():
            return (
                f"⏸️ The clock stops in round {after.round}. Bids and votes are still taken, "
                "and nothing closes by itself."
            )
        case e.Resumed():
            return f"▶️ The clock runs again in round {after.round}, with the time that was left."
        case e.Reopened():
            return lines(*_reopened(before, after))
        case e.Amended():
            return lines(*_amended(before, event, after))
        case e.Substituted():
            return _substituted(before, event, after)
        case e.Cancelled():
            return (
                "🛑 The match is cancelled, with no result. Sealed bids stay sealed, "
                "and garnets spent on sparks are returned."
            )
    return None


def _deadline_moved(event: e.DeadlineMoved, after: PublicView) -> str:
    if event.by is None:
        return f"{apology(event.away)} {clock(after)}"
    text = f"🕘 The deadline moves. {clock(after)}"
    if event.schedule:
        text += f" From now on, rounds close {event.schedule}."
    return text


def _reopened(before: PublicView, after: PublicView) -> Iterator[str]:
    yield f"↩️ Round {after.round} is open again, and its bids stand. {clock(after)}"
    if not before.phase.is_sealed:
        yield "The result is taken back, with any votes and payouts."
    if before.round > after.round:
        yield f"Anything already placed in round {before.round} is handed back to its player."
    if before.phase is not Phase.REVIEW:
        yield "⚠️ A reveal cannot be unseen: everyone knows that round's bids so far."


def _amended(before: PublicView, event: e.Amended, after: PublicView) -> Iterator[str]:
    change = f"{slip_text(event.old)} becomes {slip_text(event.new)}"
    yield f"✏️ In round {event.round}, **{after.name(event.seat)}**'s slip is amended: {change}."
    for seat in after.seats:
        changes = list(_changes_for(seat, before, after))
        if changes:
            yield f"- {after.name(seat)} {', '.join(changes)}"
    if after.phase.is_sealed:
        yield f"Round {after.round}'s bids are kept."


def _changes_for(seat: int, before: PublicView, after: PublicView) -> Iterator[str]:
    if before.last.sparks[seat] != after.last.sparks[seat]:
        yield f"has {count(after.last.sparks[seat], 'spark')}, not {before.last.sparks[seat]}"
    if not (before.has_aids and after.has_aids):
        return
    old = set(stars_of(before.last.owners, seat))
    new = set(stars_of(after.last.owners, seat))
    if new - old:
        yield f"gains {stars(sorted(new - old))}"
    if old - new:
        yield f"loses {stars(sorted(old - new))}"


def _substituted(before: PublicView, event: e.Substituted, after: PublicView) -> str:
    seat = event.seat
    text = f"🔁 **{plain(after.players[seat].name)}** takes **{before.name(seat)}**'s seat, with its sparks and stakes"
    between_people = before.players[seat].account is not None and after.players[seat].account is not None
    if between_people and not after.rehearsal:
        return f"{text}, and {count(event.garnets - event.private, 'garnet')}."
    return f"{text}. No season garnets move."
