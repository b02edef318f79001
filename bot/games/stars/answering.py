"""Answers to what a player asks in their confessional."""

from bot.confessionals import to_thread
from bot.game import Decision, Moment, Refusal
from bot.games.stars import lookups, visibility
from bot.games.stars.names import seat_meant
from bot.games.stars.posts import answers, rulebook
from bot.games.stars.posts import seat as seat_posts
from bot.games.stars.reading.questions import Question
from bot.games.stars.rules import bidding
from bot.games.stars.rules.events import SaidDone
from bot.games.stars.rules.match import Match
from bot.games.stars.views import SeatView
from bot.post import SealedPost

NEED_SCORING = ("standings", "whatif", "rules")


def answer(match: Match, seat: int, moment: Moment, question: Question) -> Decision:
    player = match.players[seat]
    try:
        reply = _answer(match, visibility.for_seat(match, seat, moment), moment, question)
    except Refusal as refusal:
        return [SealedPost(text=f"❌ {refusal}"), to_thread(player, f"❌ {refusal}")]
    return [*reply, to_thread(player, "-# I answered that.")]


def _answer(match: Match, view: SeatView, moment: Moment, question: Question) -> Decision:
    match question.topic:
        case "status":
            return [seat_posts.status(view)]
        case "deadline":
            return [answers.deadline(view)]
        case "help":
            return [answers.help(view)]
        case "rules" | "map" | "standings" | "star":
            return [lookups.look(match, moment.account, question.topic, question.about)]
        case "reveal":
            return [_revealed_bids(view, question)]
        case "result":
            return [answers.who_won(view.public)]
        case "rule":
            return [SealedPost(text=rulebook.quoted(match.settings, question.about.split()))]
        case "whatif":
            return [lookups.look(match, moment.account, "stars" if question.about else "bids", question.about)]
        case "bidding":
            return [answers.how_to_bid(view)]
        case "buying":
            return [answers.how_to_buy(view)]
        case "giving":
            return [answers.how_to_give(view)]
        case "done" | "passing":
            return _finish(match, view, moment, is_certain=question.topic == "done")
        case "yes":
            return [answers.yes(view)]
        case "no":
            return [SealedPost(text="An offer counts only if you tap it. Send the slip that you want instead.")]
        case "command":
            return [answers.how_to_run(question.about)]


def _revealed_bids(view: SeatView, question: Question) -> SealedPost:
    """Everyone's, unless it is clear whose are meant."""
    public = view.public
    seat = view.seat if question.about in ("i", "my") else seat_meant(public.players, question.about)
    return answers.bids(public, public.seats if seat is None else [seat], question.round)


def _finish(match: Match, view: SeatView, moment: Moment, *, is_certain: bool) -> Decision:
    """It never closes the round itself, as a close must first read every seat's messages. The clock does that."""
    bidding.check_open(match, moment)
    if bidding.may_be_done_with_last_round(match, view.seat, moment):
        return [seat_posts.ask_before_done(view, is_just_after_a_close=True)]
    if is_certain and not view.allowance.discard and not view.offers:
        return [SaidDone(at=moment.now, seat=view.seat)]
    return [seat_posts.ask_before_done(view)]
