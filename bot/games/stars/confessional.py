"""A player's actions, from what they typed or tapped to the events and answers that follow."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from bot import confessionals, players
from bot.audience import HOST_LOG
from bot.confessionals import Message, to_thread
from bot.game import Decision, Event, Moment, Refusal
from bot.games.stars import answering, reserving, visibility
from bot.games.stars.names import seat_meant
from bot.games.stars.posts import seat as seat_posts
from bot.games.stars.posts import turn
from bot.games.stars.posts.addresses import to_hosts
from bot.games.stars.posts.elimination import ballot_paper
from bot.games.stars.reading import questions, slips
from bot.games.stars.reading.known import Known, known_to
from bot.games.stars.reading.questions import Question
from bot.games.stars.reading.slips import Reading
from bot.games.stars.rules import bidding, closing, finale, reserves
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.post import Post, SealedPost
from bot.talk.doubt import has_a_sign_of_one
from bot.talk.events import ToldWhatIsNext
from bot.talk.rules import call_hosts, diary, offer_to_ask
from bot.text import lines, plain

_BARE_SLIP = re.compile(r"(?i)(?:bid )?(?:[a-z] ?[0-9]+[ ,]*)+")
_STAR_OR_AMOUNT = re.compile(r"[0-9]|\b[A-HJ-Z]\b")
_BID = re.compile(r"\b[A-Za-z][0-9]{1,3}\b")
_LONGEST_QUICK_MESSAGE = 500
"""In characters."""


def receive(match: Match, moment: Moment, message: Message, from_the_season: Sequence[Post] | None = None) -> Decision:
    """Once the episode has gone on past this match, `from_the_season` says what is next."""
    seat = match.seat_of(moment.account)
    text = message.text
    meant = message.meant
    copy = list(confessionals.copied(match.players[seat], message))
    if message.is_aside and not _is_surely_a_bid(text, _read(match, seat, text, meant)):
        return copy
    if from_the_season and _asks_what_is_next(text):
        offer = offer_to_ask(match, seat, moment, text) if questions.may_need_a_host(text, is_answered=True) else []
        return [*copy, *from_the_season, *_for_the_player(offer, message.is_seen)]
    if message.forwarded:  # it may be somebody else's words, so it asks nothing and is no diary
        reading = _in_doubt(_read(match, seat, text, meant), "That message was forwarded.")
        return [*copy, *_take_slip(match, seat, moment, reading), *_note(reading)]
    command = questions.command_in(text)
    if command and command.name in ("bid", "buy"):
        text = f"{command.name} {command.rest}"
    elif command and not meant:
        answer = answering.answer(match, seat, moment, questions.asked_by(command))
        return [*copy, *_for_the_player(answer, message.is_seen)]
    reading = _read(match, seat, text, meant)
    about_a_reserve = reserving.typed(match, seat, moment, text, reading)
    if about_a_reserve and not questions.is_for_the_hosts(text):
        return [*copy, *about_a_reserve]
    if message.edited:
        reading = _in_doubt(reading, "That message was edited before I could read it.")
    is_a_pick = bool(from_the_season and players.seats_named_in(match.players, text))
    replies = _replies(match, seat, moment, text, reading, is_answered=is_a_pick)
    replies = _for_the_player(replies, message.is_seen and reading.kind == "diary")
    if from_the_season is not None:
        return [*copy, *replies, *from_the_season]
    if replies or reading.kind != "diary" or (message.in_channel and match.phase.is_over):
        return [*copy, *replies]
    return [*copy, *(_note(reading) or _diary(match, seat, moment, message))]


def hear(
    match: Match, moment: Moment, text: str, *, meant: bool = False, edited: bool = False, files: Sequence[str] = ()
) -> Decision:
    """A message in the confessional, or with `meant`, the text of a command."""
    return receive(match, moment, Message(text=text, meant=meant, edited=edited, files=tuple(files)))


def _is_surely_a_bid(text: str, reading: Reading) -> bool:
    is_an_order = text.lower().startswith("bid ") and bool(reading.slips or _STAR_OR_AMOUNT.search(text))
    return is_an_order or reading.kind == "place"


def _for_the_player(replies: Decision, is_seen: bool) -> Decision:
    """Without the notes in their thread, if there is no copy for those to go with."""
    return [item for item in replies if not (is_seen and isinstance(item, Post) and item.thread)]


def is_slow(text: str) -> bool:
    """Whether hearing this may take long enough to be kept off the event loop."""
    if len(text) > _LONGEST_QUICK_MESSAGE:
        return True
    if _BARE_SLIP.fullmatch(text):  # looking for a question in it would only delay its receipt
        return False
    return _topic_of(text) in answering.NEED_SCORING


def _asks_what_is_next(text: str) -> bool:
    return _topic_of(text) in ("help", "deadline") and not questions.is_for_the_hosts(text)


def _topic_of(text: str) -> str | None:
    command = questions.command_in(text)
    question = questions.asked_by(command) if command else questions.question_in(text)
    return question.topic if question else None


def bid_in(match: Match, moment: Moment, round: int, bids: str) -> Decision:
    """`/bid round:`. For the open round it is an ordinary bid, unless it changes a reserve that names that round."""
    seat = match.seat_of(moment.account)
    if bids.strip().lower() in reserving.NOTHING:
        return reserves.leave(match, seat, moment, round, Slip())
    if round == match.round and round not in reserves.of_seat(match, seat):
        return hear(match, moment, f"round {round}: {bids}", meant=True)
    return reserves.leave(match, seat, moment, round, slips.read_exact(bids, round or match.round, match.settings))


def _read(match: Match, seat: int, text: str, meant: bool) -> Reading:
    def known() -> Known:
        return known_to(visibility.for_seat(match, seat))

    return slips.read(text, match.round, match.settings, meant=meant, known=known)


def _in_doubt(reading: Reading, doubt: str) -> Reading:
    return replace(reading, kind="offer", note=doubt) if reading.slips else reading


def _replies(match: Match, seat: int, moment: Moment, text: str, reading: Reading, *, is_answered: bool) -> Decision:
    """A message may hold a slip, a question and a call for the hosts. None of them hides another."""
    if not reading.slips and _is_typed_vote(match, seat, text) and not questions.is_for_the_hosts(text):
        note = to_thread(match.players[seat], "❓ A typed vote is not counted, so I showed them the ballot.")
        return [ballot_paper(visibility.public(match), "❓ **A typed vote is not counted.**"), note]
    if reading.kind == "place":
        return _take_slip(match, seat, moment, reading)
    question = _question_beside(match, seat, text, reading)
    replies: list[Event | Post] = []
    is_guess = question is not None and question.is_guess
    may_be_a_bad_slip = is_guess and any(map(str.isdigit, text))
    if reading.slips or question is None or may_be_a_bad_slip:
        replies += _take_slip(match, seat, moment, reading)
    if questions.is_for_the_hosts(text):
        return [*replies, *call_hosts(match, seat, moment, text)]
    if question:
        replies += answering.answer(match, seat, moment, question)
    if is_guess or questions.may_need_a_host(text, is_answered=is_answered or bool(replies)):
        replies += offer_to_ask(match, seat, moment, text)
    return replies


def _question_beside(match: Match, seat: int, text: str, reading: Reading) -> Question | None:
    question = questions.question_in(text)
    if question is None:
        return None
    if question.is_guess and reading.kind != "diary" and not has_a_sign_of_one(text):
        return None
    if question.topic == "no":
        has_an_offer = any(offer.seat == seat for offer in match.offers)
        return question if has_an_offer else None
    if question.topic == "whatif":
        bids = str(reading.slips[0]) if reading.slips else " ".join(_BID.findall(text))
        return Question("whatif", bids) if bids else None
    is_settled_by_the_offer = question.topic in ("passing", "bidding", "buying") and reading.slips
    return None if is_settled_by_the_offer else question


def _take_slip(match: Match, seat: int, moment: Moment, reading: Reading) -> Decision:
    if reading.kind == "diary":
        return []
    try:
        if reading.kind == "explain":
            raise Refusal(_every_mistake(match, seat, moment, reading))
        return [bidding.submit(match, seat, reading.slips, moment, reading.note, reading.round)]
    except Refusal as refusal:
        return list(_refuse(match, seat, reading, refusal))


def _every_mistake(match: Match, seat: int, moment: Moment, reading: Reading) -> str:
    """What is unclear, and any rule that the rest of the slip breaks."""
    is_open = match.phase is Phase.BIDDING and not match.deadline_passed(moment.sent)
    broken = match.allowance(seat, moment).for_new_slip().fault(reading.legible) if is_open else None
    return lines(reading.note, broken)


def _note(reading: Reading) -> Decision:
    return [SealedPost(text=f"📓 {reading.note}")] if reading.kind == "diary" and reading.note else []


def _diary(match: Match, seat: int, moment: Moment, message: Message) -> Decision:
    """Plain diary gets no reply while the match runs."""
    if match.ended and match.ended.candidate == seat:  # it may be their Death Match pick, which a host is waiting for
        return call_hosts(match, seat, moment, message.text)
    if match.phase.is_over:
        return [] if seat in match.talk.told_what_is_next else [ToldWhatIsNext(at=moment.now, seat=seat)]
    # Once the bidding is over there is no reveal left to follow, and an entry could give a vote away.
    is_shared = match.start.diaries and match.phase.is_sealed
    return diary(match, moment, message, match.round if is_shared else None)


def _refuse(match: Match, seat: int, reading: Reading, refusal: Refusal) -> Iterator[Post]:
    name = plain(match.players[seat].name)
    yield seat_posts.refusal(visibility.for_seat(match, seat), lines(str(refusal), reading.left_out))
    if isinstance(refusal, bidding.Late):
        round = match.last.round
        earlier_slips = () if (round, seat) in match.from_reserve else match.slips.get((round, seat), ())
        came_late = f"⚠️ A slip that **{name}** sent in time reached me after the reveal, and is not placed."
        yield Post(to=HOST_LOG, text=came_late)  # not sealed, or nobody might learn of it. It says nothing of the slip
        yield to_hosts(f"To add it: `/host amend round:{round} slip:{len(earlier_slips) + 1} bids:{reading.slips[0]}`")
    else:
        yield to_thread(match.players[seat], f"❌ **{name}**'s slip was not placed. {refusal}")


def is_listening(match: Match, sent: datetime) -> bool:
    return match.over_since is None or sent < match.over_since + confessionals.STAYS_OPEN


def changed(match: Match, moment: Moment, text: str | None, copy: bool) -> Sequence[SealedPost]:
    """An edit, or with None, a deletion."""
    player = match.players[match.seat_of(moment.account)] if copy else None
    return list(confessionals.changed(player, text))


def status(match: Match, moment: Moment) -> Sequence[SealedPost]:
    seat = match.seat_of(moment.account)
    return [seat_posts.status(visibility.for_seat(match, seat, moment))]


def done(
    match: Match, moment: Moment, round: int, accepted_loss: int | None = None, *, round_is_named: bool = True
) -> Decision:
    """It asks first if they may mean the round before, or if it could close this one on an offer or a discard."""
    if round < match.round:
        raise Refusal(f"Round {round} has closed. To finish round {match.round}, use `/done`.")
    view = visibility.for_seat(match, match.seat_of(moment.account))
    turn.check_round(view.public, round, "/done")
    bidding.check_open(match, moment)
    if not round_is_named and bidding.may_be_done_with_last_round(match, view.seat, moment):
        return [seat_posts.ask_before_done(view, is_just_after_a_close=True)]
    overlooks_an_offer = view.offers and accepted_loss is None
    overlooks_a_loss = view.allowance.discard > (accepted_loss or 0)
    if match.settings.close_when_done and not view.done and (overlooks_an_offer or overlooks_a_loss):
        return [seat_posts.ask_before_done(view)]
    return bidding.say_done(match, view.seat, moment)


def vote(match: Match, moment: Moment, name: str | None) -> Decision:
    """A vote by name, or the start of one. With no name, or any doubt about it, the ballot is shown."""
    seat = match.seat_of(moment.account)
    finale.check_voter(match, seat)
    if not name:
        return [ballot_paper(visibility.public(match))]
    candidate = seat_meant(match.players, name)
    if candidate is None:
        return [ballot_paper(visibility.public(match), "❌ **Not counted:** I can't tell who that is.")]
    if _may_mean_last_ballot(match, moment):
        note = "❓ **Not counted yet.** The ballot that you may have meant has closed, and this is a new one."
        return [ballot_paper(visibility.public(match), note)]
    return finale.vote(match, seat, candidate, moment)


def _may_mean_last_ballot(match: Match, moment: Moment) -> bool:
    if match.ballot is None or match.ballot.number == 1:
        return False
    return closing.is_just_after(match, match.ballot.at, moment)


def vote_by_button(match: Match, moment: Moment, ballot: int, candidate: int) -> Decision:
    return finale.vote(match, match.seat_of(moment.account), candidate, moment, ballot)


def _is_typed_vote(match: Match, seat: int, text: str) -> bool:
    if match.phase is not Phase.VOTING or match.result is None:
        return False
    has_vote_to_cast = seat in match.result.tokens and seat not in match.votes
    return has_vote_to_cast and ("vote" in text.lower() or seat_named(match, text) in match.candidates)


def seat_named(match: Match, name: str) -> int | None:
    return players.seat_named(match.players, name)
