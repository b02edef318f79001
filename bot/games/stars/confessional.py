"""A player's actions, from what they typed or tapped to the events and answers that follow."""

from collections.abc import Sequence
from datetime import datetime

from bot.game import Decision, Event, Moment, Refusal
from bot.games.stars import slips, visibility
from bot.games.stars.posts import finale as finale_posts
from bot.games.stars.posts import seat as seat_posts
from bot.games.stars.posts.common import secret
from bot.games.stars.rules import bidding, finale
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.slips import Reading
from bot.post import HOST_LOG, Post
from bot.text import clean, lines, plain, quote


def hear(
    match: Match, moment: Moment, text: str, *, meant: bool = False, edited: bool = False, files: Sequence[str] = ()
) -> Decision:
    """A message in the confessional, or with `meant`, the text of a command."""
    seat = match.seat_of(moment.account)
    name = plain(match.players[seat].name)
    reading = slips.read(text, match.round, match.settings, meant=meant)
    attached = f"-# Attached: {plain(', '.join(files))}" if files else None
    said: list[Event | Post] = [secret(lines(f"💬 **{name}**", quote(text), attached))]
    if files:
        said.append(Post(text="I don't read files or pictures, and the hosts get only their names. Type any bids."))
    if reading.kind == "diary" and _is_typed_vote(match, seat, text):
        return [*said, _ballot(match, "❓ **A typed vote is not counted.**")]
    if reading.kind == "diary":
        return [*said, Post(text=f"📓 {reading.note}")] if reading.note else said
    try:
        return [*said, _submit(match, seat, reading, moment, edited)]
    except Refusal as refusal:
        said.append(seat_posts.refusal(visibility.for_seat(match, seat), str(refusal)))
        if isinstance(refusal, bidding.Late):
            late = f"⚠️ A slip that **{name}** sent in time reached me after the reveal, and is not placed. "
            place = len(match.slips.get((match.last.round, seat), ())) + 1
            how = f"To add it: `/host amend round:{match.last.round} slip:{place} bids:{reading.slips[0]}`"
            return [*said, Post(to=HOST_LOG, text=late), secret(how)]
        return [*said, secret(f"❌ **{name}**'s slip was not placed. {refusal}")]


def _submit(match: Match, seat: int, reading: Reading, moment: Moment, edited: bool) -> Event:
    if reading.kind == "explain":
        raise Refusal(reading.note)
    doubt = "That message was edited before I could read it." if edited else reading.note
    return bidding.submit(match, seat, reading.slips, moment, doubt, reading.round)


def is_listening(match: Match, sent: datetime) -> bool:
    """A confessional shuts with its match, except to a message that was sent in time for the final round."""
    return not match.phase.is_over or (match.closed is not None and sent < match.closed.cutoff)


def changed(match: Match, moment: Moment, text: str | None, copy: bool) -> Decision:
    """An edit, or with None, a deletion."""
    name = plain(match.players[match.seat_of(moment.account)].name)
    note = (
        f"{'Deleting' if text is None else 'Editing'} a message never places or changes a bid. "
        "`/status` shows what is placed."
    )
    return [
        Post(text=note),
        *([] if text is None or not copy else [secret(lines(f"💬 **{name}** edited a message", quote(text)))]),
    ]


def status(match: Match, moment: Moment) -> Decision:
    return [seat_posts.status(visibility.for_seat(match, match.seat_of(moment.account), moment))]


def done(match: Match, moment: Moment, round: int) -> Decision:
    if round != match.round:
        raise Refusal(f"Round {round} has closed. To finish round {match.round}, use `/done`.")
    return bidding.say_done(match, match.seat_of(moment.account), moment)


def vote(match: Match, moment: Moment, name: str | None) -> Decision:
    """A vote by name. With no name, or one that fits no candidate, the ballot is shown."""
    seat = match.seat_of(moment.account)
    finale.check_voter(match, seat)
    if (candidate := seat_named(match, name or "")) is None:
        return [_ballot(match, "❌ **Not counted:** I can't tell who that is." if name else None)]
    return finale.vote(match, seat, candidate, moment)


def _is_typed_vote(match: Match, seat: int, text: str) -> bool:
    may_vote = match.phase is Phase.VOTING and match.result and seat in match.result.tokens and seat not in match.votes
    return bool(may_vote) and ("vote" in text.lower() or seat_named(match, text) in match.candidates)


def _ballot(match: Match, note: str | None) -> Post:
    view = visibility.public(match)
    return Post(text=lines(note, finale_posts.ballot_question(view)), rows=finale_posts.ballot_buttons(view))


def seat_named(match: Match, name: str) -> int | None:
    """The seat with exactly this name, mention or username, whatever the case."""
    wanted = clean(name).casefold()
    spellings = [(player.name, f"<@{player.account}>", player.username or player.name) for player in match.players]
    return next((seat for way in range(3) for seat in match.seats if spellings[seat][way].casefold() == wanted), None)
